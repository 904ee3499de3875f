/// \file
/// The parameter that takes a predicate.
#pragma once

#include <cleat/algorithm/snippet.hpp>

#include <optional>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct Predicate;

} // namespace detail

/// A parameter that takes a predicate: OpenCL C over the element `x` and its index `i`, as text or a `Snippet`, or else
/// a range or an `Expression` of `bool` with one element for each element of the input. Pass the argument itself: a
/// caller need not name this type.
class PredicateView {
public:
    /// Refers to OpenCL C, and does not own it.
    template <std::convertible_to<SnippetView> Given>
    PredicateView(const Given& given) : snippet_{given} {}
    /// Refers to the `size` characters that start at `data`.
    PredicateView(const char* data, std::size_t size) : snippet_{data, size} {}
    /// Takes the truth values themselves.
    template <DataRange Mask>
    requires std::same_as<typename Mask::value_type, bool> PredicateView(const Mask& mask)
        : mask_{detail::operand("the predicate", mask)} {}

private:
    friend detail::Predicate;

    SnippetView snippet_{""};
    std::optional<detail::Operand> mask_;
};

/// A snippet, or else a mask.
struct detail::Predicate {
    Predicate(const PredicateView& given) : snippet{given.snippet_}, mask{given.mask_ ? &*given.mask_ : nullptr} {}

    SnippetView snippet{""};
    const Operand* mask;
};

} // namespace cleat::inline CLEAT_ABI
