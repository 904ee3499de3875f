/// \file
/// Which object answers each query, and with what type.
#pragma once

#include <cleat/core/config.hpp>

#include <string>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// The subject of a query that is answered per device.
template <class Raw>
struct OnDevice {
    Raw raw;
    cl_device_id device;
};

template <class Subject, cl_uint Name>
struct QueryType {};

#define CLEAT_QUERY(Subject, name, Result)                                                                             \
    template <>                                                                                                        \
    struct QueryType<Subject, name> {                                                                                  \
        using type = Result;                                                                                           \
    };

// Rows with a number are those whose macro the user's CL_TARGET_OPENCL_VERSION may hide.

CLEAT_QUERY(cl_platform_id, CL_PLATFORM_PROFILE, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_VERSION, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_NAME, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_VENDOR, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_EXTENSIONS, std::string)
CLEAT_QUERY(cl_platform_id, 0x0905, cl_ulong) // CL_PLATFORM_HOST_TIMER_RESOLUTION
CLEAT_QUERY(cl_platform_id, 0x0906, cl_uint)  // CL_PLATFORM_NUMERIC_VERSION

CLEAT_QUERY(cl_device_id, CL_DEVICE_NAME, std::string)
CLEAT_QUERY(cl_device_id, CL_DEVICE_VENDOR, std::string)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PROFILE, std::string)
CLEAT_QUERY(cl_device_id, CL_DEVICE_VERSION, std::string)
CLEAT_QUERY(cl_device_id, CL_DEVICE_OPENCL_C_VERSION, std::string)
CLEAT_QUERY(cl_device_id, CL_DEVICE_EXTENSIONS, std::string)
CLEAT_QUERY(cl_device_id, CL_DEVICE_BUILT_IN_KERNELS, std::string)
CLEAT_QUERY(cl_device_id, CL_DEVICE_TYPE, cl_bitfield)
CLEAT_QUERY(cl_device_id, CL_DEVICE_SINGLE_FP_CONFIG, cl_bitfield)
CLEAT_QUERY(cl_device_id, CL_DEVICE_DOUBLE_FP_CONFIG, cl_bitfield)
CLEAT_QUERY(cl_device_id, CL_DEVICE_EXECUTION_CAPABILITIES, cl_bitfield)
CLEAT_QUERY(cl_device_id, CL_DEVICE_QUEUE_PROPERTIES, cl_bitfield)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_bitfield)
CLEAT_QUERY(cl_device_id, CL_DEVICE_VENDOR_ID, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_ADDRESS_BITS, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_SAMPLERS, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_LOCAL_MEM_TYPE, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_WORK_GROUP_SIZE, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE2D_MAX_WIDTH, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE2D_MAX_HEIGHT, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE3D_MAX_WIDTH, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE3D_MAX_HEIGHT, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE3D_MAX_DEPTH, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_PARAMETER_SIZE, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PROFILING_TIMER_RESOLUTION, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PRINTF_BUFFER_SIZE, std::size_t)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong)
CLEAT_QUERY(cl_device_id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cl_ulong)
CLEAT_QUERY(cl_device_id, CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong)
CLEAT_QUERY(cl_device_id, CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong)
CLEAT_QUERY(cl_device_id, CL_DEVICE_IMAGE_SUPPORT, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_ERROR_CORRECTION_SUPPORT, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_HOST_UNIFIED_MEMORY, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_ENDIAN_LITTLE, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_AVAILABLE, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_COMPILER_AVAILABLE, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_LINKER_AVAILABLE, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, bool)
CLEAT_QUERY(cl_device_id, CL_DEVICE_MAX_WORK_ITEM_SIZES, std::vector<std::size_t>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PARTITION_PROPERTIES, std::vector<cl_device_partition_property>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PARTITION_TYPE, std::vector<cl_device_partition_property>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PLATFORM, cl_platform_id)
CLEAT_QUERY(cl_device_id, CL_DEVICE_PARENT_DEVICE, cl_device_id)
CLEAT_QUERY(cl_device_id, CL_DRIVER_VERSION, std::string)

