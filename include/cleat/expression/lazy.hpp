/// \file
/// The functions that start an expression.
#pragma once

#include <cleat/expression/types.hpp>

namespace cleat::inline CLEAT_ABI {

/// Returns the window of all the elements of a `Buffer`, a `Slice` or an `Array`, along one axis. The window keeps the
/// memory alive. An `Expression` is returned as it is.
///
/// \snippet expression.cpp lazy
template <AlgorithmRange R>
[[nodiscard]] Expression<typename R::value_type> lazy(const R& range) {
    return detail::expression_of<typename R::value_type>(detail::range_node(range));
}

/// Returns the window of a range's elements as an array of `shape`, in row-major order. Throws unless the shape has
/// exactly as many elements as the range.
template <AlgorithmRange R>
[[nodiscard]] Expression<typename R::value_type> lazy(const R& range, const Shape& shape) {
    return cleat::lazy(range).reshaped(shape);
}

/// Returns the expression whose elements are the values of `function`, a snippet of OpenCL C over the row-major index
/// `i`. If the snippet does not compile, the algorithm that reads the expression throws a `BuildError`.
template <AlgorithmElement T>
[[nodiscard]] Expression<T> lazy(const Shape& shape, const Snippet& function) {
    return detail::expression_of<T>(detail::snippet_node(detail::element_of<T>, function, {}, shape));
}

/// Returns the expression whose elements are the values of `function`, which is OpenCL C over the row-major index `i`.
template <AlgorithmElement T>
[[nodiscard]] Expression<T> lazy(const Shape& shape, std::string_view function) {
    return cleat::lazy<T>(shape, Snippet{function});
}

/// Returns the expression 0, 1, 2 and so on, in row-major order. Throws if the last index is out of the range of `T`.
///
/// \snippet expression.cpp indices
template <ScalarData T = std::int64_t>
requires(IntegerRange<Buffer<T>> || RealRange<Buffer<T>>) [[nodiscard]] Expression<T> indices(const Shape& shape) {
    return detail::expression_of<T>(detail::index_node(detail::element_of<T>, shape, std::nullopt));
}

/// Returns the expression whose elements are their own positions along `axis`. Throws if there is no such axis, or if
/// the axis's last position is out of the range of `T`.
template <ScalarData T = std::int64_t>
requires(IntegerRange<Buffer<T>> || RealRange<Buffer<T>>)
    [[nodiscard]] Expression<T> indices(const Shape& shape, Size axis) {
    return detail::expression_of<T>(detail::index_node(detail::element_of<T>, shape, axis));
}

/// Returns one member of each element of a range or an expression. The elements are a `CLEAT_STRUCT` or a vector. The
/// result is a window unless `elements` is an expression that is computed.
///
/// \snippet expression.cpp field
template <AlgorithmRange R, AlgorithmElement Member, std::same_as<typename R::value_type> Whole>
[[nodiscard]] Expression<Member> field(const R& elements, Member Whole::*member) {
    const auto whole = std::bit_cast<Whole>(std::array<std::byte, sizeof(Whole)>{});
    const auto offset = reinterpret_cast<std::uintptr_t>(&(whole.*member)) - reinterpret_cast<std::uintptr_t>(&whole);
    return detail::expression_of<Member>(
        detail::member_node(detail::range_node(elements), detail::element_of<Member>, offset));
}

/// \cond
CLEAT_MISUSE_FALLBACK("write lazy(buffer), lazy(buffer, {rows, columns}) or lazy<T>(count, snippet); copy host data to "
                      "a Buffer or an Array first")
void lazy(...) = delete;
CLEAT_MISUSE_FALLBACK("write field(buffer, &Struct::member) for a CLEAT_STRUCT, with a member that is not an array")
void field(...) = delete;
/// \endcond

} // namespace cleat::inline CLEAT_ABI
