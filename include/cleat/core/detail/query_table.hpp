/// \file
/// Which object answers each query, and with what type.
#pragma once

#include <cleat/core/detail/query_codes.hpp>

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

CLEAT_QUERY(cl_platform_id, CL_PLATFORM_PROFILE, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_VERSION, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_NAME, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_VENDOR, std::string)
CLEAT_QUERY(cl_platform_id, CL_PLATFORM_EXTENSIONS, std::string)
CLEAT_QUERY(cl_platform_id, later::platform_host_timer_resolution, cl_ulong)
CLEAT_QUERY(cl_platform_id, later::platform_numeric_version, cl_uint)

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

CLEAT_QUERY(cl_device_id, later::device_half_fp_config, cl_bitfield)
CLEAT_QUERY(cl_device_id, later::device_queue_on_device_properties, cl_bitfield)
CLEAT_QUERY(cl_device_id, later::device_svm_capabilities, cl_bitfield)
CLEAT_QUERY(cl_device_id, later::device_atomic_memory_capabilities, cl_bitfield)
CLEAT_QUERY(cl_device_id, later::device_atomic_fence_capabilities, cl_bitfield)
CLEAT_QUERY(cl_device_id, later::device_device_enqueue_capabilities, cl_bitfield)
CLEAT_QUERY(cl_device_id, later::device_image_pitch_alignment, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_image_base_address_alignment, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_max_read_write_image_args, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_queue_on_device_preferred_size, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_queue_on_device_max_size, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_max_on_device_queues, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_max_on_device_events, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_max_pipe_args, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_pipe_max_active_reservations, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_pipe_max_packet_size, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_preferred_platform_atomic_alignment, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_preferred_global_atomic_alignment, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_preferred_local_atomic_alignment, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_max_num_sub_groups, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_numeric_version, cl_uint)
CLEAT_QUERY(cl_device_id, later::device_max_global_variable_size, std::size_t)
CLEAT_QUERY(cl_device_id, later::device_global_variable_preferred_total_size, std::size_t)
CLEAT_QUERY(cl_device_id, later::device_preferred_work_group_size_multiple, std::size_t)
CLEAT_QUERY(cl_device_id, later::device_il_version, std::string)
CLEAT_QUERY(cl_device_id, later::device_latest_conformance_version_passed, std::string)
CLEAT_QUERY(cl_device_id, later::device_sub_group_independent_forward_progress, bool)
CLEAT_QUERY(cl_device_id, later::device_non_uniform_work_group_support, bool)
CLEAT_QUERY(cl_device_id, later::device_work_group_collective_functions_support, bool)
CLEAT_QUERY(cl_device_id, later::device_generic_address_space_support, bool)
CLEAT_QUERY(cl_device_id, later::device_pipe_support, bool)

CLEAT_QUERY(cl_context, CL_CONTEXT_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_context, CL_CONTEXT_NUM_DEVICES, cl_uint)
CLEAT_QUERY(cl_context, CL_CONTEXT_DEVICES, std::vector<cl_device_id>)
CLEAT_QUERY(cl_context, CL_CONTEXT_PROPERTIES, std::vector<cl_context_properties>)

CLEAT_QUERY(cl_command_queue, CL_QUEUE_CONTEXT, cl_context)
CLEAT_QUERY(cl_command_queue, CL_QUEUE_DEVICE, cl_device_id)
CLEAT_QUERY(cl_command_queue, CL_QUEUE_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_command_queue, later::queue_size, cl_uint)
CLEAT_QUERY(cl_command_queue, CL_QUEUE_PROPERTIES, cl_bitfield)
CLEAT_QUERY(cl_command_queue, later::queue_device_default, cl_command_queue)
CLEAT_QUERY(cl_command_queue, later::queue_properties_array, std::vector<cl_ulong>)

CLEAT_QUERY(cl_mem, CL_MEM_TYPE, cl_uint)
CLEAT_QUERY(cl_mem, CL_MEM_MAP_COUNT, cl_uint)
CLEAT_QUERY(cl_mem, CL_MEM_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_mem, CL_MEM_FLAGS, cl_bitfield)
CLEAT_QUERY(cl_mem, CL_MEM_SIZE, std::size_t)
CLEAT_QUERY(cl_mem, CL_MEM_OFFSET, std::size_t)
CLEAT_QUERY(cl_mem, CL_MEM_HOST_PTR, void*)
CLEAT_QUERY(cl_mem, CL_MEM_CONTEXT, cl_context)
CLEAT_QUERY(cl_mem, CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem)
CLEAT_QUERY(cl_mem, later::mem_uses_svm_pointer, bool)
CLEAT_QUERY(cl_mem, later::mem_properties, std::vector<cl_ulong>)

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
CLEAT_QUERY(cl_sampler, later::sampler_properties, std::vector<cl_ulong>)

CLEAT_QUERY(cl_program, CL_PROGRAM_REFERENCE_COUNT, cl_uint)
CLEAT_QUERY(cl_program, CL_PROGRAM_NUM_DEVICES, cl_uint)
CLEAT_QUERY(cl_program, CL_PROGRAM_CONTEXT, cl_context)
CLEAT_QUERY(cl_program, CL_PROGRAM_DEVICES, std::vector<cl_device_id>)
CLEAT_QUERY(cl_program, CL_PROGRAM_SOURCE, std::string)
CLEAT_QUERY(cl_program, CL_PROGRAM_KERNEL_NAMES, std::string)
CLEAT_QUERY(cl_program, CL_PROGRAM_BINARY_SIZES, std::vector<std::size_t>)
CLEAT_QUERY(cl_program, CL_PROGRAM_NUM_KERNELS, std::size_t)
CLEAT_QUERY(cl_program, later::program_il, std::vector<unsigned char>)

CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BUILD_STATUS, cl_build_status)
CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BUILD_OPTIONS, std::string)
CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BUILD_LOG, std::string)
CLEAT_QUERY(OnDevice<cl_program>, CL_PROGRAM_BINARY_TYPE, cl_uint)
CLEAT_QUERY(OnDevice<cl_program>, later::program_build_global_variable_total_size, std::size_t)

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
CLEAT_QUERY(cl_event, later::profiling_command_complete, cl_ulong)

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
