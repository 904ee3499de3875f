/// \file
/// A buffer's elements, seen from the host for the length of a scope.
#pragma once

#include <cleat/memory/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// Maps a region, and unmaps it at its end.
class MappedRegion {
public:
    MappedRegion(Command& command, const Region& region, Access access)
        : queue_{command.queue()}, buffer_{region.buffer}, bytes_{region.bytes}, writable_{can_write(access)} {
        check_use(command, *buffer_, "map a buffer", access);
        if (bytes_ == 0)
            return;
        const cl_map_flags flags = access == Access::write_only ? CL_MAP_WRITE_INVALIDATE_REGION
                                   : writable_                  ? CL_MAP_READ | CL_MAP_WRITE
                                                                : CL_MAP_READ;
        command.enqueue({"transfer", "map a buffer", bytes_}, [&](const Ticket& t) {
            cl_int code = CL_SUCCESS;
            data_ = api::clEnqueueMapBuffer(t.queue, region.memory(), t.blocking, flags, region.offset, bytes_,
                                            t.wait_count, t.waits, t.event, &code);
            return code;
        });
        if (command.is_async())
            mapped_ = command.event();
        buffer_->writable_mappings += writable_ ? 1 : 0;
    }
    MappedRegion(const MappedRegion&) = delete;
    MappedRegion& operator=(const MappedRegion&) = delete;

    ~MappedRegion() {
        try {
            unmap();
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    [[nodiscard]] void* data() const noexcept { return data_; }
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    void unmap() {
        void* const data = std::exchange(data_, nullptr);
        if (!data)
            return;
        buffer_->writable_mappings -= writable_ ? 1 : 0;
        Command command{queue_};
        if (mapped_)
            command.wait_for(mapped_);
        command.enqueue({"transfer", "unmap a buffer", bytes_}, [&](const Ticket& t) {
            return api::clEnqueueUnmapMemObject(t.queue, buffer_->handle.get(), data, t.wait_count, t.waits, t.event);
        });
        // A future that is dropped early was never written through, and must not block.
        if (!mapped_ || mapped_.status() == EventStatus::complete)
            command.settle();
    }

private:
    Queue queue_;
    std::shared_ptr<BufferState> buffer_;
    std::size_t bytes_;
    bool writable_;
    void* data_ = nullptr;
    Event mapped_;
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
    explicit Mapping(std::unique_ptr<detail::MappedRegion> region) noexcept : region_{std::move(region)} {}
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
    [[nodiscard]] const detail::MappedRegion& region() const {
        if (!region_) [[unlikely]]
            detail::fail_empty("Mapping");
        return *region_;
    }

    std::unique_ptr<detail::MappedRegion> region_;
};

} // namespace cleat::inline CLEAT_ABI
