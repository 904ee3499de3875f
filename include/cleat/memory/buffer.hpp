/// \file
/// Typed memory on a device, and parts of it.
#pragma once

#include <cleat/memory/buffer_commands.hpp>
#include <cleat/memory/detail/buffer/sub_buffer.hpp>

namespace cleat::inline CLEAT_ABI {

namespace detail {

template <class In>
concept QueueOrContext = std::same_as<In, Queue> || std::same_as<In, Context>;

/// A host range that `Buffer<T>` cannot be constructed from, with `In` as the first argument.
template <class R, class In, class T>
concept UnfitFor = ContiguousRange<R> && !(HostRange<R, T> && (std::same_as<In, Queue> || is_borrowed<R>));

} // namespace detail

/// Elements of type `T` in a context's memory. Copies of a `Buffer` share the elements. `BufferCommands` gives the
/// rules that its commands share.
///
/// \snippet memory.cpp Buffer
template <class T>
class Buffer : public DriverObject<Buffer<T>, cl_mem, detail::BufferState>, public BufferCommands<Buffer<T>, T> {
public:
    /// Makes an empty `Buffer`, which converts to false.
    Buffer() = default;

    /// Allocates `count` uninitialised elements; 0 is valid. Throws if the size is over the device's allocation limit.
    Buffer(const Context& in, Size count, const MemoryOptions& with = {}) {
        this->state_ = detail::create_buffer(in, count, sizeof(T), with);
    }

    /// Allocates `count` uninitialised elements with extra properties, which need OpenCL 3.0. If there are any, cleat
    /// leaves the size limit to the driver.
    Buffer(const Context& in, Size count, const MemoryOptions& with, const std::vector<MemoryProperty>& properties) {
        this->state_ = detail::create_buffer_with(in, count, sizeof(T), with, properties.data(), properties.size(),
                                                  detail::api::clCreateBufferWithProperties);
    }

    /// Creates a copy of a host range in the queue's context. Blocks until every queue sees the data.
    template <HostRange<T> R>
    Buffer(const Queue& queue, const R& host, const MemoryOptions& with = {}) {
        const bool writable = detail::can_write(with.host_access);
        this->state_ = detail::create_buffer(queue.context(), std::size(host), sizeof(T), with,
                                             writable ? 0 : CL_MEM_COPY_HOST_PTR, writable ? nullptr : std::data(host));
        if (writable)
            this->write(queue, host);
    }

    /// Creates a buffer over the caller's memory, which must outlive the buffer and its commands. The host may access
    /// that memory only while the buffer is mapped.
    template <SameDeviceType<T> U>
    Buffer(const Context& in, Borrowed<U> host, const MemoryOptions& with = {}) {
        this->state_ = detail::create_buffer(in, host.size(), sizeof(T), with, CL_MEM_USE_HOST_PTR, host.data());
    }

    /// \cond
    CLEAT_MISUSE_HINT("a Buffer of a size is made in a context: write Buffer<T>{queue.context(), count}",
                      std::convertible_to<Size> N)
    Buffer(const Queue&, N, const MemoryOptions& = {}) = delete;
    CLEAT_MISUSE_HINT("to copy a HostRange of its element type, write Buffer<T>{queue, range}; to lie over one, "
                      "Buffer<T>{context, cleat::borrow(range)}",
                      detail::QueueOrContext In, detail::UnfitFor<In, T> R)
    Buffer(const In&, const R&, const MemoryOptions& = {}) = delete;
    /// \endcond

    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return size_bytes() / sizeof(T); }
    /// The size in bytes.
    [[nodiscard]] std::size_t size_bytes() const { return this->state().bytes; }
    /// The context that the buffer belongs to.
    [[nodiscard]] Context context() const { return this->state().context; }
    /// The raw handle, with no reference added.
    [[nodiscard]] cl_mem native() const {
        const detail::BufferState& own = this->state();
        own.record->root().is_exposed.store(true, std::memory_order_relaxed);
        if (own.root().check) [[unlikely]]
            detail::note_unseen_use(own);
        return own.handle.get();
    }
    /// The options that the buffer was created with.
    [[nodiscard]] MemoryOptions options() const { return this->state().options; }

    /// Gives the buffer and its copies a name, which messages, traces and a `Profiler` show. "" removes the name.
    void set_name(std::string_view given) const { this->state().record->set_name(given); }
    /// Returns the name that `set_name` gave, or "". A sub-buffer with no name of its own returns its parent's name.
    [[nodiscard]] std::string name() const { return this->state().record->name(); }

    /// Returns the `count` elements that start at `offset`. Throws if they reach past the end.
    [[nodiscard]] Slice<T> slice(Size offset, Size count) const { return Slice<T>{*this}.slice(offset, count); }