CLEAT_QUERY(cl_device_id, 0x1033, cl_bitfield) // CL_DEVICE_HALF_FP_CONFIG
CLEAT_QUERY(cl_device_id, 0x104E, cl_bitfield) // CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES
CLEAT_QUERY(cl_device_id, 0x1053, cl_bitfield) // CL_DEVICE_SVM_CAPABILITIES
CLEAT_QUERY(cl_device_id, 0x1063, cl_bitfield) // CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES
CLEAT_QUERY(cl_device_id, 0x1064, cl_bitfield) // CL_DEVICE_ATOMIC_FENCE_CAPABILITIES
CLEAT_QUERY(cl_device_id, 0x1070, cl_bitfield) // CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES
CLEAT_QUERY(cl_device_id, 0x104A, cl_uint)     // CL_DEVICE_IMAGE_PITCH_ALIGNMENT
CLEAT_QUERY(cl_device_id, 0x104B, cl_uint)     // CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT
CLEAT_QUERY(cl_device_id, 0x104C, cl_uint)     // CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS
CLEAT_QUERY(cl_device_id, 0x104F, cl_uint)     // CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE
CLEAT_QUERY(cl_device_id, 0x1050, cl_uint)     // CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE
CLEAT_QUERY(cl_device_id, 0x1051, cl_uint)     // CL_DEVICE_MAX_ON_DEVICE_QUEUES
CLEAT_QUERY(cl_device_id, 0x1052, cl_uint)     // CL_DEVICE_MAX_ON_DEVICE_EVENTS
CLEAT_QUERY(cl_device_id, 0x1055, cl_uint)     // CL_DEVICE_MAX_PIPE_ARGS
CLEAT_QUERY(cl_device_id, 0x1056, cl_uint)     // CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS
CLEAT_QUERY(cl_device_id, 0x1057, cl_uint)     // CL_DEVICE_PIPE_MAX_PACKET_SIZE
CLEAT_QUERY(cl_device_id, 0x1058, cl_uint)     // CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT
CLEAT_QUERY(cl_device_id, 0x1059, cl_uint)     // CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT
CLEAT_QUERY(cl_device_id, 0x105A, cl_uint)     // CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT
CLEAT_QUERY(cl_device_id, 0x105C, cl_uint)     // CL_DEVICE_MAX_NUM_SUB_GROUPS
CLEAT_QUERY(cl_device_id, 0x105E, cl_uint)     // CL_DEVICE_NUMERIC_VERSION
CLEAT_QUERY(cl_device_id, 0x104D, std::size_t) // CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE
CLEAT_QUERY(cl_device_id, 0x1054, std::size_t) // CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE
CLEAT_QUERY(cl_device_id, 0x1067, std::size_t) // CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE
CLEAT_QUERY(cl_device_id, 0x105B, std::string) // CL_DEVICE_IL_VERSION
CLEAT_QUERY(cl_device_id, 0x1072, std::string) // CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED
CLEAT_QUERY(cl_device_id, 0x105D, bool)        // CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS
CLEAT_QUERY(cl_device_id, 0x1065, bool)        // CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT
CLEAT_QUERY(cl_device_id, 0x1068, bool)        // CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT
CLEAT_QUERY(cl_device_id, 0x1069, bool)        // CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT
CLEAT_QUERY(cl_device_id, 0x1071, bool)        // CL_DEVICE_PIPE_SUPPORT

CLEAT_QUERY(cl_context, CL_CONTEXT_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_context, CL_CONTEXT_NUM_DEVICES, cl_uint)
CLEAT_QUERY(cl_context, CL_CONTEXT_DEVICES, std::vector<cl_device_id>)
CLEAT_QUERY(cl_context, CL_CONTEXT_PROPERTIES, std::vector<cl_context_properties>)

CLEAT_QUERY(cl_command_queue, CL_QUEUE_CONTEXT, cl_context)
CLEAT_QUERY(cl_command_queue, CL_QUEUE_DEVICE, cl_device_id)
CLEAT_QUERY(cl_command_queue, CL_QUEUE_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_command_queue, 0x1094, cl_uint) // CL_QUEUE_SIZE
CLEAT_QUERY(cl_command_queue, CL_QUEUE_PROPERTIES, cl_bitfield)
CLEAT_QUERY(cl_command_queue, 0x1095, cl_command_queue)      // CL_QUEUE_DEVICE_DEFAULT
CLEAT_QUERY(cl_command_queue, 0x1098, std::vector<cl_ulong>) // CL_QUEUE_PROPERTIES_ARRAY

CLEAT_QUERY(cl_mem, CL_MEM_TYPE, cl_uint)
CLEAT_QUERY(cl_mem, CL_MEM_MAP_COUNT, cl_uint)
CLEAT_QUERY(cl_mem, CL_MEM_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_mem, CL_MEM_FLAGS, cl_bitfield)
CLEAT_QUERY(cl_mem, CL_MEM_SIZE, std::size_t)
CLEAT_QUERY(cl_mem, CL_MEM_OFFSET, std::size_t)
CLEAT_QUERY(cl_mem, CL_MEM_HOST_PTR, void*)
CLEAT_QUERY(cl_mem, CL_MEM_CONTEXT, cl_context)
CLEAT_QUERY(cl_mem, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem)
CLEAT_QUERY(cl_mem, 0x1109, bool)                  // CL_MEM_USES_SVM_POINTER
CLEAT_QUERY(cl_mem, 0x110A, std::vector<cl_ulong>) // CL_MEM_PROPERTIES

CLEAT_QUERY(cl_mem, CL_IMAGE_FORMAT, cl_image_format)
CLEAT_QUERY(cl_mem, CL_IMAGE_ELEMENT_SIZE, std::size_t)
CLEAT_QUERY(cl_mem, CL_IMAGE_ROW_PITCH, std::size_t)
CLEAT_QUERY(cl_mem, CL_IMAGE_SLICE_PITCH, std::size_t)
CLEAT_QUERY(cl_mem, CL_IMAGE_WIDTH, std::size_t)
CLEAT_QUERY(cl_mem, CL_IMAGE_HEIGHT, std::size_t)
CLEAT_QUERY(cl_mem, CL_IMAGE_DEPTH, std::size_t)
CLEAT_QUERY(cl_mem, CL_IMAGE_ARRAY_SIZE, std::size_t)
CLEAT_QUERY(cl_mem, CL_IMAGE_BUFFER, cl_mem)
CLEAT_QUERY(cl_mem, CL_IMAGE_NUM_MIP_LEVELS, cl_uint)
CLEAT_QUERY(cl_mem, CL_IMAGE_NUM_SAMPLES, cl_uint)

