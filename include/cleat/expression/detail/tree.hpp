/// \file
/// The functions that build and run the tree of an expression, with the element types erased.
#pragma once

#include <cleat/algorithm/comparison.hpp>
#include <cleat/algorithm/operation_for.hpp>
#include <cleat/algorithm/random.hpp>
#include <cleat/expression/shape.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class Node;
using NodePtr = std::shared_ptr<const Node>;
/// The operands of a node, and then null pointers. Operands are moved, because each copy is an atomic operation.
using OperandNodes = std::array<NodePtr, 4>;

const Shape& shape_of(const Node& node) noexcept;
/// Returns the expression as an algorithm's input or output. A window of contiguous elements becomes a plain range.
Operand expression_operand(const char* role, const NodePtr& node);
std::string source_of(const NodePtr& node);

NodePtr window_node(Operand&& range);
NodePtr value_node(const ElementType& type, const void* bytes);
/// Without an axis, the node counts all the positions.
NodePtr index_node(const ElementType& type, const Shape& shape, std::optional<std::size_t> axis);
/// The shape is that of the operands, if there are any.
NodePtr snippet_node(const ElementType& type, const Snippet& snippet, OperandNodes&& operands, const Shape& shape = {});
NodePtr uniform_node(RandomStream& stream, const ElementType& type, std::size_t count, const Number& low,
                     const Number& high);
NodePtr normal_node(RandomStream& stream, const ElementType& type, std::size_t count, const Number& mean,
                    const Number& deviation);

NodePtr sliced(const NodePtr& node, const AxisSlice& part);
NodePtr indexed(const NodePtr& node, std::size_t axis, std::size_t position);
NodePtr permuted(const NodePtr& node, std::span<const Size> axes);
NodePtr transposed(const NodePtr& node);
NodePtr reshaped(const NodePtr& node, const Shape& shape);
NodePtr gathered(const NodePtr& node, const NodePtr& indices);
NodePtr member_node(const NodePtr& node, const ElementType& type, std::size_t offset);

/// The operators that compare come last.
enum class Operator : unsigned char {
    add,
    subtract,
    multiply,
    divide,
    remainder,
    bit_and,
    bit_or,
    bit_xor,
    shift_left,
    shift_right,
    equal,
    not_equal,
    less,
    greater,
    less_equal,
    greater_equal
};

/// `common` is the type in which the operands are combined.
NodePtr operator_node(Operator which, const ElementType& common, NodePtr a, NodePtr b);
/// `code` is that of an `Instruction`, and must be a constant. The operands are used as they are.
NodePtr code_node(const ElementType& type, const char* code, OperandNodes&& operands);
NodePtr converted_node(NodePtr node, const ElementType& type);
NodePtr choice_node(NodePtr condition, NodePtr if_true, NodePtr if_false);

struct Assignment {
    NodePtr out, value;
    bool is_plain = false; ///< The output is a plain range, which takes the shape of its value.
};

Event run_assign(const char* name, AnyQueue on, Assignment&& assignment);
Event run_assign_all(AnyQueue on, std::span<Assignment> assignments);
/// Makes the event `later`, which depends on `earlier`, throw for a bad index as `earlier` does.
void inherit_verdict(const Event& later, const Event& earlier);
Event run_reduce_along(AnyQueue on, const NodePtr& in, std::size_t axis, const Operand& out, const void* initial,
                       const AnyOperation& operation);
/// The scan is exclusive if `initial` is not null.
Event run_scan_along(AnyQueue on, const NodePtr& in, std::size_t axis, const NodePtr& out, const void* initial,
                     const AnyOperation& operation);
/// `values` may be null.
Event run_sort_along(AnyQueue on, const NodePtr& keys, std::size_t axis, const NodePtr& values,
                     const Comparison& order);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/expression/impl/along.ipp>
#include <cleat/expression/impl/assign.ipp>
#include <cleat/expression/impl/leaves.ipp>
#include <cleat/expression/impl/operations.ipp>
#include <cleat/expression/impl/views.ipp>
#endif
