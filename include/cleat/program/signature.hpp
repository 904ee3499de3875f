/// \file
/// A kernel's parameters, as plain data.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/memory/access.hpp>

#include <vector>

namespace cleat::inline CLEAT_ABI {

/// What a parameter takes.
enum class ParameterKind : unsigned char {
    unknown, ///< Nothing is known, so any argument is passed as given.
    value,   ///< A scalar, a vector or a struct.
    memory,  ///< A pointer to global or constant memory.
    local,   ///< A pointer to local memory.
    image,
    sampler,
};

/// Where a parameter, or what it points to, lives.
enum class AddressSpace : unsigned char { none, global, constant, local };

/// One parameter of a kernel.
struct Parameter {
    std::string name{};                          ///< Such as "x".
    std::string type_name{};                     ///< As the driver reports it, such as "real*" or "image2d_t".
    ParameterKind kind = ParameterKind::unknown; ///< What it takes.
    AddressSpace space = AddressSpace::none;     ///< For a pointer, where it points.
    Access access = Access::read_write; ///< `read_only` for `const` and `constant` pointers; an image's qualifier.
    TypeInfo type{}; ///< The value's or the pointee's type, with typedefs resolved. Size 0 for `void` or the unknown.
};

/// A kernel's name and parameters.
struct Signature {
    std::string name{};                  ///< The kernel's name.
    std::vector<Parameter> parameters{}; ///< One for each, even where only their number is known.
};

/// The parameter's declaration, such as "global const float* x"; empty when nothing is known of it.
std::string to_string(const Parameter& parameter);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/signature.ipp>
#endif
