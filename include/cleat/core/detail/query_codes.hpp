/// \file
/// The codes of the queries whose macros a user's headers may lack.
#pragma once

#include <cleat/core/config.hpp>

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
inline constexpr cl_uint device_device_enqueue_capabilities = 0x1070;
inline constexpr cl_uint device_pipe_support = 0x1071;
inline constexpr cl_uint device_latest_conformance_version_passed = 0x1072;
inline constexpr cl_uint queue_size = 0x1094;
inline constexpr cl_uint queue_device_default = 0x1095;
inline constexpr cl_uint queue_properties_array = 0x1098;
inline constexpr cl_uint mem_uses_svm_pointer = 0x1109;
inline constexpr cl_uint mem_properties = 0x110A;
inline constexpr cl_uint sampler_properties = 0x1158;
inline constexpr cl_uint program_il = 0x1169;
inline constexpr cl_uint program_build_global_variable_total_size = 0x1185;
inline constexpr cl_uint profiling_command_complete = 0x1284;
inline constexpr cl_uint kernel_max_sub_group_size_for_ndrange = 0x2033;
inline constexpr cl_uint kernel_sub_group_count_for_ndrange = 0x2034;
} // namespace later

/// Queries that extensions define.
namespace vendor_query {
inline constexpr cl_uint current_device_for_gl_context_khr = 0x2006;
inline constexpr cl_uint uuid_khr = 0x106A;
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

} // namespace cleat::inline CLEAT_ABI::detail
