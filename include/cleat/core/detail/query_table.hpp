/// \file
/// The codes of the queries whose macros a user's headers may lack, and which object answers each query with what type.
#pragma once

#include <cleat/core/config.hpp>

#include <array>
#include <string>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// Queries from after OpenCL 1.2, which `CL_TARGET_OPENCL_VERSION` may hide. Each is named after its macro.
namespace later {
inline constexpr cl_uint platform_host_timer_resolution = 0x0905;
inline constexpr cl_uint platform_numeric_version = 0x0906;
inline constexpr cl_uint device_half_fp_config = 0x1033;
inline constexpr cl_uint device_image_pitch_alignment = 0x104A;
inline constexpr cl_uint device_image_base_address_alignment = 0x104B;
inline constexpr cl_uint device_max_read_write_image_args = 0x104C;
inline constexpr cl_uint device_max_global_variable_size = 0x104D;
inline constexpr cl_uint device_queue_on_device_properties = 0x104E;
inline constexpr cl_uint device_queue_on_device_preferred_size = 0x104F;
inline constexpr cl_uint device_queue_on_device_max_size = 0x1050;
inline constexpr cl_uint device_max_on_device_queues = 0x1051;
inline constexpr cl_uint device_max_on_device_events = 0x1052;
inline constexpr cl_uint device_svm_capabilities = 0x1053;
inline constexpr cl_uint device_global_variable_preferred_total_size = 0x1054;
inline constexpr cl_uint device_max_pipe_args = 0x1055;
inline constexpr cl_uint device_pipe_max_active_reservations = 0x1056;
inline constexpr cl_uint device_pipe_max_packet_size = 0x1057;
inline constexpr cl_uint device_preferred_platform_atomic_alignment = 0x1058;
inline constexpr cl_uint device_preferred_global_atomic_alignment = 0x1059;
inline constexpr cl_uint device_preferred_local_atomic_alignment = 0x105A;
inline constexpr cl_uint device_il_version = 0x105B;
inline constexpr cl_uint device_max_num_sub_groups = 0x105C;
inline constexpr cl_uint device_sub_group_independent_forward_progress = 0x105D;
inline constexpr cl_uint device_numeric_version = 0x105E;
inline constexpr cl_uint device_atomic_memory_capabilities = 0x1063;
inline constexpr cl_uint device_atomic_fence_capabilities = 0x1064;
inline constexpr cl_uint device_non_uniform_work_group_support = 0x1065;
inline constexpr cl_uint device_opencl_c_all_versions = 0x1066;
inline constexpr cl_uint device_preferred_work_group_size_multiple = 0x1067;
inline constexpr cl_uint device_work_group_collective_functions_support = 0x1068;
inline constexpr cl_uint device_generic_address_space_support = 0x1069;
inline constexpr cl_uint device_uuid = 0x106A;
inline constexpr cl_uint driver_uuid = 0x106B;
inline constexpr cl_uint device_luid_valid = 0x106C;
inline constexpr cl_uint device_luid = 0x106D;
inline constexpr cl_uint device_node_mask = 0x106E;
inline constexpr cl_uint device_device_enqueue_capabilities = 0x1070;
inline constexpr cl_uint device_pipe_support = 0x1071;
inline constexpr cl_uint device_latest_conformance_version_passed = 0x1072;
inline constexpr cl_uint device_integer_dot_product_capabilities = 0x1073;
inline constexpr cl_uint device_integer_dot_product_acceleration_properties_8bit = 0x1074;
inline constexpr cl_uint device_integer_dot_product_acceleration_properties_4x8bit_packed = 0x1075;
inline constexpr cl_uint queue_size = 0x1094;
inline constexpr cl_uint queue_device_default = 0x1095;
inline constexpr cl_uint queue_properties_array = 0x1098;
inline constexpr cl_uint mem_uses_svm_pointer = 0x1109;
inline constexpr cl_uint mem_properties = 0x110A;
inline constexpr cl_uint sampler_properties = 0x1158;
inline constexpr cl_uint program_il = 0x1169;
inline constexpr cl_uint program_scope_global_ctors_present = 0x116A;
inline constexpr cl_uint program_scope_global_dtors_present = 0x116B;
inline constexpr cl_uint program_build_global_variable_total_size = 0x1185;
inline constexpr cl_uint profiling_command_complete = 0x1284;
inline constexpr cl_uint device_spirv_extended_instruction_sets = 0x12B9;
inline constexpr cl_uint device_spirv_extensions = 0x12BA;
inline constexpr cl_uint device_spirv_capabilities = 0x12BB;
inline constexpr cl_uint kernel_max_sub_group_size_for_ndrange = 0x2033;
inline constexpr cl_uint kernel_sub_group_count_for_ndrange = 0x2034;
} // namespace later

