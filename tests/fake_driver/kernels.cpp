// Kernels and their queries.

#include "entry.hpp"

namespace fake {
namespace {

using std::size_t;

constexpr size_t sub_group_size = 32;

void require_executable(cl_program program) {
    require(use(program)->status == CL_BUILD_SUCCESS, CL_INVALID_PROGRAM_EXECUTABLE);
    program->log = find_error(program->text); // only now, for a driver that compiles lazily
    if (!program->log.empty()) {
        program->status = CL_BUILD_ERROR;
        throw Failure{CL_INVALID_PROGRAM_EXECUTABLE};
    }
}

cl_kernel make_kernel(cl_program program, const Signature& signature) {
    auto* kernel = make<_cl_kernel>(program);
    kernel->program = program;
    kernel->signature = signature;
    for (const Parameter& parameter : signature.parameters) {
        _cl_kernel::Argument& argument = kernel->arguments.emplace_back();
        argument.is_local = parameter.address == CL_KERNEL_ARG_ADDRESS_LOCAL;
        argument.is_memory = !argument.is_local && parameter.address != CL_KERNEL_ARG_ADDRESS_PRIVATE;
    }
    return kernel;
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int*) {
    require_executable(program);
    for (const Signature& signature : program->kernels)
        if (signature.name == name)
            return make_kernel(program, signature);
    throw Failure{CL_INVALID_KERNEL_NAME};
}

cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel* out, cl_uint* number) {
    require_executable(program);
    require(out == nullptr || capacity >= program->kernels.size(), CL_INVALID_VALUE);
    for (size_t i = 0; out != nullptr && i < program->kernels.size(); ++i)
        out[i] = make_kernel(program, program->kernels[i]);
    if (number != nullptr)
        *number = static_cast<cl_uint>(program->kernels.size());
    return CL_SUCCESS;
}

cl_kernel clone_kernel(cl_kernel original, cl_int*) {
    cl_kernel kernel = make_kernel(use(original)->program, original->signature);
    kernel->arguments = original->arguments;
    return kernel;
}

cl_int kernel_info(cl_kernel kernel, cl_kernel_info query, size_t capacity, void* out, size_t* size) {
    const Reply reply{capacity, out, size};
    use(kernel);
    switch (query) {
    case CL_KERNEL_FUNCTION_NAME: return reply.text(kernel->signature.name);
    case CL_KERNEL_NUM_ARGS: return reply.value(static_cast<cl_uint>(kernel->arguments.size()));
    case CL_KERNEL_REFERENCE_COUNT: return reply.value(kernel->references);
    case CL_KERNEL_CONTEXT: return reply.value(kernel->program->context);
    case CL_KERNEL_PROGRAM: return reply.value(kernel->program);
    case CL_KERNEL_ATTRIBUTES: return reply.text("");
    default: return CL_INVALID_VALUE;
    }
}

cl_int argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query, size_t capacity, void* out,
                     size_t* size) {
    const Reply reply{capacity, out, size};
    require(index < use(kernel)->arguments.size(), CL_INVALID_ARG_INDEX);
    const _cl_program& program = *kernel->program;
    require(program.origin == _cl_program::Origin::source
                ? program.options.find("-cl-kernel-arg-info") != std::string::npos
                : program.devices.front()->traits.binary_argument_info,
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    const Parameter& parameter = kernel->signature.parameters[index];
    switch (query) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return reply.value(parameter.address);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER: return reply.value(parameter.access);
    case CL_KERNEL_ARG_TYPE_NAME: return reply.text(parameter.type);
    case CL_KERNEL_ARG_TYPE_QUALIFIER: return reply.value(parameter.qualifiers);
    case CL_KERNEL_ARG_NAME: return reply.text(parameter.name);
    default: return CL_INVALID_VALUE;
    }
}

cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query, size_t capacity, void* out,
                  size_t* size) {
    const Reply reply{capacity, out, size};
    const auto& devices = use(kernel)->program->devices;
    require(device != nullptr || devices.size() == 1, CL_INVALID_DEVICE);
    switch (query) {
    case CL_KERNEL_WORK_GROUP_SIZE: return reply.value(use(device != nullptr ? device : devices.front())->max_group);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE: return reply.list(kernel->signature.required_group);
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return reply.value(sub_group_size);
    case CL_KERNEL_LOCAL_MEM_SIZE:
    case CL_KERNEL_PRIVATE_MEM_SIZE: return reply.value(cl_ulong{0});
    default: return CL_INVALID_VALUE;
    }
}

cl_int sub_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info query, size_t given_size,
                      const void* given, size_t capacity, void* out, size_t* size) {
    const Reply reply{capacity, out, size};
    const auto& devices = use(kernel)->program->devices;
    const auto most = static_cast<size_t>(
        use(device != nullptr ? device : devices.front())->traits.answers.number(CL_DEVICE_MAX_NUM_SUB_GROUPS));
    require(most > 0, CL_INVALID_OPERATION);
    size_t items = 1;
    for (const size_t extent : std::span{static_cast<const size_t*>(given), given_size / sizeof(size_t)})
        items *= extent;
    switch (query) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: return reply.value(sub_group_size);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: return reply.value((items + sub_group_size - 1) / sub_group_size);
    case CL_KERNEL_MAX_NUM_SUB_GROUPS: return reply.value(most);
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return reply.value(size_t{0});
    default: return CL_INVALID_VALUE;
    }
}

} // namespace

void add_kernels(cl_icd_dispatch& table) {
    FAKE_ENTRY(clCreateKernel, create_kernel);
    FAKE_ENTRY(clCreateKernelsInProgram, create_kernels);
    FAKE_ENTRY(clCloneKernel, clone_kernel);
    FAKE_ENTRY(clGetKernelInfo, kernel_info);
    FAKE_ENTRY(clGetKernelArgInfo, argument_info);
    FAKE_ENTRY(clGetKernelWorkGroupInfo, group_info);
    FAKE_ENTRY(clGetKernelSubGroupInfo, sub_group_info);
}

} // namespace fake
