/// \file
/// The parameters that take an order or an equality.
#pragma once

#include <cleat/algorithm/snippet.hpp>
#include <cleat/algorithm/sort_order.hpp>

#include <optional>

namespace cleat::inline CLEAT_ABI {
namespace detail {

struct Comparison;

} // namespace detail

/// A parameter that takes a comparison of two elements of type `T`, as text or a `Snippet`. It does not own its
/// argument. Pass the argument itself: a caller need not name this type.
template <class T>
class ComparisonFor {
public:
    /// Compares by value. It compiles only if `T` is a scalar.
    ComparisonFor() {
        static_assert(type_of<T>.lanes == 1,
                      "cleat: only scalars have an order and an equality of their own: give a comparison "
                      "in OpenCL C over a and b");
    }
    /// Takes OpenCL C over `a` and `b`.
    template <std::convertible_to<SnippetView> Given>
    ComparisonFor(const Given& given) : snippet_{SnippetView{given}} {}

private:
    friend detail::Comparison;
    template <class>
    friend class OrderFor;

    std::optional<SnippetView> snippet_;
    SortOrder order_ = SortOrder::ascending;
};

/// A parameter that takes the order of elements of type `T`: a `SortOrder`, or a comparison as text or a `Snippet`.
template <class T>
class OrderFor : public ComparisonFor<T> {
public:
    using ComparisonFor<T>::ComparisonFor;
    /// Orders scalars by value, in the given direction.
    OrderFor(SortOrder given) { this->order_ = given; }
};

/// A snippet that compares `a` and `b`. Without a snippet, scalars are compared by value, in the given `order`.
struct detail::Comparison {
    std::optional<SnippetView> snippet;
    SortOrder order;

    Comparison(std::optional<SnippetView> given, SortOrder direction = SortOrder::ascending)
        : snippet{given}, order{direction} {}
    template <class T>
    Comparison(const ComparisonFor<T>& given) : snippet{given.snippet_}, order{given.order_} {}
};

} // namespace cleat::inline CLEAT_ABI
