#pragma once

#include <cleat/select/read_facts.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

CLEAT_SETUP inline std::string pci_text(unsigned domain, unsigned bus, unsigned slot, unsigned function) {
    return text({hex(domain, 4), ":", hex(bus, 2), ":", hex(slot, 2), ".", hex(function)});
}

CLEAT_SETUP inline void read_vendor_facts(cl_device_id device, DeviceFacts& facts) {
    using namespace vendor_query;
    const auto number = [device](cl_uint name) { return query_or<cl_uint>(device, name); };
    const auto version = [&](cl_uint major_name, cl_uint minor_name) {
        return Version{static_cast<int>(number(major_name)), static_cast<int>(number(minor_name))};
    };
    const auto read = [device](cl_uint name, auto& value) { return read_info(device, name, value) == CL_SUCCESS; };
    if (has_word(facts.extensions, "cl_nv_device_attribute_query")) {
        facts.compute_capability = version(capability_major_nv, capability_minor_nv);
        if (cl_uint bus = 0, slot = 0; read(pci_bus_nv, bus) && read(pci_slot_nv, slot))
            facts.pci_address = pci_text(number(pci_domain_nv), bus, slot >> 3U, slot & 7U);
    }
    if (has_word(facts.extensions, "cl_amd_device_attribute_query")) {
        facts.board_name = query_or<std::string>(device, board_name_amd);
        facts.gfx_ip = version(gfx_major_amd, gfx_minor_amd);
        facts.simd_lanes = number(simds_per_unit_amd) * number(simd_width_amd) * number(instruction_width_amd);
        struct Topology {
            cl_uint kind;
            cl_uchar unused[17], bus, slot, function;
        };
        constexpr cl_uint pci_express = 1;
        if (Topology at{}; read(topology_amd, at) && at.kind == pci_express)
            facts.pci_address = pci_text(0, at.bus, at.slot, at.function);
    }
    if (has_word(facts.extensions, "cl_intel_device_attribute_query")) {
        // The fields have 10, 8 and 14 bits. Early drivers pack them differently, which gives generation 0, "unknown".
        const cl_uint packed = number(ip_version_intel);
        facts.intel_ip = {static_cast<int>(packed >> 22U), static_cast<int>(packed >> 14U & 0xFFU)};
    }
    if (cl_uint at[4]{}; has_word(facts.extensions, "cl_khr_pci_bus_info") && read(pci_bus_info_khr, at))
        facts.pci_address = pci_text(at[0], at[1], at[2], at[3]);
    const bool has_uuid = facts.version >= Version{3, 1} || has_word(facts.extensions, "cl_khr_device_uuid");
    if (cl_uchar uuid[16]{}; has_uuid && read(later::device_uuid, uuid))
        for (const unsigned byte : uuid)
            facts.uuid += hex(byte, 2);

    // A driver reports zeros when it does not know the UUID or the address.
    if (facts.uuid.find_first_not_of('0') == std::string::npos)
        facts.uuid.clear();
    if (facts.pci_address == "0000:00:00.0")
        facts.pci_address.clear();
}

CLEAT_SETUP inline std::vector<Version> c_versions_or_none(const Device& device) {
    try {
        return device.c_versions();
    } catch (const Error&) {
        return {};
    }
}

} // namespace detail

CLEAT_INLINE DeviceFacts device_facts(const Device& device) {
    using detail::query_or;
    cl_device_id raw = device.native();
    DeviceFacts facts;
    facts.name = query_or<std::string>(raw, CL_DEVICE_NAME);
    facts.vendor = query_or<std::string>(raw, CL_DEVICE_VENDOR);
    facts.version_text = query_or<std::string>(raw, CL_DEVICE_VERSION);
    facts.extensions = query_or<std::string>(raw, CL_DEVICE_EXTENSIONS);
    facts.vendor_id = query_or<cl_uint>(raw, CL_DEVICE_VENDOR_ID);
    facts.type = static_cast<DeviceType>(query_or<cl_ulong>(raw, CL_DEVICE_TYPE)) & DeviceType::all;
    facts.version = Version::parse(facts.version_text);
    facts.c_version = Version::parse(query_or<std::string>(raw, CL_DEVICE_OPENCL_C_VERSION));
    facts.c_versions = detail::c_versions_or_none(device);
    facts.compute_units = query_or<cl_uint>(raw, CL_DEVICE_MAX_COMPUTE_UNITS);
    facts.clock_mhz = query_or<cl_uint>(raw, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    facts.memory = query_or<cl_ulong>(raw, CL_DEVICE_GLOBAL_MEM_SIZE);
    if (bool unified = false; detail::read_info(raw, CL_DEVICE_HOST_UNIFIED_MEMORY, unified) == CL_SUCCESS)
        facts.shares_host_memory = unified;
    facts.available = query_or(raw, CL_DEVICE_AVAILABLE, true);
    facts.compiler = query_or(raw, CL_DEVICE_COMPILER_AVAILABLE, true);
    facts.images = query_or<bool>(raw, CL_DEVICE_IMAGE_SUPPORT);
    facts.fp64 =
        query_or<cl_ulong>(raw, CL_DEVICE_DOUBLE_FP_CONFIG) != 0 || detail::has_word(facts.extensions, "cl_khr_fp64");
    facts.fma = (query_or<cl_ulong>(raw, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_FMA) != 0;
    facts.float_vector_width = query_or<cl_uint>(raw, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    facts.int_vector_width = query_or<cl_uint>(raw, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT);
    facts.sub_device = query_or<cl_device_id>(raw, CL_DEVICE_PARENT_DEVICE) != nullptr;
    if (cl_platform_id platform = query_or<cl_platform_id>(raw, CL_DEVICE_PLATFORM)) {
        facts.platform = query_or<std::string>(platform, CL_PLATFORM_NAME);
        const auto version = Version::parse(query_or<std::string>(platform, CL_PLATFORM_VERSION));
        if (version != Version{} && version < facts.version)
            facts.version = version;
    }
    detail::read_vendor_facts(raw, facts);
    return facts;
}

} // namespace cleat::inline CLEAT_ABI