/// Queries that extensions define.
namespace vendor_query {
inline constexpr cl_uint current_device_for_gl_context_khr = 0x2006;
inline constexpr cl_uint pci_bus_info_khr = 0x410F;
inline constexpr cl_uint capability_major_nv = 0x4000;
inline constexpr cl_uint capability_minor_nv = 0x4001;
inline constexpr cl_uint pci_bus_nv = 0x4008;
inline constexpr cl_uint pci_slot_nv = 0x4009;
inline constexpr cl_uint pci_domain_nv = 0x400A;
inline constexpr cl_uint topology_amd = 0x4037;
inline constexpr cl_uint board_name_amd = 0x4038;
inline constexpr cl_uint simds_per_unit_amd = 0x4040;
inline constexpr cl_uint simd_width_amd = 0x4041;
inline constexpr cl_uint instruction_width_amd = 0x4042;
inline constexpr cl_uint gfx_major_amd = 0x404A;
inline constexpr cl_uint gfx_minor_amd = 0x404B;
inline constexpr cl_uint ip_version_intel = 0x4250;
} // namespace vendor_query

/// The subject of a query that is answered per device.
template <class Raw>
struct OnDevice {
    Raw raw;
    cl_device_id device;
};

using Uuid = std::array<cl_uchar, 16>;
using Luid = std::array<cl_uchar, 8>;
/// The members of `cl_device_integer_dot_product_acceleration_properties`, which headers before 3.1 lack.
using DotProductAcceleration = std::array<cl_bool, 6>;

template <class Subject, cl_uint Name>
struct QueryType {};

template <cl_uint Name, cl_uint... Listed>
inline constexpr bool is_one_of = ((Name == Listed) || ...);

// Lists the queries that a `Subject` answers with a `Result`.
#define CLEAT_QUERIES(Subject, Result, ...)                                                                            \
    template <cl_uint Name>                                                                                            \
    requires is_one_of<Name, __VA_ARGS__>                                                                              \
    struct QueryType<Subject, Name> {                                                                                  \
        using type = Result;                                                                                           \
    };

CLEAT_QUERIES(cl_platform_id, std::string, CL_PLATFORM_PROFILE, CL_PLATFORM_VERSION, CL_PLATFORM_NAME,
              CL_PLATFORM_VENDOR, CL_PLATFORM_EXTENSIONS)
CLEAT_QUERIES(cl_platform_id, cl_ulong, later::platform_host_timer_resolution)
CLEAT_QUERIES(cl_platform_id, cl_uint, later::platform_numeric_version)

CLEAT_QUERIES(cl_device_id, std::string, CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DEVICE_PROFILE, CL_DEVICE_VERSION,
              CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_EXTENSIONS, CL_DEVICE_BUILT_IN_KERNELS, CL_DRIVER_VERSION,
              later::device_il_version, later::device_latest_conformance_version_passed)
CLEAT_QUERIES(cl_device_id, cl_bitfield, CL_DEVICE_TYPE, CL_DEVICE_SINGLE_FP_CONFIG, CL_DEVICE_DOUBLE_FP_CONFIG,
              CL_DEVICE_EXECUTION_CAPABILITIES, CL_DEVICE_QUEUE_PROPERTIES, CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
              later::device_half_fp_config, later::device_queue_on_device_properties, later::device_svm_capabilities,
              later::device_atomic_memory_capabilities, later::device_atomic_fence_capabilities,
              later::device_device_enqueue_capabilities, later::device_integer_dot_product_capabilities)
CLEAT_QUERIES(cl_device_id, cl_uint, CL_DEVICE_VENDOR_ID, CL_DEVICE_MAX_COMPUTE_UNITS,
              CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
              CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT,
              CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
              CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
              CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
              CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG,
              CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE,
              CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, CL_DEVICE_MAX_CLOCK_FREQUENCY, CL_DEVICE_ADDRESS_BITS,
              CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_DEVICE_MAX_WRITE_IMAGE_ARGS, CL_DEVICE_MAX_SAMPLERS,
              CL_DEVICE_MEM_BASE_ADDR_ALIGN, CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, CL_DEVICE_GLOBAL_MEM_CACHE_TYPE,
              CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, CL_DEVICE_MAX_CONSTANT_ARGS, CL_DEVICE_LOCAL_MEM_TYPE,
              CL_DEVICE_PARTITION_MAX_SUB_DEVICES, CL_DEVICE_REFERENCE_COUNT, later::device_image_pitch_alignment,
              later::device_image_base_address_alignment, later::device_max_read_write_image_args,
              later::device_queue_on_device_preferred_size, later::device_queue_on_device_max_size,
              later::device_max_on_device_queues, later::device_max_on_device_events, later::device_max_pipe_args,
              later::device_pipe_max_active_reservations, later::device_pipe_max_packet_size,
              later::device_preferred_platform_atomic_alignment, later::device_preferred_global_atomic_alignment,
              later::device_preferred_local_atomic_alignment, later::device_max_num_sub_groups,
              later::device_numeric_version, later::device_node_mask)
