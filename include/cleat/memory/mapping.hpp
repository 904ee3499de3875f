/// \file
/// A buffer's elements, seen from the host for the length of a scope.
#pragma once

#include <cleat/memory/buffer_state.hpp>
#include <cleat/runtime/future.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// What a `Mapping` holds, whatever kind of memory is mapped.
class MappedMemory {
public:
    MappedMemory(const MappedMemory&) = delete;
    MappedMemory& operator=(const MappedMemory&) = delete;
    virtual ~MappedMemory() = default;

    [[nodiscard]] void* data() const noexcept {
        if (!seen_.load(std::memory_order_relaxed))
            seen_.store(true, std::memory_order_relaxed);
        return data_;
    }
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    void unmap() {
        void* const data = std::exchange(data_, nullptr);
        if (!data)
            return;
        Command command{queue_};
        const EventStatus status = mapped_ ? mapped_.status() : EventStatus::complete;
        if (mapped_ && status != EventStatus::failed)
            command.wait_for(mapped_);
        enqueue_unmap(command, data);
        // A future that is dropped early was never written through, and must not block.
        if (!mapped_ || (status == EventStatus::complete && seen_))
            command.settle();
    }

protected:
    MappedMemory(const Command& command, std::size_t size, Access access)
        : bytes_{size}, queue_{command.queue()}, access_{access} {}

    [[nodiscard]] bool writable() const noexcept { return can_write(access_); }

    [[nodiscard]] cl_map_flags flags() const noexcept {
        return access_ == Access::write_only ? CL_MAP_WRITE_INVALIDATE_REGION
               : writable()                  ? CL_MAP_READ | CL_MAP_WRITE
                                             : CL_MAP_READ;
    }

    /// To call once the command that maps is enqueued.
    void opened(Command& command, void* data) {
        data_ = data;
        if (command.is_async())
            mapped_ = command.event();
    }

    /// For the derived class's destructor.
    void unmap_or_log() noexcept {
        try {
            unmap();
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    std::size_t bytes_;

private:
    virtual void enqueue_unmap(Command& command, void* data) = 0;

    Queue queue_;
    Access access_;
    void* data_ = nullptr;
    Event mapped_;
    mutable std::atomic<bool> seen_{false};
};

/// Maps a region of a buffer, and unmaps it at its end.
class MappedRegion final : public MappedMemory {
public:
    MappedRegion(Command& command, const Region& region, Access access)
        : MappedMemory{command, region.bytes, access}, buffer_{region.buffer}, offset_{region.offset} {
        check_use(command, *buffer_, "map a buffer", access);
        check_unmapped(region, "map a buffer");
        if (bytes_ == 0)
            return;
        void* data = nullptr;
        command.enqueue({"transfer", "map a buffer", bytes_}, [&](const Ticket& t) {
            cl_int code = CL_SUCCESS;
            data = api::clEnqueueMapBuffer(t.queue, region.memory(), t.blocking, flags(), region.offset, bytes_,
                                           t.wait_count, t.waits, t.event, &code);
            return code;
        });
        opened(command, data);
        if (writable())
            buffer_->writable_mappings.add(offset_, bytes_);
    }
    ~MappedRegion() override { unmap_or_log(); }

private:
    void enqueue_unmap(Command& command, void* data) override {
        if (writable())
            buffer_->writable_mappings.remove(offset_);
        command.enqueue({"transfer", "unmap a buffer", bytes_}, [&](const Ticket& t) {
            return api::clEnqueueUnmapMemObject(t.queue, buffer_->handle.get(), data, t.wait_count, t.waits, t.event);
        });
    }

    std::shared_ptr<BufferState> buffer_;
    std::size_t offset_;
};

} // namespace detail

/// A contiguous range over a mapped buffer. Move-only. It keeps its buffer and its queue alive, and at its end
/// blocks until every queue sees what was written.
template <class T>
class Mapping {
public:
    using value_type = std::remove_const_t<T>; ///< The element type.

    Mapping() = default;
    /// \cond
    explicit Mapping(std::unique_ptr<detail::MappedMemory> region) noexcept : region_{std::move(region)} {}
    /// \endcond

    /// The first element. Throws once the mapping is empty.
    [[nodiscard]] T* data() const { return static_cast<T*>(region().data()); }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return region().bytes() / sizeof(T); }
    /// Whether there are no elements.
    [[nodiscard]] bool empty() const { return size() == 0; }
    /// The first element.
    [[nodiscard]] T* begin() const { return data(); }
    /// Past the last element.
    [[nodiscard]] T* end() const { return data() + size(); }

    /// An element. Throws for an index past the end.
    T& operator[](Size index) const {
        if (index >= size()) [[unlikely]]
            detail::fail(CL_INVALID_VALUE, {"index ", std::size_t{index}, " is past the ", size(), " mapped elements"});
        return data()[index];
    }

    /// False when default-constructed, moved from or unmapped.
    explicit operator bool() const noexcept { return region_ != nullptr; }

    /// Ends the mapping early, and throws a failure that the destructor could only log.
    void unmap() {
        if (const auto ending = std::move(region_))
            ending->unmap();
    }

private:
    [[nodiscard]] const detail::MappedMemory& region() const {
        if (!region_) [[unlikely]]
            detail::fail_empty("Mapping");
        return *region_;
    }

    std::unique_ptr<detail::MappedMemory> region_;
};

namespace detail {

/// A `Mapping<Seen>` of `memory` through the class `Mapped`, or in the asynchronous form a `Future` of one.
template <class View, class Mapped, QueueOrAsync On, class Memory>
auto map_as(const On& on, const Memory& memory, Access access) {
    Command command{on};
    View view = command.will_run() ? View{std::make_unique<Mapped>(command, memory, access)} : View{};
    if constexpr (is_async<On>)
        return Future<View>{command.event(), std::make_shared<View>(std::move(view))};
    else
        return view;
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
