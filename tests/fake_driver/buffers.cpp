// Buffers, backed by host memory.

#include "entry.hpp"

#include <bit>

namespace fake {

using std::size_t;

Bytes bytes_of(const void* data, size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    return {first, first + size};
}

void copy_box(std::byte* to, Size3 to_pitch, const std::byte* from, Size3 from_pitch, Size3 box) {
    for (size_t z = 0; z < box[2]; ++z)
        for (size_t y = 0; y < box[1]; ++y)
            std::memmove(to + z * to_pitch[2] + y * to_pitch[1], from + z * from_pitch[2] + y * from_pitch[1],
                         box[0] * to_pitch[0]);
}

void fill(void* to, size_t size, const Bytes& pattern) {
    for (size_t at = 0; at < size; at += pattern.size())
        std::memcpy(static_cast<std::byte*>(to) + at, pattern.data(), pattern.size());
}

cl_mem make_memory(cl_context context, cl_mem_flags flags, size_t size, void* host) {
    const Answers& limits = use(context)->devices.front()->traits.answers;
    require(size > 0 && size <= limits.number(CL_DEVICE_MAX_MEM_ALLOC_SIZE, size), CL_INVALID_BUFFER_SIZE);
    require((host != nullptr) == ((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0), CL_INVALID_HOST_PTR);
    auto* memory = make<_cl_mem>(context);
    memory->context = context;
    memory->flags = flags;
    memory->size = size;
    if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
        memory->data = static_cast<std::byte*>(host);
    } else {
        constexpr size_t alignment = 128; // of long16, the widest type
        constexpr std::byte not_initialised{0xCD};
        memory->storage = std::make_shared<Bytes>(size + alignment, not_initialised);
        void* start = memory->storage->data();
        size_t room = memory->storage->size();
        memory->data = static_cast<std::byte*>(std::align(alignment, size, start, room));
    }
    return memory;
}

namespace {

std::byte* span_of(cl_mem buffer, size_t offset, size_t size) {
    require(use(buffer)->type == CL_MEM_OBJECT_BUFFER, CL_INVALID_MEM_OBJECT);
    require(size > 0 && offset <= buffer->size && size <= buffer->size - offset, CL_INVALID_VALUE);
    return buffer->data + offset;
}

/// One side of a rectangular transfer.
struct Rectangle {
    Size3 pitch;
    size_t offset, length;

    Rectangle(const size_t* origin, const size_t* box, size_t row, size_t slice) {
        row = row != 0 ? row : box[0];
        slice = slice != 0 ? slice : row * box[1];
        require(box[0] * box[1] * box[2] > 0 && row >= box[0] && slice >= row * box[1], CL_INVALID_VALUE);
        pitch = {1, row, slice};
        offset = origin[0] + origin[1] * row + origin[2] * slice;
        length = box[0] + (box[1] - 1) * row + (box[2] - 1) * slice;
    }
};

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int*) {
    cl_mem buffer = make_memory(context, flags, size, host);
    if ((flags & CL_MEM_COPY_HOST_PTR) != 0)
        std::memcpy(buffer->data, host, size);
    return buffer;
}

cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type, const void* info, cl_int*) {
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(info);
    require(use(parent)->parent == nullptr, CL_INVALID_MEM_OBJECT);
    require(size > 0, CL_INVALID_BUFFER_SIZE);
    std::byte* data = span_of(parent, origin, size);
    const cl_ulong bits = parent->context->devices.front()->traits.answers.number(CL_DEVICE_MEM_BASE_ADDR_ALIGN, 8);
    require(origin * 8 % bits == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
    auto* buffer = make<_cl_mem>(parent);
    buffer->context = parent->context;
    buffer->flags = flags != 0 ? flags : parent->flags;
    buffer->data = data;
    buffer->size = size;
    buffer->offset = origin;
    buffer->parent = parent;
    return buffer;
}

cl_int memory_info(cl_mem memory, cl_mem_info query, size_t capacity, void* out, size_t* size) {
    const Reply reply{capacity, out, size};
    use(memory);
    switch (query) {
    case CL_MEM_TYPE: return reply.value(memory->type);
    case CL_MEM_FLAGS: return reply.value(memory->flags);
    case CL_MEM_SIZE: return reply.value(memory->size);
    case CL_MEM_HOST_PTR: return reply.value((memory->flags & CL_MEM_USE_HOST_PTR) != 0 ? memory->data : nullptr);
    case CL_MEM_MAP_COUNT: return reply.value(static_cast<cl_uint>(memory->mappings.size()));
    case CL_MEM_REFERENCE_COUNT: return reply.value(memory->references);
    case CL_MEM_CONTEXT: return reply.value(memory->context);
    case CL_MEM_ASSOCIATED_MEMOBJECT: return reply.value(memory->parent);
    case CL_MEM_OFFSET: return reply.value(memory->offset);
    default: return CL_INVALID_VALUE;
    }
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void* host,
                   cl_uint number, const cl_event* waits, cl_event* event) {
    require(host != nullptr, CL_INVALID_VALUE);
    const auto work = [=, from = span_of(buffer, offset, size)] { std::memmove(host, from, size); };
    return enqueue(queue, CL_COMMAND_READ_BUFFER, {number, waits, event}, {buffer}, work, blocking);
}

cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
                    const void* host, cl_uint number, const cl_event* waits, cl_event* event) {
    require(host != nullptr, CL_INVALID_VALUE);
    const auto work = [=, to = span_of(buffer, offset, size)] { std::memmove(to, host, size); };
    return enqueue(queue, CL_COMMAND_WRITE_BUFFER, {number, waits, event}, {buffer}, work, blocking);
}

