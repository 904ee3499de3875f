/// \file
/// What a kernel argument's type says of it.
#pragma once

#include <cleat/program/signature.hpp>

namespace cleat::inline CLEAT_ABI {

/// What an argument is, as far as its C++ type says.
struct ArgumentType {
    ParameterKind kind = ParameterKind::unknown; ///< The parameters that it suits. `unknown` suits all.
    TypeInfo type{};                             ///< The value's or the elements' type. Size 0 suits any.
    std::string_view name{};                     ///< For messages, such as "Buffer"; empty for a plain value.
    std::string_view image_type{};               ///< For an image, such as "image2d_t".
};

} // namespace cleat::inline CLEAT_ABI