    /// Returns the same memory as a buffer of `U`. Throws unless the size is a whole number of `U`.
    template <DeviceData U>
    [[nodiscard]] Buffer<U> as() const {
        detail::check_whole_elements(size_bytes(), sizeof(U));
        return detail::Internals::wrap<Buffer<U>>(this->state_);
    }

private:
    friend detail::Internals;
    static constexpr const char* class_name = "Buffer";
    static Buffer from_handle(detail::Handle<cl_mem> handle) {
        return detail::Internals::wrap<Buffer>(detail::wrap_buffer(std::move(handle))).template as<T>();
    }
};

/// \cond
template <ContiguousRange R>
Buffer(const Queue&, const R&, const MemoryOptions& = {}) -> Buffer<RangeValue<R>>;
template <class T>
Buffer(const Context&, Borrowed<T>, const MemoryOptions& = {}) -> Buffer<T>;
/// \endcond

/// A range of a buffer's elements. A slice keeps its buffer alive. Transfers accept any offset. As a kernel argument, a
/// slice becomes a sub-buffer, so its offset must suit the device's alignment. `BufferCommands` gives the rules that
/// its commands share.
///
/// \snippet memory.cpp Slice
template <class T>
class Slice : public BufferCommands<Slice<T>, T> {
public:
    /// Makes an empty `Slice`, which converts to false.
    Slice() = default;
    /// Creates a slice of the whole buffer.
    Slice(Buffer<T> whole) : buffer_{std::move(whole)}, size_{buffer_.size()} {}

    /// The buffer that the slice is part of. Throws if the slice is default-constructed or moved from.
    [[nodiscard]] const Buffer<T>& buffer() const {
        if (!buffer_) [[unlikely]]
            detail::fail_empty("Slice");
        return buffer_;
    }
    /// The index in the buffer of the slice's first element.
    [[nodiscard]] std::size_t offset() const noexcept { return offset_; }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// False if the slice is empty: default-constructed or moved from.
    explicit operator bool() const noexcept { return static_cast<bool>(buffer_); }

    /// Returns the `count` elements that start at `first` within this slice. Throws if they reach past its end.
    [[nodiscard]] Slice slice(Size first, Size count) const {
        if (!detail::fits(first, count, size_))
            detail::fail(CL_INVALID_VALUE,
                         {"a slice of ", std::size_t{count}, " elements at offset ", std::size_t{first}, " ends at ",
                          detail::saturating_add(first, count), ", past the ", size_, " elements there are"});
        Slice part{buffer()};
        part.offset_ = offset_ + first;
        part.size_ = count;
        return part;
    }

    /// Returns the same memory as a slice of `U`. Throws unless the buffer's size, the offset and the slice's size are
    /// each a whole number of `U`.
    template <DeviceData U>
    [[nodiscard]] Slice<U> as() const {
        detail::check_whole_elements(offset_ * sizeof(T), sizeof(U));
        detail::check_whole_elements(size_ * sizeof(T), sizeof(U));
        return buffer().template as<U>().slice(offset_ * sizeof(T) / sizeof(U), size_ * sizeof(T) / sizeof(U));
    }

    /// Returns the same elements as a `Buffer`. The sub-buffer keeps the whole buffer alive, and shares its checks for
    /// overlap, mappings and pools. Throws unless the offset is a multiple of `slice_alignment<T>(context)`. On
    /// NVIDIA's driver, it blocks to allocate a buffer that no command has used yet.
    [[nodiscard]] Buffer<T> sub_buffer() const {
        return detail::Internals::wrap<Buffer<T>>(detail::sub_buffer(
            {detail::Internals::shared_state(buffer()), offset_ * sizeof(T), size_ * sizeof(T), sizeof(T)}));
    }

    /// Whether `a` and `b` are the same part of the same buffer.
    friend bool operator==(const Slice& a, const Slice& b) noexcept {
        return a.buffer_ == b.buffer_ && a.offset_ == b.offset_ && a.size_ == b.size_;
    }

private:
    Buffer<T> buffer_;
    std::size_t offset_ = 0;
    std::size_t size_ = 0;
};

/// Returns the alignment, in elements, that a slice's offset needs if the slice is to be a kernel argument or a
/// sub-buffer on every device of the context.
template <DeviceData T>
[[nodiscard]] std::size_t slice_alignment(const Context& context) {
    const std::size_t bytes = detail::sub_buffer_alignment(context);
    std::size_t count = 1;
    while (count * sizeof(T) % bytes != 0)
        ++count;
    return count;
}

} // namespace cleat::inline CLEAT_ABI