cl_int copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset, size_t target_offset,
                   size_t size, cl_uint number, const cl_event* waits, cl_event* event) {
    const std::byte* from = span_of(source, source_offset, size);
    std::byte* to = span_of(target, target_offset, size);
    require(std::less_equal<>{}(from + size, to) || std::less_equal<>{}(to + size, from), CL_MEM_COPY_OVERLAP);
    const auto work = [=] { std::memcpy(to, from, size); };
    return enqueue(queue, CL_COMMAND_COPY_BUFFER, {number, waits, event}, {source, target}, work);
}

cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t width, size_t offset, size_t size,
                   cl_uint number, const cl_event* waits, cl_event* event) {
    require(std::has_single_bit(width) && width <= 128 && offset % width == 0 && size % width == 0, CL_INVALID_VALUE);
    const auto work = [=, to = span_of(buffer, offset, size), bytes = bytes_of(pattern, width)] {
        fill(to, size, bytes);
    };
    return enqueue(queue, CL_COMMAND_FILL_BUFFER, {number, waits, event}, {buffer}, work);
}

/// Reads into a `void*`, and writes from a `const void*`.
template <class Host>
cl_int transfer_rectangle(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
                          const size_t* host_origin, const size_t* region, size_t row, size_t slice, size_t host_row,
                          size_t host_slice, Host* host, cl_uint number, const cl_event* waits, cl_event* event) {
    const Rectangle inside{origin, region, row, slice};
    const Rectangle outside{host_origin, region, host_row, host_slice};
    const Size3 box{region[0], region[1], region[2]};
    const auto work = [=, data = span_of(buffer, inside.offset, inside.length)] {
        if constexpr (std::is_const_v<Host>)
            copy_box(data, inside.pitch, static_cast<const std::byte*>(host) + outside.offset, outside.pitch, box);
        else
            copy_box(static_cast<std::byte*>(host) + outside.offset, outside.pitch, data, inside.pitch, box);
    };
    const cl_command_type type = std::is_const_v<Host> ? CL_COMMAND_WRITE_BUFFER_RECT : CL_COMMAND_READ_BUFFER_RECT;
    return enqueue(queue, type, {number, waits, event}, {buffer}, work, blocking);
}

cl_int copy_rectangle(cl_command_queue queue, cl_mem source, cl_mem target, const size_t* source_origin,
                      const size_t* target_origin, const size_t* region, size_t source_row, size_t source_slice,
                      size_t target_row, size_t target_slice, cl_uint number, const cl_event* waits, cl_event* event) {
    const Rectangle a{source_origin, region, source_row, source_slice};
    const Rectangle b{target_origin, region, target_row, target_slice};
    const Size3 box{region[0], region[1], region[2]};
    const auto work = [=, from = span_of(source, a.offset, a.length), to = span_of(target, b.offset, b.length)] {
        copy_box(to, b.pitch, from, a.pitch, box);
    };
    return enqueue(queue, CL_COMMAND_COPY_BUFFER_RECT, {number, waits, event}, {source, target}, work);
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags, size_t offset, size_t size,
                 cl_uint number, const cl_event* waits, cl_event* event, cl_int*) {
    void* data = span_of(buffer, offset, size);
    enqueue(queue, CL_COMMAND_MAP_BUFFER, {number, waits, event}, {buffer}, {}, blocking);
    return buffer->mappings.emplace_back(data);
}

cl_int unmap(cl_command_queue queue, cl_mem memory, void* data, cl_uint number, const cl_event* waits,
             cl_event* event) {
    auto& mappings = use(memory)->mappings;
    const auto mapping = std::find(mappings.begin(), mappings.end(), data);
    require(mapping != mappings.end(), CL_INVALID_VALUE);
    enqueue(queue, CL_COMMAND_UNMAP_MEM_OBJECT, {number, waits, event}, {memory});
    mappings.erase(mapping);
    return CL_SUCCESS;
}

cl_int migrate(cl_command_queue queue, cl_uint size, const cl_mem* objects, cl_mem_migration_flags, cl_uint number,
               const cl_event* waits, cl_event* event) {
    return enqueue(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, {number, waits, event}, {objects, objects + size});
}

} // namespace

void add_buffers(cl_icd_dispatch& table) {
    FAKE_ENTRY(clCreateBuffer, create_buffer);
    FAKE_ENTRY(clCreateSubBuffer, create_sub_buffer);
    FAKE_ENTRY(clGetMemObjectInfo, memory_info);
    FAKE_ENTRY(clEnqueueReadBuffer, read_buffer);
    FAKE_ENTRY(clEnqueueWriteBuffer, write_buffer);
    FAKE_ENTRY(clEnqueueCopyBuffer, copy_buffer);
    FAKE_ENTRY(clEnqueueFillBuffer, fill_buffer);
    FAKE_ENTRY(clEnqueueReadBufferRect, transfer_rectangle<void>);
    FAKE_ENTRY(clEnqueueWriteBufferRect, transfer_rectangle<const void>);
    FAKE_ENTRY(clEnqueueCopyBufferRect, copy_rectangle);
    FAKE_ENTRY(clEnqueueMapBuffer, map_buffer);
    FAKE_ENTRY(clEnqueueUnmapMemObject, unmap);
    FAKE_ENTRY(clEnqueueMigrateMemObjects, migrate);
}

} // namespace fake
