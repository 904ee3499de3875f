/// \file
/// Describes the C++ type of a kernel argument.
#pragma once

#include <cleat/program/signature.hpp>

namespace cleat::inline CLEAT_ABI {

/// What the C++ type of a kernel argument says about the argument. A launch compares this with the kernel's parameter.
struct ArgumentType {
    ParameterKind kind = ParameterKind::unknown; ///< The kind of parameter required; `unknown` suits all.
    TypeInfo type{};                             ///< The type of the value or its elements; size 0 suits all.
    std::string_view name{};                     ///< The name in messages, such as "Buffer"; empty for a value.
    std::string_view image_type{};               ///< An image's type in OpenCL C, such as "image2d_t".
};

} // namespace cleat::inline CLEAT_ABI
