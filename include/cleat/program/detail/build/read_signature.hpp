/// \file
/// Reads a kernel's signature from the driver.
#pragma once

#include <cleat/core/detail/query.hpp>
#include <cleat/program/signature.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the built-in type that a reported name means, such as "float4*", "atomic_uint*" or "unsigned int".
CLEAT_SETUP inline TypeInfo reported_type(std::string_view name) {
    if (name.ends_with('*'))
        name = trim(name.substr(0, name.size() - 1));
    if (name.starts_with("atomic_"))
        name.remove_prefix(7);
    if (name.starts_with("_Atomic(") && name.ends_with(')'))
        name = name.substr(8, name.size() - 9);
    if (name.starts_with("signed "))
        name.remove_prefix(7);
    return name.starts_with("unsigned ") ? parse_type(text({"u", name.substr(9)})) : parse_type(name);
}

CLEAT_SETUP inline Parameter read_parameter(OnParameter subject, const Device& device) {
    Parameter parameter;
    const cl_int code = read_info(subject, CL_KERNEL_ARG_TYPE_NAME, parameter.type_name);
    if (code == CL_KERNEL_ARG_INFO_NOT_AVAILABLE || (code == CL_SUCCESS && parameter.type_name.empty()))
        return {};
    check(code, "read a kernel's signature");
    if (parameter.type_name.starts_with("__opaque") && quirks_of(device).invents_types)
        return {};
    if (const cl_int named = read_info(subject, CL_KERNEL_ARG_NAME, parameter.name);
        named != CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
        check(named, "read a kernel's signature"); // SPIR-V may have types and no names
    parameter.type = reported_type(parameter.type_name);
    const auto space = query<cl_uint>(subject, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    const auto access = query<cl_uint>(subject, CL_KERNEL_ARG_ACCESS_QUALIFIER);
    const auto qualifiers = query<cl_bitfield>(subject, CL_KERNEL_ARG_TYPE_QUALIFIER);
    constexpr cl_bitfield pipe = 1 << 3;
    if ((qualifiers & pipe) != 0 || parameter.type_name == "queue_t") {
        parameter.type = {};
    } else if (access != CL_KERNEL_ARG_ACCESS_NONE && !parameter.type_name.ends_with('*') && parameter.type.size == 0) {
        parameter.kind = ParameterKind::image;
        parameter.access = access == CL_KERNEL_ARG_ACCESS_READ_ONLY    ? Access::read_only
                           : access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? Access::write_only
                                                                       : Access::read_write;
    } else if (parameter.type_name == "sampler_t") {
        parameter.kind = ParameterKind::sampler;
    } else if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) {
        parameter.kind = ParameterKind::value;
    } else {
        parameter.space = space == CL_KERNEL_ARG_ADDRESS_LOCAL      ? AddressSpace::local
                          : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? AddressSpace::constant
                                                                    : AddressSpace::global;
        parameter.kind = parameter.space == AddressSpace::local ? ParameterKind::local : ParameterKind::memory;
        if ((qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 || parameter.space == AddressSpace::constant)
            parameter.access = Access::read_only;
    }
    return parameter;
}

CLEAT_SETUP inline Signature read_signature(cl_kernel kernel, const Device& device) {
    Signature signature{.name = query<CL_KERNEL_FUNCTION_NAME>(kernel)};
    const cl_uint count = query<CL_KERNEL_NUM_ARGS>(kernel);
    for (cl_uint index = 0; index < count; ++index)
        signature.parameters.push_back(read_parameter({kernel, index}, device));
    return signature;
}

} // namespace cleat::inline CLEAT_ABI::detail
