#pragma once

#include <cleat/expression/detail/computed_nodes.hpp>
#include <cleat/expression/detail/tree.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The code of an operator. An integer division is defined for every divisor, because a CPU could end the process.
struct OperatorRow {
    const char* code;
    const char* on_complex = nullptr;
    const char* on_integers = nullptr; ///< For scalars, if it differs from `code`.
    const char* on_vectors = nullptr;  ///< For vectors of integers, likewise. `$2` is all zeros, and `$3` all ones.
};

/// One row for each `Operator`, in the order of that enum.
inline constexpr OperatorRow operator_rows[] = {
    {"$0 + $1", "cadd"},
    {"$0 - $1", "csub"},
    {"$0 * $1", "cmul"},
    {"$0 / $1", "cdiv", "$1 == 0 ? 0 : $1 < 0 && $1 == -1 ? -$0 : $0 / $1",
     "($1 == $2 ? $2 : $1 < $2 && $1 == -$3 ? -$0 : $0) / ($1 == $2 || ($1 < $2 && $1 == -$3) ? $3 : $1)"},
    {"$0 % $1", nullptr, "$1 == 0 || ($1 < 0 && $1 == -1) ? 0 : $0 % $1",
     "$0 % ($1 == $2 || ($1 < $2 && $1 == -$3) ? $3 : $1)"},
    {"$0 & $1"},
    {"$0 | $1"},
    {"$0 ^ $1"},
    {"$0 << $1"},
    {"$0 >> $1"},
    {"$0 == $1", "$0.x == $1.x && $0.y == $1.y"},
    {"$0 != $1", "$0.x != $1.x || $0.y != $1.y"},
    {"$0 < $1"},
    {"$0 > $1"},
    {"$0 <= $1"},
    {"$0 >= $1"},
};

CLEAT_INLINE_FAST NodePtr code_node(const ElementType& type, const char* code, OperandNodes&& operands) {
    return InstructionNode::of({.type = type, .code = code, .kind = Instruction::Kind::code}, std::move(operands));
}

/// The code that rounds to `half`, for 1, 2, 3, 4, 8 and 16 lanes. `$1` is an argument whose bits are 0, without
/// which Mesa 26 would leave out the two conversions.
inline constexpr const char* half_roundings[] = {
    "cleat_from_half(cleat_to_half($0) | $1)",   "cleat_from_half2(cleat_to_half2($0) | $1)",
    "cleat_from_half3(cleat_to_half3($0) | $1)", "cleat_from_half4(cleat_to_half4($0) | $1)",
    "cleat_from_half8(cleat_to_half8($0) | $1)", "cleat_from_half16(cleat_to_half16($0) | $1)"};

CLEAT_INLINE_FAST NodePtr converted_node(NodePtr node, const ElementType& type) {
    if (node->type == type)
        return node;
    if (!type.is_half())
        return InstructionNode::of({.type = type, .kind = Instruction::Kind::conversion}, {std::move(node)});
    const std::size_t row = type.lanes <= 4 ? type.lanes - 1U : type.lanes / 8U + 3;
    constexpr cl_ushort zero = 0;
    return code_node(type, half_roundings[row],
                     {converted_node(std::move(node), held_form(type)), value_node(element_of<cl_ushort>, &zero)});
}

CLEAT_INLINE NodePtr choice_node(NodePtr condition, NodePtr if_true, NodePtr if_false) {
    const Instruction choice{.type = if_true->type, .kind = Instruction::Kind::choice};
    return InstructionNode::of(
        choice, {converted_node(std::move(condition), element_of<bool>), std::move(if_true), std::move(if_false)});
}

/// Compares two integers by value, although their common type is unsigned and the one that `is_first` names is signed.
inline NodePtr compare_by_value(const char* code, const ElementType& common, const NodePtr& a, const NodePtr& b,
                                bool is_first) {
    const NodePtr order = code_node(
        element_of<cl_int>, is_first ? "$0 < 0 ? -1 : ($1 > $2) - ($1 < $2)" : "$0 < 0 ? 1 : ($1 > $2) - ($1 < $2)",
        {is_first ? a : b, converted_node(a, common), converted_node(b, common)});
    return code_node(element_of<bool>, code, {order, code_node(element_of<cl_int>, "0", {})});
}

CLEAT_INLINE_FAST NodePtr operator_node(Operator which, const ElementType& common, NodePtr a, NodePtr b) {
    const OperatorRow& row = operator_rows[static_cast<std::size_t>(which)];
    const bool compares = which >= Operator::equal;
    if (compares && common.is_integer() && !common.is_signed() && (a->type.is_signed() || b->type.is_signed()))
        return compare_by_value(row.code, common, a, b, a->type.is_signed());
    const bool divides_integers = common.is_integer() && row.on_integers;
    if (divides_integers && !b->value().empty() && b->value().find_first_not_of('\0') == std::string_view::npos)
        fail(CL_INVALID_VALUE, {"an expression of integers cannot be divided by 0"});
    // A real operand of complex arithmetic stays real, as that keeps the signs of zeros and avoids products of 0 and
    // infinity.
    const auto operand = [&](NodePtr&& node) {
        if (common.is_complex && !compares && !node->type.is_complex)
            return converted_node(std::move(node), {.scalar = common.scalar, .lanes = 1, .size = common.size / 2});
        return converted_node(std::move(node), common);
    };
    if (divides_integers && common.lanes > 1) {
        const auto number = [&](const char* digits) { return operand(code_node(element_of<cl_int>, digits, {})); };
        return code_node(common, row.on_vectors,
                         {operand(std::move(a)), operand(std::move(b)), number("0"), number("1")});
    }
    const char* const code = common.is_complex ? row.on_complex : divides_integers ? row.on_integers : row.code;
    return code_node(compares ? element_of<bool> : common, code, {operand(std::move(a)), operand(std::move(b))});
}

} // namespace cleat::inline CLEAT_ABI::detail