CLEAT_QUERIES(cl_device_id, std::size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE, CL_DEVICE_IMAGE2D_MAX_WIDTH,
              CL_DEVICE_IMAGE2D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
              CL_DEVICE_IMAGE3D_MAX_DEPTH, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE,
              CL_DEVICE_MAX_PARAMETER_SIZE, CL_DEVICE_PROFILING_TIMER_RESOLUTION, CL_DEVICE_PRINTF_BUFFER_SIZE,
              later::device_max_global_variable_size, later::device_global_variable_preferred_total_size,
              later::device_preferred_work_group_size_multiple)
CLEAT_QUERIES(cl_device_id, cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE,
              CL_DEVICE_GLOBAL_MEM_SIZE, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_LOCAL_MEM_SIZE)
CLEAT_QUERIES(cl_device_id, bool, CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_ERROR_CORRECTION_SUPPORT,
              CL_DEVICE_HOST_UNIFIED_MEMORY, CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE,
              CL_DEVICE_LINKER_AVAILABLE, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC,
              later::device_sub_group_independent_forward_progress, later::device_non_uniform_work_group_support,
              later::device_work_group_collective_functions_support, later::device_generic_address_space_support,
              later::device_pipe_support, later::device_luid_valid)
CLEAT_QUERIES(cl_device_id, std::vector<std::size_t>, CL_DEVICE_MAX_WORK_ITEM_SIZES)
CLEAT_QUERIES(cl_device_id, std::vector<cl_device_partition_property>, CL_DEVICE_PARTITION_PROPERTIES,
              CL_DEVICE_PARTITION_TYPE)
CLEAT_QUERIES(cl_device_id, cl_platform_id, CL_DEVICE_PLATFORM)
CLEAT_QUERIES(cl_device_id, cl_device_id, CL_DEVICE_PARENT_DEVICE)
CLEAT_QUERIES(cl_device_id, Uuid, later::device_uuid, later::driver_uuid)
CLEAT_QUERIES(cl_device_id, Luid, later::device_luid)
CLEAT_QUERIES(cl_device_id, DotProductAcceleration, later::device_integer_dot_product_acceleration_properties_8bit,
              later::device_integer_dot_product_acceleration_properties_4x8bit_packed)
CLEAT_QUERIES(cl_device_id, std::vector<const char*>, later::device_spirv_extended_instruction_sets,
              later::device_spirv_extensions)
CLEAT_QUERIES(cl_device_id, std::vector<cl_uint>, later::device_spirv_capabilities)

CLEAT_QUERIES(cl_context, cl_uint, CL_CONTEXT_REFERENCE_COUNT, CL_CONTEXT_NUM_DEVICES)
CLEAT_QUERIES(cl_context, std::vector<cl_device_id>, CL_CONTEXT_DEVICES)
CLEAT_QUERIES(cl_context, std::vector<cl_context_properties>, CL_CONTEXT_PROPERTIES)

CLEAT_QUERIES(cl_command_queue, cl_context, CL_QUEUE_CONTEXT)
CLEAT_QUERIES(cl_command_queue, cl_device_id, CL_QUEUE_DEVICE)
CLEAT_QUERIES(cl_command_queue, cl_uint, CL_QUEUE_REFERENCE_COUNT, later::queue_size)
CLEAT_QUERIES(cl_command_queue, cl_bitfield, CL_QUEUE_PROPERTIES)
CLEAT_QUERIES(cl_command_queue, cl_command_queue, later::queue_device_default)
CLEAT_QUERIES(cl_command_queue, std::vector<cl_ulong>, later::queue_properties_array)

CLEAT_QUERIES(cl_mem, cl_uint, CL_MEM_TYPE, CL_MEM_MAP_COUNT, CL_MEM_REFERENCE_COUNT, CL_IMAGE_NUM_MIP_LEVELS,
              CL_IMAGE_NUM_SAMPLES)
CLEAT_QUERIES(cl_mem, cl_bitfield, CL_MEM_FLAGS)
CLEAT_QUERIES(cl_mem, std::size_t, CL_MEM_SIZE, CL_MEM_OFFSET, CL_IMAGE_ELEMENT_SIZE, CL_IMAGE_ROW_PITCH,
              CL_IMAGE_SLICE_PITCH, CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH, CL_IMAGE_ARRAY_SIZE)
