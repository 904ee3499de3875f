#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/check/buffer_check_state.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::size_t allocation_bytes(const Context& context, std::size_t count, std::size_t element,
                                          cl_mem_flags flags, bool has_properties) {
    if ((flags & own_flags) != 0)
        fail(CL_INVALID_VALUE, {"MemoryOptions::flags cannot hold bits for access or for a host pointer: use .access, "
                                ".host_access, or a constructor that takes host memory"});
    const std::size_t bytes = saturating_multiply(count, element);
    if (const std::uint64_t limit = Internals::state(context).max_allocation;
        (bytes > limit && flags == 0 && !has_properties) || bytes == SIZE_MAX)
        fail(CL_INVALID_BUFFER_SIZE, {"cannot allocate ", count, " elements of ", element,
                                      " bytes: ", bytes == SIZE_MAX ? Piece{"an overflowing number of"} : Piece{bytes},
                                      " bytes is over the limit of ", limit, " bytes for one allocation on ",
                                      context.devices().front().name()});
    return bytes;
}

CLEAT_INLINE std::shared_ptr<BufferState> new_buffer_state(const Context& context, std::size_t bytes,
                                                           const MemoryOptions& options,
                                                           const std::shared_ptr<MemoryRecord>& record) {
    auto state = share<BufferState>();
    state->context = context;
    state->raw_context = context.native();
    state->bytes = bytes;
    state->options = options;
    state->record = record ? record : new_record(bytes, "an unnamed buffer");
    return state;
}

CLEAT_INLINE std::shared_ptr<BufferState> create_unchecked_buffer(const Context& context, std::size_t count,
                                                                  std::size_t element, const MemoryOptions& options,
                                                                  cl_mem_flags host_use, const void* host,
                                                                  const BufferProperties& properties) {
    check_driver_usable();
    if (options.access == Access::none)
        fail(CL_INVALID_VALUE, {"cannot create a buffer: its access for kernels cannot be none"});
    if (host_use == CL_MEM_USE_HOST_PTR && options.host_resident)
        fail(CL_INVALID_VALUE,
             {"cannot create a buffer: host_resident allocates, so it cannot go with borrowed memory"});
    auto state = new_buffer_state(
        context, allocation_bytes(context, count, element, options.flags, properties.list != nullptr), options);
    state->user_memory = host_use == CL_MEM_USE_HOST_PTR ? host : nullptr;
    if (count == 0)
        return state;
    const cl_mem_flags flags = to_flags(options) | host_use;
    void* const data = const_cast<void*>(host);
    for (MemoryRecovery recovery;;) {
        cl_int code = CL_SUCCESS;
        state->handle = Handle{
            properties.list ? properties.create(state->raw_context, properties.list, flags, state->bytes, data, &code)
                            : api::clCreateBuffer(state->raw_context, flags, state->bytes, data, &code)};
        if (code == CL_SUCCESS)
            break;
        const std::string failure = text(
            {"cannot allocate a buffer of ", state->bytes, " bytes", properties.list ? " with these properties" : ""});
        if (!means_no_room(code))
            fail(code, {failure});
        recovery.make_room(context, code, state->bytes, failure);
    }
    state->allocation = {Internals::state(context).memory, state->record};
    state->record->is_exposed = host != nullptr;
    return state;
}

CLEAT_INLINE std::shared_ptr<BufferState> create_buffer(const Context& context, std::size_t count, std::size_t element,
                                                        const MemoryOptions& options, cl_mem_flags host_use,
                                                        const void* host, const BufferProperties& properties) {
    auto state = create_unchecked_buffer(context, count, element, options, host_use, host, properties);
    if (count != 0 && Internals::state(context).check != CheckMode::off) {
        state->check = share<BufferCheckState>();
        state->check->is_written = host != nullptr;
        if (!host)
            fill_new_buffer(context, state->handle.get(), state->bytes);
    }
    return state;
}

CLEAT_INLINE std::shared_ptr<BufferState> create_buffer_with(const Context& context, std::size_t count,
                                                             std::size_t element, const MemoryOptions& options,
                                                             const MemoryProperty* properties,
                                                             std::size_t property_count,
                                                             decltype(api::clCreateBufferWithProperties) create) {
    if (property_count == 0)
        return create_buffer(context, count, element, options);
    if (const Platform platform = context.platform(); platform.version() < Version{3, 0})
        fail(CL_INVALID_OPERATION, {"a buffer's properties need OpenCL 3.0, which ", platform.name(),
                                    " lacks; create the buffer without the list of properties"});
    std::vector<cl_ulong> list(2 * property_count + 1);
    for (std::size_t index = 0; index < property_count; ++index) {
        if (properties[index].name == 0)
            fail(CL_INVALID_PROPERTY, {"cannot create a buffer: the name of a property cannot be 0"});
        list[2 * index] = properties[index].name;
        list[2 * index + 1] = properties[index].value;
    }
    return create_buffer(context, count, element, options, 0, nullptr, {list.data(), create});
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
        state->record->parent = state->parent->record;
        state->origin = query<CL_MEM_OFFSET>(handle.get());
    }
    state->handle = std::move(handle);
    return state;
}

} // namespace cleat::inline CLEAT_ABI::detail
