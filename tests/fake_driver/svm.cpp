// Shared virtual memory, which is plain host memory here.

#include "entry.hpp"

#include <cstdlib>

namespace fake {
namespace {

using std::size_t;

void* allocate_svm(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    const Answers& device = use(context)->devices.front()->traits.answers;
    const cl_ulong needed = (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0 ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER
                                                                        : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    if ((device.number(CL_DEVICE_SVM_CAPABILITIES) & needed) == 0 || size == 0 ||
        size > device.number(CL_DEVICE_MAX_MEM_ALLOC_SIZE, size))
        return nullptr;
    const size_t step = std::max<size_t>(alignment, 128);
    void* data = std::aligned_alloc(step, (size + step - 1) / step * step);
    state().svm[data] = state().generation;
    ++state().trial.live[Kind::svm];
    return data;
}

void free_svm(cl_context context, void* data) {
    use(context);
    const auto found = state().svm.find(data);
    if (found == state().svm.end()) {
        if (data != nullptr)
            fault("double release of shared memory");
        return;
    }
    if (found->second == state().generation)
        --state().trial.live[Kind::svm];
    state().svm.erase(found);
    std::free(data);
}

cl_int enqueue_free(cl_command_queue queue, cl_uint size, void** pointers,
                    void(CL_CALLBACK* callback)(cl_command_queue, cl_uint, void**, void*), void* data, cl_uint number,
                    const cl_event* waits, cl_event* event) {
    const auto work = [=, list = std::vector<void*>(pointers, pointers + size)] {
        if (callback != nullptr)
            state().callbacks.emplace_back([=, copy = list]() mutable { callback(queue, size, copy.data(), data); });
        else
            for (void* pointer : list)
                free_svm(queue->context, pointer);
    };
    return enqueue(queue, CL_COMMAND_SVM_FREE, {number, waits, event}, {}, work);
}

cl_int copy_svm(cl_command_queue queue, cl_bool blocking, void* to, const void* from, size_t size, cl_uint number,
                const cl_event* waits, cl_event* event) {
    require(to != nullptr && from != nullptr, CL_INVALID_VALUE);
    const auto work = [=] { std::memmove(to, from, size); };
    return enqueue(queue, CL_COMMAND_SVM_MEMCPY, {number, waits, event}, {}, work, blocking);
}

cl_int fill_svm(cl_command_queue queue, void* to, const void* pattern, size_t width, size_t size, cl_uint number,
                const cl_event* waits, cl_event* event) {
    require(to != nullptr && width > 0 && size % width == 0, CL_INVALID_VALUE);
    const auto work = [=, bytes = bytes_of(pattern, width)] { fill(to, size, bytes); };
    return enqueue(queue, CL_COMMAND_SVM_MEMFILL, {number, waits, event}, {}, work);
}

cl_int map_svm(cl_command_queue queue, cl_bool blocking, cl_map_flags, void* data, size_t size, cl_uint number,
               const cl_event* waits, cl_event* event) {
    require(data != nullptr && size > 0, CL_INVALID_VALUE);
    return enqueue(queue, CL_COMMAND_SVM_MAP, {number, waits, event}, {}, {}, blocking);
}

cl_int unmap_svm(cl_command_queue queue, void* data, cl_uint number, const cl_event* waits, cl_event* event) {
    require(data != nullptr, CL_INVALID_VALUE);
    return enqueue(queue, CL_COMMAND_SVM_UNMAP, {number, waits, event});
}

cl_int set_svm_argument(cl_kernel kernel, cl_uint index, const void* data) {
    require(index < use(kernel)->arguments.size(), CL_INVALID_ARG_INDEX);
    _cl_kernel::Argument& argument = kernel->arguments[index];
    require(argument.is_memory, CL_INVALID_ARG_VALUE);
    argument.memory = nullptr;
    argument.size = sizeof data;
    std::memcpy(argument.value.data(), &data, sizeof data);
    return CL_SUCCESS;
}

cl_int set_exec_info(cl_kernel kernel, cl_kernel_exec_info, size_t, const void* value) {
    use(kernel);
    return value != nullptr ? CL_SUCCESS : CL_INVALID_VALUE;
}

} // namespace

void add_svm(cl_icd_dispatch& table) {
    FAKE_ENTRY(clSVMAlloc, allocate_svm);
    FAKE_ENTRY(clSVMFree, free_svm);
    FAKE_ENTRY(clEnqueueSVMFree, enqueue_free);
    FAKE_ENTRY(clEnqueueSVMMemcpy, copy_svm);
    FAKE_ENTRY(clEnqueueSVMMemFill, fill_svm);
    FAKE_ENTRY(clEnqueueSVMMap, map_svm);
    FAKE_ENTRY(clEnqueueSVMUnmap, unmap_svm);
    FAKE_ENTRY(clSetKernelArgSVMPointer, set_svm_argument);
    FAKE_ENTRY(clSetKernelExecInfo, set_exec_info);
}

} // namespace fake
