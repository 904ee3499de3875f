// Setting arguments and launching. Benchmarks time the library over these, so the usual path neither locks nor
// allocates.

#include "entry.hpp"

namespace fake {
namespace {

using std::size_t;

[[noreturn, gnu::cold]] void reject_with_lock(const Object* object, Kind expected, cl_int code) {
    const Lock lock;
    reject(object, expected, code);
}

template <class T>
void use_unlocked(T* object) {
    if (!is_usable(object, T::own_kind)) [[unlikely]]
        reject_with_lock(object, T::own_kind, T::invalid);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    use_unlocked(kernel);
    require(index < kernel->arguments.size(), CL_INVALID_ARG_INDEX);
    _cl_kernel::Argument& argument = kernel->arguments[index];
    require(argument.is_memory ? size == sizeof(cl_mem) : size > 0, CL_INVALID_ARG_SIZE);
    if (argument.is_memory) {
        cl_mem memory = value != nullptr ? *static_cast<const cl_mem*>(value) : nullptr;
        if (memory != nullptr)
            use_unlocked(memory);
        argument.memory = memory;
        std::memcpy(argument.value.data(), &memory, sizeof(cl_mem));
    } else {
        require(argument.is_local == (value == nullptr), CL_INVALID_ARG_VALUE);
        if (value != nullptr)
            std::memcpy(argument.value.data(), value, std::min(size, argument.value.size()));
    }
    argument.size = size;
    return CL_SUCCESS;
}

[[gnu::noinline]] cl_int launch_with_lock(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                          const size_t* offset, const size_t* global, const size_t* local,
                                          Events events) {
    const Lock lock;
    std::vector<cl_mem> uses;
    for (const auto& argument : kernel->arguments)
        if (argument.memory != nullptr)
            uses.push_back(argument.memory);
    enqueue(queue, CL_COMMAND_NDRANGE_KERNEL, events, uses);
    if (state().trial.logging) {
        Launch& launch = state().trial.launches.emplace_back(Launch{kernel->signature.name, dimensions});
        for (cl_uint axis = 0; axis < dimensions; ++axis) {
            launch.offset[axis] = offset != nullptr ? offset[axis] : 0;
            launch.global[axis] = global[axis];
            launch.local[axis] = local != nullptr ? local[axis] : 0;
        }
        for (const auto& argument : kernel->arguments)
            launch.arguments.push_back(bytes_of(argument.value.data(), std::min(argument.size, argument.value.size())));
    }
    return CL_SUCCESS;
}

cl_int launch_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                     const size_t* global, const size_t* local, cl_uint number, const cl_event* waits,
                     cl_event* event) {
    use_unlocked(queue);
    use_unlocked(kernel);
    require(kernel->program->context == queue->context, CL_INVALID_CONTEXT);
    require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
    size_t group = 1;
    for (cl_uint axis = 0; axis < dimensions; ++axis) {
        require(global != nullptr && global[axis] > 0, CL_INVALID_GLOBAL_WORK_SIZE);
        if (local != nullptr) {
            require(local[axis] > 0 && global[axis] % local[axis] == 0, CL_INVALID_WORK_GROUP_SIZE);
            group *= local[axis];
        }
    }
    require(group <= queue->device->max_group, CL_INVALID_WORK_GROUP_SIZE);

    bool plain = event == nullptr && number == 0 && waits == nullptr && !watching.load(std::memory_order_relaxed);
    for (const auto& argument : kernel->arguments) {
        require(argument.size > 0, CL_INVALID_KERNEL_ARGS);
        if (cl_mem memory = argument.memory)
            plain = plain && is_usable(memory, Kind::memory) && memory->context == queue->context &&
                    memory->gl_name == 0 && !memory->imported;
    }
    if (plain)
        return CL_SUCCESS;
    return launch_with_lock(queue, kernel, dimensions, offset, global, local, {number, waits, event});
}

cl_int launch_task(cl_command_queue queue, cl_kernel kernel, cl_uint number, const cl_event* waits, cl_event* event) {
    const size_t one = 1;
    return launch_kernel(queue, kernel, 1, nullptr, &one, &one, number, waits, event);
}

cl_int launch_native(cl_command_queue, void(CL_CALLBACK*)(void*), void*, size_t, cl_uint, const cl_mem*, const void**,
                     cl_uint, const cl_event*, cl_event*) {
    return CL_INVALID_OPERATION; // as for any device without CL_EXEC_NATIVE_KERNEL
}

} // namespace

void add_launches(cl_icd_dispatch& table) {
    constexpr bool locked = false;
    FAKE_ENTRY(clSetKernelArg, set_argument, locked);
    FAKE_ENTRY(clEnqueueNDRangeKernel, launch_kernel, locked);
    FAKE_ENTRY(clEnqueueTask, launch_task, locked);
    FAKE_ENTRY(clEnqueueNativeKernel, launch_native);
}

} // namespace fake
