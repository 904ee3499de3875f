/// \file
/// The parameters that take an order or an equality.
#pragma once

#include <cleat/algorithm/snippet.hpp>
#include <cleat/algorithm/sort_order.hpp>

#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

/// A snippet that compares `a` and `b`. Without a snippet, scalars are compared by value, in the given `order`.
struct Comparison {
    std::optional<SnippetView> snippet{};
    SortOrder order = SortOrder::ascending;
};

/// A parameter that takes a comparison of `T`s as text or a `Snippet`. It may be omitted if `T` is a scalar.
template <class T>
struct ComparisonFor : Comparison {
    ComparisonFor() {
        static_assert(type_of<T>.lanes == 1,
                      "cleat: only scalars have an order and an equality of their own: give a comparison "
                      "in OpenCL C over a and b");
    }
    template <std::convertible_to<SnippetView> Given>
    ComparisonFor(const Given& given) : Comparison{SnippetView{given}} {}
};

/// A `ComparisonFor` that also takes a `SortOrder`.
template <class T>
struct OrderFor : ComparisonFor<T> {
    using ComparisonFor<T>::ComparisonFor;
    OrderFor(SortOrder given) { this->order = given; }
};

} // namespace cleat::inline CLEAT_ABI::detail
