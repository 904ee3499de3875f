/// \file
/// Compares arguments with a `TypedKernel`'s declared types.
#pragma once

#include <cleat/program/detail/launch/launcher.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A scalar argument that has yet to be converted for a parameter that the user declared as `T`.
template <class T>
struct Converted {
    Number number;
};

/// Whether a `Given` may stand where a `TypedKernel` declares `Declared`.
template <class Given, class Declared>
constexpr bool suits() {
    if constexpr (!check_argument_types<Given>()) {
        return true; // `check_argument_types` has already reported the error
    } else {
        constexpr ArgumentType given = KernelArgument<Given>::type;
        constexpr ArgumentType declared = KernelArgument<Declared>::type;
        if (std::is_null_pointer_v<Given>)
            return declared.kind == ParameterKind::memory || declared.kind == ParameterKind::local;
        if (declared.kind == ParameterKind::value && declared.type.scalar == Scalar::none)
            return std::is_same_v<Referent<Given>, Declared>;
        return (given.type.scalar != Scalar::none || declared.type.scalar == Scalar::none) &&
               match(given, declared.kind, declared.type, declared.image_type) == Mismatch::none;
    }
}

template <class Declared, class Given>
decltype(auto) adapt(const Given& value) {
    if constexpr (ScalarData<Declared> && ScalarData<Referent<Given>> && !std::is_same_v<Declared, Referent<Given>>)
        return Converted<Declared>{Number::of<Referent<Given>>(value)};
    else
        return value;
}

/// Throws unless the kernel's parameters match the declared types.
void check_declared(const KernelState& kernel, std::initializer_list<ArgumentType> declared);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/declared_types.ipp>
#endif
