/// \file
/// How algorithms combine two values.
#pragma once

#include <cleat/core/detail/internals.hpp>
#include <cleat/core/detail/misuse_hint.hpp>

#include <concepts>
#include <string_view>

namespace cleat::inline CLEAT_ABI {

template <class T>
class OperationFor;
class Plus;

/// An associative operation: `cleat::plus`, `cleat::min`, `cleat::max`, or OpenCL C over `a` and `b` of type `T`.
/// The OpenCL C is an expression, or a function body in braces. The operation need not be commutative: `a` always
/// stands for earlier elements than `b`. Like a `std::string_view`, an `Operation` does not own its text.
class Operation {
public:
    /// Makes an operation from OpenCL C, such as "a * b". The text must outlive the operation.
    template <std::convertible_to<std::string_view> Text>
    constexpr Operation(const Text& snippet) : on_integers_(snippet), on_reals_(snippet) {}

private:
    friend detail::Internals;
    friend class Plus;
    template <class T>
    friend class OperationFor;

    /// Makes `plus`, `min` or `max`. These operations are commutative, and work lane by lane on vectors.
    constexpr Operation(const char* integers, const char* reals)
        : on_integers_{integers}, on_reals_{reals}, builtin_{true} {}

    std::string_view on_integers_, on_reals_;
    bool builtin_ = false;
};

/// The type of `cleat::plus`. It lets `reduce` give a sum a wider type than the elements have.
class Plus : public Operation {
    friend detail::Internals;
    constexpr Plus() : Operation{"a + b", "a + b"} {}
};

/// The operation that adds two values.
inline constexpr Plus plus = detail::Internals::make<Plus>();
/// The operation that gives the lesser of two values. It ignores a NaN, as `std::fmin` does.
inline constexpr Operation min = detail::Internals::make<Operation>("min(a, b)", "fmin(a, b)");
/// The operation that gives the greater of two values. It ignores a NaN, as `std::fmax` does.
inline constexpr Operation max = detail::Internals::make<Operation>("max(a, b)", "fmax(a, b)");

} // namespace cleat::inline CLEAT_ABI
