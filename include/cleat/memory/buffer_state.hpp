/// \file
/// What is known of a buffer, whatever its element type, and the checks that all its commands share.
#pragma once

#include <cleat/memory/access.hpp>
#include <cleat/memory/mapped_ranges.hpp>
#include <cleat/runtime/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct BufferState {
    static constexpr const char* class_name = "Buffer";
    Context context;
    cl_context raw_context = nullptr;
    std::shared_ptr<void> owner; ///< What must outlive the handle: a pool's lease, or an OpenGL object.
    Handle<cl_mem> handle;       ///< Null when there are no elements.
    std::size_t bytes = 0;       ///< A pooled block may be larger.
    MemoryOptions options;
    const void* user_memory = nullptr;     ///< What the buffer lies over, if it is borrowed.
    cl_command_queue pool_queue = nullptr; ///< The only queue that may use a pooled buffer.
    MappedRanges writable_mappings;
};

CLEAT_COLD inline std::string describe(const BufferState& state) { return text({"Buffer of ", state.bytes, " bytes"}); }

/// A run of bytes in a buffer, and the size of the elements that messages count in.
struct Region {
    const std::shared_ptr<BufferState>& buffer;
    std::size_t offset;
    std::size_t bytes;
    std::size_t element;

    [[nodiscard]] cl_mem memory() const noexcept { return buffer->handle.get(); }
    [[nodiscard]] std::size_t count() const noexcept { return bytes / element; }
};

/// Why this queue cannot use the buffer; null when it can.
inline const char* unusable_on(const QueueState& queue, const BufferState& buffer) noexcept {
    if (buffer.raw_context != queue.raw_context) [[unlikely]]
        return "the buffer belongs to another context than the queue";
    if (buffer.pool_queue && buffer.pool_queue != queue.handle.get()) [[unlikely]]
        return "the buffer comes from the Pool of another queue";
    return nullptr;
}

/// Throws unless the command may use the buffer, and the host may access it as `host` says.
inline void check_use(const Command& command, const BufferState& buffer, const char* action,
                      Access host = Access::none) {
    if (const char* reason = unusable_on(command.state(), buffer))
        fail(CL_INVALID_CONTEXT, {"cannot ", action, ": ", reason});
    const Access allowed = buffer.options.host_access;
    if ((can_read(host) && !can_read(allowed)) || (can_write(host) && !can_write(allowed)))
        fail(CL_INVALID_OPERATION, {"cannot ", action, ": its host_access forbids that"});
}

inline constexpr const char* still_mapped = "it is mapped for writing: end the mapping's scope first";

inline void check_unmapped(const Region& region, const char* action) {
    if (const MappedRanges& mapped = region.buffer->writable_mappings;
        mapped.any() && mapped.overlap(region.offset, region.bytes))
        fail(CL_INVALID_OPERATION, {"cannot ", action, ": ", still_mapped});
}

inline void check_same_size(const char* action, std::size_t buffer, const char* other_name, std::size_t other) {
    if (buffer != other) [[unlikely]]
        fail(CL_INVALID_VALUE, {"cannot ", action, ": it has ", buffer, " elements and ", other_name, " has ", other,
                                "; use slice() for a part"});
}

/// The byte size of an allocation. Throws if it overflows or is over the context's limit.
inline std::size_t allocation_bytes(const Context& context, std::size_t count, std::size_t element) {
    const std::size_t bytes = saturating_multiply(count, element);
    if (const std::uint64_t limit = Internals::state(context).max_allocation; bytes > limit || bytes == SIZE_MAX)
        fail(CL_INVALID_BUFFER_SIZE, {"cannot allocate ", count, " elements of ", element,
                                      " bytes: ", bytes == SIZE_MAX ? Piece{"an overflowing number of"} : Piece{bytes},
                                      " bytes is over the limit of ", limit, " bytes for one allocation on ",
                                      context.devices().front().name()});
    return bytes;
}

/// A buffer's state with no handle yet.
inline std::shared_ptr<BufferState> new_buffer_state(const Context& context, std::size_t bytes,
                                                     const MemoryOptions& options) {
    auto state = std::make_shared<BufferState>();
    state->context = context;
    state->raw_context = context.native();
    state->bytes = bytes;
    state->options = options;
    return state;
}

/// `host_use` is 0, `CL_MEM_COPY_HOST_PTR` or `CL_MEM_USE_HOST_PTR`.
inline std::shared_ptr<BufferState> create_buffer(const Context& context, std::size_t count, std::size_t element,
                                                  const MemoryOptions& options, cl_mem_flags host_use = 0,
                                                  const void* host = nullptr) {
    if (options.access == Access::none)
        fail(CL_INVALID_VALUE, {"cannot create a buffer: its access for kernels cannot be none"});
    if (host_use == CL_MEM_USE_HOST_PTR && options.host_resident)
        fail(CL_INVALID_VALUE,
             {"cannot create a buffer: host_resident allocates, so it cannot go with borrowed memory"});
    auto state = new_buffer_state(context, allocation_bytes(context, count, element), options);
    state->user_memory = host_use == CL_MEM_USE_HOST_PTR ? host : nullptr;
    if (count != 0) {
        cl_int code = CL_SUCCESS;
        cl_mem raw = api::clCreateBuffer(state->raw_context, to_flags(options) | host_use, state->bytes,
                                         const_cast<void*>(host), &code);
        if (code != CL_SUCCESS)
            fail(code, {"cannot allocate a buffer of ", state->bytes, " bytes"});
        state->handle = Handle{raw};
    }
    return state;
}

CLEAT_COLD inline std::shared_ptr<BufferState> wrap_buffer(Handle<cl_mem> handle) {
    if (query<CL_MEM_TYPE>(handle.get()) != CL_MEM_OBJECT_BUFFER)
        fail(CL_INVALID_MEM_OBJECT, {"cannot wrap this cl_mem in a Buffer: it is an image or a pipe"});
    const cl_mem_flags flags = query<CL_MEM_FLAGS>(handle.get());
    auto state = new_buffer_state(Context::retain(query<CL_MEM_CONTEXT>(handle.get())),
                                  query<CL_MEM_SIZE>(handle.get()), from_flags(flags));
    if ((flags & CL_MEM_USE_HOST_PTR) != 0)
        state->user_memory = query<CL_MEM_HOST_PTR>(handle.get());
    state->handle = std::move(handle);
    return state;
}

inline void check_whole_elements(std::size_t bytes, std::size_t element) {
    if (bytes % element != 0)
        fail(CL_INVALID_BUFFER_SIZE, {"cannot view ", bytes, " bytes as elements of ", element, " bytes"});
}

} // namespace cleat::inline CLEAT_ABI::detail
