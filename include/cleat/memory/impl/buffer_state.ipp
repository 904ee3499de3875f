#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/check/buffer_check_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const BufferState& state) { return text({"Buffer of ", state.bytes, " bytes"}); }

inline void check_queue(Command& command, const BufferState& buffer, const char* action, bool only_reads) {
    if (const char* reason = unusable_on(command.state(), buffer))
        fail(CL_INVALID_CONTEXT, {"cannot ", action, ": ", reason});
    if (const auto& state = buffer.root().check; state && state->note_use(command, only_reads))
        log(LogLevel::warn, {"asked to ", action, ", and nothing has written its ", buffer.bytes, " bytes"});
}

CLEAT_INLINE void check_use(Command& command, const BufferState& buffer, const char* action, Access host) {
    check_queue(command, buffer, action, host == Access::read_only);
    const Access allowed = buffer.options.host_access;
    if ((can_read(host) && !can_read(allowed)) || (can_write(host) && !can_write(allowed)))
        fail(CL_INVALID_OPERATION, {"cannot ", action, ": its host_access forbids that"});
}

CLEAT_INLINE void check_source(Command& command, const BufferState& buffer, const char* action) {
    check_queue(command, buffer, action, true);
}

CLEAT_INLINE void note_transfer(const Command& command, const Region& region, Access use, std::string_view action) {
    if (const auto& state = region.buffer->root().check) [[unlikely]]
        state->races.note(
            command,
            {{region.start(), region.start() + region.bytes}, can_write(use), false, text({"a command to ", action})});
}

CLEAT_INLINE void note_unseen_use(const BufferState& buffer) {
    if (const auto& state = buffer.root().check)
        state->is_written = state->is_shared = true;
}

CLEAT_INLINE Refusal host_side_refusal(const QueueState& queue, const BufferState& buffer, std::size_t offset,
                                       std::size_t bytes, std::size_t alignment) {
    if (const MappedRanges& mapped = buffer.root().writable_mappings;
        mapped.any() && mapped.overlap(buffer.origin + offset, bytes))
        return {still_mapped, CL_INVALID_OPERATION};
    // A CPU works on borrowed memory in place, with instructions that fault on a misaligned vector.
    if (queue.limits.is_cpu && reinterpret_cast<std::uintptr_t>(buffer.user_memory) % alignment != 0)
        return {text({"the buffer lies over host memory that is not aligned to ", alignment, " bytes"}),
                CL_INVALID_ARG_VALUE};
    return {};
}

CLEAT_INLINE void check_unmapped(const Region& region, const char* action) {
    if (const MappedRanges& mapped = region.buffer->root().writable_mappings;
        mapped.any() && mapped.overlap(region.start(), region.bytes))
        fail(CL_INVALID_OPERATION, {"cannot ", action, ": ", still_mapped});
}

CLEAT_INLINE void check_same_size(const char* action, std::size_t buffer, const char* other_name, std::size_t other) {
    if (buffer != other) [[unlikely]]
        fail(CL_INVALID_VALUE, {"cannot ", action, ": it has ", buffer, " elements and ", other_name, " has ", other,
                                "; use slice() for a part"});
}

CLEAT_INLINE std::size_t allocation_bytes(const Context& context, std::size_t count, std::size_t element,
                                          cl_mem_flags flags) {
    if ((flags & own_flags) != 0)
        fail(CL_INVALID_VALUE, {"MemoryOptions::flags cannot hold bits for access or for a host pointer: use .access, "
                                ".host_access, or a constructor that takes host memory"});
    const std::size_t bytes = saturating_multiply(count, element);
    if (const std::uint64_t limit = Internals::state(context).max_allocation;
        (bytes > limit && flags == 0) || bytes == SIZE_MAX)
        fail(CL_INVALID_BUFFER_SIZE, {"cannot allocate ", count, " elements of ", element,
                                      " bytes: ", bytes == SIZE_MAX ? Piece{"an overflowing number of"} : Piece{bytes},
                                      " bytes is over the limit of ", limit, " bytes for one allocation on ",
                                      context.devices().front().name()});
    return bytes;
}