CLEAT_QUERY(cl_sampler, CL_SAMPLER_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_sampler, CL_SAMPLER_ADDRESSING_MODE, cl_uint)
CLEAT_QUERY(cl_sampler, CL_SAMPLER_FILTER_MODE, cl_uint)
CLEAT_QUERY(cl_sampler, CL_SAMPLER_CONTEXT, cl_context)
CLEAT_QUERY(cl_sampler, CL_SAMPLER_NORMALIZED_COORDS, bool)
CLEAT_QUERY(cl_sampler, 0x1158, std::vector<cl_ulong>) // CL_SAMPLER_PROPERTIES

CLEAT_QUERY(cl_program, CL_PROGRAM_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_program, CL_PROGRAM_NUM_DEVICES, cl_uint)
CLEAT_QUERY(cl_program, CL_PROGRAM_CONTEXT, cl_context)
CLEAT_QUERY(cl_program, CL_PROGRAM_DEVICES, std::vector<cl_device_id>)
CLEAT_QUERY(cl_program, CL_PROGRAM_SOURCE, std::string)
CLEAT_QUERY(cl_program, CL_PROGRAM_KERNEL_NAMES, std::string)
CLEAT_QUERY(cl_program, CL_PROGRAM_BINARY_SIZES, std::vector<std::size_t>)
CLEAT_QUERY(cl_program, CL_PROGRAM_NUM_KERNELS, std::size_t)
CLEAT_QUERY(cl_program, 0x1169, std::vector<unsigned char>) // CL_PROGRAM_IL

CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BUILD_STATUS, cl_build_status)
CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BUILD_OPTIONS, std::string)
CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BUILD_LOG, std::string)
CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BINARY_TYPE, cl_uint)
CLEAT_QUERY(OnDevice<cl_program>, 0x1185, std::size_t) // CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE

CLEAT_QUERY(cl_kernel, CL_KERNEL_FUNCTION_NAME, std::string)
CLEAT_QUERY(cl_kernel, CL_KERNEL_ATTRIBUTES, std::string)
CLEAT_QUERY(cl_kernel, CL_KERNEL_NUM_ARGS, cl_uint)
CLEAT_QUERY(cl_kernel, CL_KERNEL_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_kernel, CL_KERNEL_CONTEXT, cl_context)
CLEAT_QUERY(cl_kernel, CL_KERNEL_PROGRAM, cl_program)

CLEAT_QUERY(OnDevice<cl_kernel>, CL_KERNEL_WORK_GROUP_SIZE, std::size_t)
CLEAT_QUERY(OnDevice<cl_kernel>, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, std::size_t)
CLEAT_QUERY(OnDevice<cl_kernel>, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, std::vector<std::size_t>)
CLEAT_QUERY(OnDevice<cl_kernel>, CL_KERNEL_GLOBAL_WORK_SIZE, std::vector<std::size_t>)
CLEAT_QUERY(OnDevice<cl_kernel>, CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong)
CLEAT_QUERY(OnDevice<cl_kernel>, CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong)

CLEAT_QUERY(cl_event, CL_EVENT_COMMAND_QUEUE, cl_command_queue)
CLEAT_QUERY(cl_event, CL_EVENT_CONTEXT, cl_context)
CLEAT_QUERY(cl_event, CL_EVENT_COMMAND_TYPE, cl_uint)
CLEAT_QUERY(cl_event, CL_EVENT_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_event, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int)

CLEAT_QUERY(cl_event, CL_PROFILING_COMMAND_QUEUED, cl_ulong)
CLEAT_QUERY(cl_event, CL_PROFILING_COMMAND_SUBMIT, cl_ulong)
CLEAT_QUERY(cl_event, CL_PROFILING_COMMAND_START, cl_ulong)
CLEAT_QUERY(cl_event, CL_PROFILING_COMMAND_END, cl_ulong)
CLEAT_QUERY(cl_event, 0x1284, cl_ulong) // CL_PROFILING_COMMAND_COMPLETE

#ifdef CL_VERSION_3_0
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_EXTENSIONS_WITH_VERSION, std::vector<cl_name_version>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_EXTENSIONS_WITH_VERSION, std::vector<cl_name_version>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_ILS_WITH_VERSION, std::vector<cl_name_version>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, std::vector<cl_name_version>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_OPENCL_C_ALL_VERSIONS, std::vector<cl_name_version>)
CLEAT_QUERY(cl_device_id, CL_DEVICE_OPENCL_C_FEATURES, std::vector<cl_name_version>)
#endif

#undef CLEAT_QUERY

} // namespace cleat::inline CLEAT_ABI::detail
