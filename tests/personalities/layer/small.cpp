// A discrete GPU with 128 MiB. It allocates a buffer at the buffer's first use, and gets a released buffer's memory
// back only when a queue is finished. It loses a launch on a sub-buffer whose parent it has no room for.

#include "layer.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace personality {
namespace {

constexpr cl_ulong device_bytes = 128 << 20;

struct DeviceBuffer {
    cl_mem root = nullptr; ///< The buffer itself, unless it is a sub-buffer.
    std::size_t bytes = 0;
    int references = 1;
    bool is_allocated = false;
};

/// Never destroyed, as the program's statics call the driver.
struct DeviceMemory {
    std::mutex mutex;
    std::map<cl_mem, DeviceBuffer> buffers;
    std::map<cl_kernel, std::map<cl_uint, cl_mem>> arguments;
    std::size_t in_use = 0, released = 0;

    /// Allocates all the buffers, or none of them.
    bool allocate(const std::set<cl_mem>& used) {
        const std::lock_guard lock{mutex};
        std::set<DeviceBuffer*> fresh;
        std::size_t wanted = 0;
        for (cl_mem one : used) {
            const auto part = buffers.find(one);
            const auto root = part != buffers.end() ? buffers.find(part->second.root) : part;
            if (root != buffers.end() && !root->second.is_allocated && fresh.insert(&root->second).second)
                wanted += root->second.bytes;
        }
        if (in_use + released + wanted > device_bytes)
            return false;
        in_use += wanted;
        for (DeviceBuffer* buffer : fresh)
            buffer->is_allocated = true;
        return true;
    }

    cl_mem add(cl_mem made, cl_mem root, std::size_t bytes) {
        const std::lock_guard lock{mutex};
        if (made)
            buffers[made] = {root, bytes};
        return made;
    }

    void count_reference(cl_mem buffer, int change) {
        const std::lock_guard lock{mutex};
        const auto found = buffers.find(buffer);
        if (found == buffers.end() || (found->second.references += change) != 0)
            return;
        const std::size_t bytes = found->second.is_allocated ? found->second.bytes : 0;
        in_use -= bytes;
        released += bytes;
        buffers.erase(found);
    }

    bool has_unallocated_parent(const std::set<cl_mem>& used) {
        const std::lock_guard lock{mutex};
        return std::ranges::any_of(buffers, [&](const auto& part) {
            const auto root = buffers.find(part.second.root);
            return used.contains(part.first) && root != buffers.end() && root->first != part.first &&
                   !root->second.is_allocated;
        });
    }

    std::set<cl_mem> buffers_of(cl_kernel kernel) {
        const std::lock_guard lock{mutex};
        std::set<cl_mem> all;
        for (const auto& argument : arguments[kernel])
            all.insert(argument.second);
        return all;
    }
}& device_memory = *new DeviceMemory;

void follow_buffers() {
    wrap<&Table::clCreateBuffer>(
        [](auto next, cl_context context, cl_mem_flags flags, std::size_t bytes, auto... rest) {
            cl_mem made = next(context, flags, bytes, rest...);
            return device_memory.add(made, made, (flags & CL_MEM_ALLOC_HOST_PTR) != 0 ? 0 : bytes);
        });
    wrap<&Table::clCreateSubBuffer>(
        [](auto next, cl_mem parent, auto... rest) { return device_memory.add(next(parent, rest...), parent, 0); });
    wrap<&Table::clRetainMemObject>([](auto next, cl_mem buffer) {
        device_memory.count_reference(buffer, 1);
        return next(buffer);
    });
    wrap<&Table::clReleaseMemObject>([](auto next, cl_mem buffer) {
        device_memory.count_reference(buffer, -1);
        return next(buffer);
    });
    wrap<&Table::clSetKernelArg>([](auto next, cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
        const std::lock_guard lock{device_memory.mutex};
        device_memory.arguments[kernel][index] =
            value && size == sizeof(cl_mem) ? *static_cast<const cl_mem*>(value) : nullptr;
        return next(kernel, index, size, value);
    });
    wrap<&Table::clFinish>([](auto next, cl_command_queue queue) {
        const cl_int code = next(queue);
        const std::lock_guard lock{device_memory.mutex};
        device_memory.released = 0;
        return code;
    });
}

template <auto... entries>
void allocate_first_buffer() {
    (wrap<entries>([](auto next, cl_command_queue queue, cl_mem buffer, auto... rest) {
         return device_memory.allocate({buffer}) ? next(queue, buffer, rest...) : CL_MEM_OBJECT_ALLOCATION_FAILURE;
     }),
     ...);
}

} // namespace

void act_as_small() {
    act_as_discrete();
    wrap<&Table::clGetDeviceInfo>([](auto next, cl_device_id device, cl_device_info query, auto... reply) {
        return query == CL_DEVICE_GLOBAL_MEM_SIZE ? Reply{reply...}.value(device_bytes) : next(device, query, reply...);
    });
    follow_buffers();
    allocate_first_buffer<&Table::clEnqueueReadBuffer, &Table::clEnqueueWriteBuffer, &Table::clEnqueueFillBuffer,
                          &Table::clEnqueueWriteBufferRect>();
    wrap<&Table::clEnqueueCopyBuffer>([](auto next, cl_command_queue queue, cl_mem from, cl_mem to, auto... rest) {
        return device_memory.allocate({from, to}) ? next(queue, from, to, rest...) : CL_MEM_OBJECT_ALLOCATION_FAILURE;
    });
    wrap<&Table::clEnqueueMigrateMemObjects>(
        [](auto next, cl_command_queue queue, cl_uint count, const cl_mem* buffers, auto... rest) {
            return device_memory.allocate({buffers, buffers + count}) ? next(queue, count, buffers, rest...)
                                                                      : CL_MEM_OBJECT_ALLOCATION_FAILURE;
        });
    wrap<&Table::clEnqueueNDRangeKernel>([](auto next, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                            auto offset, auto size, auto group, auto... events) {
        const std::set<cl_mem> used = device_memory.buffers_of(kernel);
        if (device_memory.allocate(used))
            return next(queue, kernel, dimensions, offset, size, group, events...);
        return device_memory.has_unallocated_parent(used) ? shown.clEnqueueMarkerWithWaitList(queue, events...)
                                                          : CL_MEM_OBJECT_ALLOCATION_FAILURE;
    });
}

} // namespace personality
