/// \file
/// An array that is never stored: a shape, and a rule for the element at each position.
#pragma once

#include <cleat/expression/detail/tree.hpp>

namespace cleat::inline CLEAT_ABI {

template <class T>
class Along;

namespace detail {

template <class T>
Expression<T> expression_of(NodePtr node) {
    return Internals::wrap<Expression<T>>(std::move(node));
}

template <DataRange R>
NodePtr range_node(const R& range) {
    if constexpr (StoredRange<R>)
        return window_node(detail::operand("", range));
    else
        return Internals::shared_state(range);
}

} // namespace detail

/// An array of `T` that is never stored: a shape, and a rule for the element at each position. `lazy`, `indices` and
/// the operators make expressions, and nothing runs until an algorithm or `assign` reads one. An algorithm reads the
/// elements in row-major order, and computes them within its own kernels.
///
/// An expression that only selects or rearranges stored elements is a *window*, and can also be written. `lazy` makes a
/// window, and `slice`, `at`, `transposed`, `permuted`, `reshaped` and `field` of a window are windows.
///
/// An expression is immutable and cheap to copy, and it keeps the memory that it reads alive. Any thread may use it.
///
/// \snippet expression.cpp Expression
template <class T>
class Expression {
    static_assert(AlgorithmElement<T>,
                  "cleat: an Expression holds scalars, vectors, complex numbers or a CLEAT_STRUCT");

public:
    using value_type = T; ///< The element type.

    /// Makes an empty `Expression`. Using it throws an `Error`.
    Expression() = default;
    Expression(const Expression&) = default;
    Expression(Expression&&) noexcept = default;
    /// Makes this variable stand for another expression. To store elements, call `assign`.
    Expression& operator=(const Expression&) & = default;
    /// Makes this variable stand for another expression. To store elements, call `assign`.
    Expression& operator=(Expression&&) & noexcept = default;
    ~Expression() = default;

    /// The extents of the axes.
    [[nodiscard]] Shape shape() const { return detail::shape_of(*shared_state()); }
    /// The number of axes.
    [[nodiscard]] std::size_t rank() const { return detail::shape_of(*shared_state()).size(); }
    /// The number of elements.
    [[nodiscard]] std::size_t size() const { return detail::shape_of(*shared_state()).count(); }

    /// Returns the `count` positions of axis 0 that start at `first`. Throws if they reach past the end.
    [[nodiscard]] Expression slice(Size first, Size count) const { return slice({.first = first, .count = count}); }
    /// Returns some positions of one axis. Throws if there is no such axis, if a position is outside the axis, or if
    /// the step is 0.
    [[nodiscard]] Expression slice(const AxisSlice& part) const {
        return Expression{detail::sliced(shared_state(), part)};
    }
    /// Returns the elements at one position of an axis, without that axis. So `m.at(0, 3)` is row 3 of a matrix, and
    /// `m.at(1, 3)` is column 3. Throws if there is no such axis or position.
    [[nodiscard]] Expression at(Size axis, Size position) const {
        return Expression{detail::indexed(shared_state(), axis, position)};
    }
    /// Returns the expression with its axes in reverse order.
    [[nodiscard]] Expression transposed() const { return Expression{detail::transposed(shared_state())}; }
    /// Returns the expression whose axis k is axis `axes[k]` of this one. Throws unless the list names each axis once.
    [[nodiscard]] Expression permuted(std::initializer_list<Size> axes) const {
        return Expression{detail::permuted(shared_state(), axes)};
    }
    /// Returns the expression whose axis k is axis `axes[k]` of this one. Throws unless the list names each axis once.
    [[nodiscard]] Expression permuted(std::span<const std::size_t> axes) const {
        return Expression{detail::permuted(shared_state(), std::vector<Size>(axes.begin(), axes.end()))};
    }
    /// Returns the same elements in the same row-major order, in another shape. Throws if the number of elements
    /// differs.
    [[nodiscard]] Expression reshaped(const Shape& extents) const {
        return Expression{detail::reshaped(shared_state(), extents)};
    }

    /// Returns the positions of axis 0 that `indices` names. The result has the axes of `indices`, and then this
    /// expression's other axes. For an index that is out of range, nothing is read, the element is 0, and the algorithm
    /// reports the index as `gather` does. Throws if the index type cannot hold the axis's last position.
    template <IntegerRange Indices>
    [[nodiscard]] Expression operator[](const Indices& indices) const {
        return Expression{detail::gathered(shared_state(), detail::range_node(indices))};
    }