CLEAT_INLINE std::shared_ptr<BufferState> new_buffer_state(const Context& context, std::size_t bytes,
                                                           const MemoryOptions& options) {
    auto state = share<BufferState>();
    state->context = context;
    state->raw_context = context.native();
    state->bytes = bytes;
    state->options = options;
    return state;
}

CLEAT_INLINE std::shared_ptr<BufferState> create_unchecked_buffer(const Context& context, std::size_t count,
                                                                  std::size_t element, const MemoryOptions& options,
                                                                  cl_mem_flags host_use, const void* host) {
    check_driver_usable();
    if (options.access == Access::none)
        fail(CL_INVALID_VALUE, {"cannot create a buffer: its access for kernels cannot be none"});
    if (host_use == CL_MEM_USE_HOST_PTR && options.host_resident)
        fail(CL_INVALID_VALUE,
             {"cannot create a buffer: host_resident allocates, so it cannot go with borrowed memory"});
    auto state = new_buffer_state(context, allocation_bytes(context, count, element, options.flags), options);
    state->user_memory = host_use == CL_MEM_USE_HOST_PTR ? host : nullptr;
    if (count == 0)
        return state;
    const bool checked = Internals::state(context).check != CheckMode::off;
    cl_int code = CL_SUCCESS;
    do {
        state->handle = Handle{api::clCreateBuffer(state->raw_context, to_flags(options) | host_use, state->bytes,
                                                   const_cast<void*>(host), &code)};
    } while (checked && means_no_room(code) && context.slot<CheckMemory>().free_idle());
    if (code != CL_SUCCESS)
        fail(code, {"cannot allocate a buffer of ", state->bytes, " bytes"});
    state->allocation = {Internals::state(context), state->bytes};
    return state;
}

CLEAT_INLINE std::shared_ptr<BufferState> create_buffer(const Context& context, std::size_t count, std::size_t element,
                                                        const MemoryOptions& options, cl_mem_flags host_use,
                                                        const void* host) {
    auto state = create_unchecked_buffer(context, count, element, options, host_use, host);
    if (count != 0 && Internals::state(context).check != CheckMode::off) {
        state->check = share<BufferCheckState>();
        state->check->is_written = host != nullptr;
        if (!host)
            fill_new_buffer(context, state->handle.get(), state->bytes);
    }
    return state;
}

CLEAT_INLINE std::shared_ptr<BufferState> wrap_buffer(Handle<cl_mem> handle) {
    if (query<CL_MEM_TYPE>(handle.get()) != CL_MEM_OBJECT_BUFFER)
        fail(CL_INVALID_MEM_OBJECT, {"cannot wrap this cl_mem in a Buffer: it is an image or a pipe"});
    const cl_mem_flags flags = query<CL_MEM_FLAGS>(handle.get());
    auto state = new_buffer_state(Context::retain(query<CL_MEM_CONTEXT>(handle.get())),
                                  query<CL_MEM_SIZE>(handle.get()), from_flags(flags));
    if ((flags & CL_MEM_USE_HOST_PTR) != 0)
        state->user_memory = query<CL_MEM_HOST_PTR>(handle.get());
    // Intel's CPU runtime no longer knows a parent that the user has released.
    if (cl_mem parent = query<CL_MEM_ASSOCIATED_MEMOBJECT>(handle.get());
        parent && api::clRetainMemObject(parent) == CL_SUCCESS) {
        state->parent = wrap_buffer(Handle{parent});
        state->origin = query<CL_MEM_OFFSET>(handle.get());
    }
    state->handle = std::move(handle);
    return state;
}

CLEAT_INLINE void check_whole_elements(std::size_t bytes, std::size_t element) {
    if (bytes % element != 0)
        fail(CL_INVALID_BUFFER_SIZE, {"cannot view ", bytes, " bytes as elements of ", element, " bytes"});
}

} // namespace cleat::inline CLEAT_ABI::detail
