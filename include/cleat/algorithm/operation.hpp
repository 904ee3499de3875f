/// \file
/// How algorithms combine two values.
#pragma once

#include <cleat/core/config.hpp>
#include <cleat/core/detail/misuse_hint.hpp>

#include <concepts>
#include <string_view>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// A ready operation is also commutative, and works lane by lane on vectors.
struct ReadyOperation {
    std::string_view on_integers;
    std::string_view on_reals;
};

struct AnyOperation;

} // namespace detail

/// An associative operation: `cleat::plus`, `cleat::min`, `cleat::max`, or OpenCL C over `a` and `b` of type `T`.
/// That is an expression, or a function body in braces. It need not be commutative: `a` stands for earlier elements.
/// Like a `std::string_view`, this does not own its text.
class Operation {
public:
    /// From OpenCL C, such as "a * b".
    template <std::convertible_to<std::string_view> Text>
    constexpr Operation(const Text& snippet) : text_{snippet, snippet} {}

    /// \cond
    constexpr explicit Operation(detail::ReadyOperation ready) : text_{ready}, ready_{true} {}
    /// \endcond

private:
    friend detail::AnyOperation;
    detail::ReadyOperation text_;
    bool ready_ = false;
};

/// The sum.
inline constexpr Operation plus{detail::ReadyOperation{"a + b", "a + b"}};
/// The least. A NaN is passed over, as by `std::fmin`.
inline constexpr Operation min{detail::ReadyOperation{"min(a, b)", "fmin(a, b)"}};
/// The greatest. A NaN is passed over, as by `std::fmax`.
inline constexpr Operation max{detail::ReadyOperation{"max(a, b)", "fmax(a, b)"}};

} // namespace cleat::inline CLEAT_ABI