    /// Returns the lines along an axis, for `reduce_into`, a scan or a sort. Throws if there is no such axis.
    [[nodiscard]] Along<T> along(Size axis) const { return {*this, axis}; }

    /// Computes all the elements in row-major order. Blocks and returns a `std::vector<T>`, or with `queue.async(...)`
    /// returns a `Future` of the vector. Throws as `assign` does, and if there is no memory for the elements.
    template <QueueOrAsync On>
    [[nodiscard]] auto read(const On& on) const {
        const detail::AnyQueue any{on};
        const Buffer<T> stored{any.queue.context(), size()};
        [[maybe_unused]] const Event done =
            detail::run_assign("Expression::read", any, {detail::range_node(stored), shared_state(), true});
        if constexpr (std::is_same_v<T, bool>) {
            static_assert(std::is_same_v<On, Queue>,
                          "cleat: std::vector<bool> cannot be read asynchronously: read cleat::cast<cl_uchar>(e)");
            const std::vector<cl_uchar> bytes = stored.template as<cl_uchar>().read(any.queue);
            return std::vector<bool>(bytes.begin(), bytes.end());
        } else if constexpr (std::is_same_v<On, Queue>) {
            return stored.read(on);
        } else {
            auto future = stored.read(any.queue.async(done, on.events()));
            detail::inherit_verdict(future.event(), done);
            return future;
        }
    }

    /// Returns the OpenCL C of a function that computes element `i`, for a person to read. Numbers, sizes and strides
    /// are the function's parameters.
    [[nodiscard]] std::string source() const { return detail::source_of(shared_state()); }

    /// \cond
    // For an explicit conversion, Clang shows the declaration's line instead of the hint.
    CLEAT_MISUSE_HINT("an Expression has a truth value for each element: write cleat::where(condition, a, b), or count "
                      "them with cleat::reduce",
                      class = void)
    explicit operator bool() const = delete; // each element has a truth value: write cleat::where(condition, a, b)
    CLEAT_MISUSE_HINT(
        "an Expression is not on the host: write e.read(queue)[index], e.at(axis, position), or e[range of integers]",
        class Index)
    void operator[](const Index&) const requires(!IntegerRange<Index>) = delete;
    CLEAT_MISUSE_HINT(
        "a condition selects no elements: write cleat::copy_if(queue, e, out, condition), or cleat::where",
        class = void)
    void operator[](const Expression<bool>&) const = delete;
    CLEAT_MISUSE_HINT("= stores no elements: write cleat::assign(queue, window, value)", class Value)
    void operator=(const Value&) const&& = delete; // NOLINT(misc-unconventional-assign-operator)
    CLEAT_MISUSE_HINT("= stores no elements: write cleat::assign(queue, window, value)", class Value)
    void operator=(const Value&) &
        requires(!std::is_same_v<Value, Expression>) = delete; // NOLINT(misc-unconventional-assign-operator)
    /// \endcond

private:
    friend detail::Internals;
    friend class Random;

    explicit Expression(detail::NodePtr node) : state_{std::move(node)} {}

    static Expression uniform(detail::RandomStream& stream, std::size_t count, const detail::Number& low,
                              const detail::Number& high) {
        return Expression{detail::uniform_node(stream, detail::element_of<T>, count, low, high)};
    }

    static Expression normal(detail::RandomStream& stream, std::size_t count, const detail::Number& mean,
                             const detail::Number& deviation) {
        return Expression{detail::normal_node(stream, detail::element_of<T>, count, mean, deviation)};
    }

    [[nodiscard]] const detail::NodePtr& shared_state() const {
        if (!state_) [[unlikely]]
            detail::fail_empty("Expression");
        return state_;
    }

    detail::NodePtr state_;
};

/// The lines of an expression along one axis. A line is the elements whose positions differ only on that axis. The
/// lines are in the row-major order of the other axes.
template <class T>
class Along {
public:
    /// Takes the lines of `whole`. Throws if it has no such axis.
    Along(Expression<T> whole, Size axis) : expression_{std::move(whole)}, axis_{axis} {
        static_cast<void>(expression_.shape()[axis]);
    }

    /// The expression that the lines belong to.
    [[nodiscard]] const Expression<T>& expression() const noexcept { return expression_; }
    /// The axis along which the lines run.
    [[nodiscard]] std::size_t axis() const noexcept { return axis_; }

private:
    Expression<T> expression_;
    std::size_t axis_;
};

} // namespace cleat::inline CLEAT_ABI