CLEAT_QUERIES(cl_mem, void*, CL_MEM_HOST_PTR)
CLEAT_QUERIES(cl_mem, cl_context, CL_MEM_CONTEXT)
CLEAT_QUERIES(cl_mem, cl_mem, CL_MEM_ASSOCIATED_MEMOBJECT, CL_IMAGE_BUFFER)
CLEAT_QUERIES(cl_mem, bool, later::mem_uses_svm_pointer)
CLEAT_QUERIES(cl_mem, std::vector<cl_ulong>, later::mem_properties)
CLEAT_QUERIES(cl_mem, cl_image_format, CL_IMAGE_FORMAT)

CLEAT_QUERIES(cl_sampler, cl_uint, CL_SAMPLER_REFERENCE_COUNT, CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE)
CLEAT_QUERIES(cl_sampler, cl_context, CL_SAMPLER_CONTEXT)
CLEAT_QUERIES(cl_sampler, bool, CL_SAMPLER_NORMALIZED_COORDS)
CLEAT_QUERIES(cl_sampler, std::vector<cl_ulong>, later::sampler_properties)

CLEAT_QUERIES(cl_program, cl_uint, CL_PROGRAM_REFERENCE_COUNT, CL_PROGRAM_NUM_DEVICES)
CLEAT_QUERIES(cl_program, cl_context, CL_PROGRAM_CONTEXT)
CLEAT_QUERIES(cl_program, std::vector<cl_device_id>, CL_PROGRAM_DEVICES)
CLEAT_QUERIES(cl_program, std::string, CL_PROGRAM_SOURCE, CL_PROGRAM_KERNEL_NAMES)
CLEAT_QUERIES(cl_program, std::vector<std::size_t>, CL_PROGRAM_BINARY_SIZES)
CLEAT_QUERIES(cl_program, std::size_t, CL_PROGRAM_NUM_KERNELS)
CLEAT_QUERIES(cl_program, std::vector<unsigned char>, later::program_il)
CLEAT_QUERIES(cl_program, bool, later::program_scope_global_ctors_present, later::program_scope_global_dtors_present)

CLEAT_QUERIES(OnDevice<cl_program>, cl_build_status, CL_PROGRAM_BUILD_STATUS)
CLEAT_QUERIES(OnDevice<cl_program>, std::string, CL_PROGRAM_BUILD_OPTIONS, CL_PROGRAM_BUILD_LOG)
CLEAT_QUERIES(OnDevice<cl_program>, cl_uint, CL_PROGRAM_BINARY_TYPE)
CLEAT_QUERIES(OnDevice<cl_program>, std::size_t, later::program_build_global_variable_total_size)

CLEAT_QUERIES(cl_kernel, std::string, CL_KERNEL_FUNCTION_NAME, CL_KERNEL_ATTRIBUTES)
CLEAT_QUERIES(cl_kernel, cl_uint, CL_KERNEL_NUM_ARGS, CL_KERNEL_REFERENCE_COUNT)
CLEAT_QUERIES(cl_kernel, cl_context, CL_KERNEL_CONTEXT)
CLEAT_QUERIES(cl_kernel, cl_program, CL_KERNEL_PROGRAM)

CLEAT_QUERIES(OnDevice<cl_kernel>, std::size_t, CL_KERNEL_WORK_GROUP_SIZE, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
CLEAT_QUERIES(OnDevice<cl_kernel>, std::vector<std::size_t>, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
              CL_KERNEL_GLOBAL_WORK_SIZE)
CLEAT_QUERIES(OnDevice<cl_kernel>, cl_ulong, CL_KERNEL_LOCAL_MEM_SIZE, CL_KERNEL_PRIVATE_MEM_SIZE)

CLEAT_QUERIES(cl_event, cl_command_queue, CL_EVENT_COMMAND_QUEUE)
CLEAT_QUERIES(cl_event, cl_context, CL_EVENT_CONTEXT)
CLEAT_QUERIES(cl_event, cl_uint, CL_EVENT_COMMAND_TYPE, CL_EVENT_REFERENCE_COUNT)
CLEAT_QUERIES(cl_event, cl_int, CL_EVENT_COMMAND_EXECUTION_STATUS)
CLEAT_QUERIES(cl_event, cl_ulong, CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_SUBMIT, CL_PROFILING_COMMAND_START,
              CL_PROFILING_COMMAND_END, later::profiling_command_complete)

#ifdef CL_VERSION_3_0
CLEAT_QUERIES(cl_platform_id, std::vector<cl_name_version>, CL_PLATFORM_EXTENSIONS_WITH_VERSION)
CLEAT_QUERIES(cl_device_id, std::vector<cl_name_version>, CL_DEVICE_EXTENSIONS_WITH_VERSION, CL_DEVICE_ILS_WITH_VERSION,
              CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, CL_DEVICE_OPENCL_C_ALL_VERSIONS, CL_DEVICE_OPENCL_C_FEATURES)
#endif

#undef CLEAT_QUERIES

} // namespace cleat::inline CLEAT_ABI::detail
