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
    image,   ///< An image.
    sampler, ///< A sampler.
};

/// Where a parameter, or what it points to, lives.
enum class AddressSpace : unsigned char { none, global, constant, local };

/// One parameter of a kernel.
struct Parameter {
    std::string name{};                          ///< The parameter's name, such as "x".
    std::string type_name{};                     ///< The driver's name for the type, such as "real*" or "image2d_t".
    ParameterKind kind = ParameterKind::unknown; ///< The kind of argument that the parameter takes.
    AddressSpace space = AddressSpace::none;     ///< For a pointer, the address space that it points into.
    Access access = Access::read_write; ///< `read_only` for a `const` or `constant` pointer, or an image's qualifier.
    TypeInfo type{}; ///< The value's or pointee's type, with typedefs resolved. Its size is 0 if void or unknown.
};

/// A kernel's name and parameters.
struct Signature {
    std::string name{};                  ///< The kernel's name.
    std::vector<Parameter> parameters{}; ///< All parameters, even if only their number is known.
};

/// Returns a kernel parameter's declaration, such as "global const float* x", or an empty string if nothing is known of
/// it.
std::string to_string(const Parameter& parameter);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/signature.ipp>
#endif
