// OpenCLOn12 and clvk, which run on Direct3D 12 and on Vulkan.

#include "layer.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace personality {
namespace {

/// With `checked`, an offset that does not fit is refused.
template <bool checked>
void cut_ranges() {
    wrap<&Table::clEnqueueNDRangeKernel>([](auto next, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                            const std::size_t* offset, const std::size_t* size, auto... rest) {
        for (cl_uint axis = 0; checked && offset && axis < dimensions; ++axis)
            if (offset[axis] + size[axis] > UINT32_MAX)
                return CL_INVALID_GLOBAL_OFFSET;
        return next(queue, kernel, dimensions, low_halves(offset, dimensions).data(),
                    low_halves(size, dimensions).data(), rest...);
    });
}

bool pitches_fit(cl_mem buffer, std::size_t row, std::size_t slice) {
    return std::max(row, slice) <= ask<std::size_t>(real.clGetMemObjectInfo, CL_MEM_SIZE, buffer);
}

cl_ulong local_memory_of_program(cl_kernel kernel, cl_device_id device) {
    const auto program = ask<cl_program>(real.clGetKernelInfo, CL_KERNEL_PROGRAM, kernel);
    std::vector<cl_kernel> kernels(ask<std::size_t>(real.clGetProgramInfo, CL_PROGRAM_NUM_KERNELS, program));
    if (real.clCreateKernelsInProgram(program, static_cast<cl_uint>(kernels.size()), kernels.data(), nullptr) !=
        CL_SUCCESS)
        return 0;
    cl_ulong sum = 0;
    for (cl_kernel one : kernels) {
        sum += ask<cl_ulong>(real.clGetKernelWorkGroupInfo, CL_KERNEL_LOCAL_MEM_SIZE, one, device);
        real.clReleaseKernel(one);
    }
    return sum;
}

} // namespace

void act_as_openclon12() {
    wear({.platform = "OpenCLOn12",
          .platform_version = "OpenCL 3.0 D3D12 Implementation",
          .device = "AMD Radeon RX 6800",
          .vendor = "Microsoft",
          .version = "OpenCL 3.0 D3D12 Implementation",
          .c_version = "OpenCL C 1.2",
          .units = 1,
          .max_group = 1024,
          .unified_memory = false,
          .fp64 = false,
          .svm = false,
          .out_of_order = true});
    cut_ranges<true>();
    const auto transfer = [](auto next, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                             const std::size_t* origin, const std::size_t* host_origin, const std::size_t* region,
                             std::size_t row, std::size_t slice, auto... rest) {
        return pitches_fit(buffer, row, slice)
                   ? next(queue, buffer, blocking, origin, host_origin, region, row, slice, rest...)
                   : CL_INVALID_VALUE;
    };
    wrap<&Table::clEnqueueReadBufferRect>(transfer);
    wrap<&Table::clEnqueueWriteBufferRect>(transfer);
    wrap<&Table::clEnqueueCopyBufferRect>([](auto next, cl_command_queue queue, cl_mem from, cl_mem to,
                                             const std::size_t* from_origin, const std::size_t* to_origin,
                                             const std::size_t* region, std::size_t from_row, std::size_t from_slice,
                                             std::size_t to_row, std::size_t to_slice, auto... rest) {
        return pitches_fit(from, from_row, from_slice) && pitches_fit(to, to_row, to_slice)
                   ? next(queue, from, to, from_origin, to_origin, region, from_row, from_slice, to_row, to_slice,
                          rest...)
                   : CL_INVALID_VALUE;
    });
}

void act_as_clvk() {
    wear({.platform = "clvk",
          .platform_version = "OpenCL 3.0 clvk",
          .device = "NVIDIA GeForce RTX 3060",
          .vendor = "NVIDIA Corporation",
          .version = "OpenCL 3.0 CLVK on Vulkan v1.3",
          .c_version = "OpenCL C 1.2 CLVK on Vulkan v1.3",
          .units = 1,
          .max_group = 1024,
          .unified_memory = false,
          .fp64 = true,
          .svm = false,
          .out_of_order = false});
    cut_ranges<false>();
    wrap<&Table::clGetKernelWorkGroupInfo>(
        [](auto next, cl_kernel kernel, cl_device_id device, cl_uint query, auto... reply) {
            return query == CL_KERNEL_LOCAL_MEM_SIZE ? Reply{reply...}.value(local_memory_of_program(kernel, device))
                                                     : next(kernel, device, query, reply...);
        });
    wrap<&Table::clSetKernelArg>([](auto next, cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
        const auto space = ask<cl_uint>(real.clGetKernelArgInfo, CL_KERNEL_ARG_ADDRESS_QUALIFIER, kernel, index);
        const bool is_buffer = space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
        return is_buffer && size == sizeof(cl_mem) && (!value || !*static_cast<const cl_mem*>(value))
                   ? CL_INVALID_MEM_OBJECT
                   : next(kernel, index, size, value);
    });
}

} // namespace personality
