#pragma once

#include <cleat/program/detail/launch/declared_types.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void check_declared(const KernelState& kernel, std::initializer_list<ArgumentType> declared) {
    if (declared.size() != kernel.signature.parameters.size())
        fail_count(kernel, declared.size());
    std::size_t index = 0;
    for (const ArgumentType& type : declared) {
        const Parameter& parameter = kernel.signature.parameters[index];
        // A declared scalar type must be exactly the parameter's type, although an argument of another type would
        // convert.
        const bool scalars = type.kind == ParameterKind::value && type.type.lanes == 1 && parameter.type.lanes == 1;
        if (match(type, parameter) != Mismatch::none || (scalars && !same_type(type.type, parameter.type)))
            fail_argument(kernel.signature, index, CL_INVALID_ARG_VALUE, explain_mismatch(type, parameter));
        ++index;
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
