/// \file
/// The base of the nodes of an expression's tree.
#pragma once

#include <cleat/algorithm/detail/formula.hpp>
#include <cleat/expression/detail/layout.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class Lowering;
class Node;
using NodePtr = std::shared_ptr<const Node>;
using OperandNodes = std::array<NodePtr, 4>;

/// A node's position. It is the number of a view of one of the lowering's frames.
enum class Position : std::size_t {};

/// Elements in memory. The layout counts in units of `pitch` bytes, from the start of `memory`.
struct Window {
    /// Describes all the elements of a contiguous range.
    explicit Window(Operand&& range) : memory{std::move(range)}, pitch{memory.element.size} { layout.strides[0] = 1; }

    Operand memory;
    std::size_t pitch;
    Layout layout{};
    bool is_packed = false;
};

/// Lowering a node recurses into its operands, and a compiler limits how deeply blocks are nested.
inline constexpr std::size_t deepest_expression = 200;

/// An immutable part of an expression.
class Node : public LazyRange {
public:
    Node(const ElementType& element, const Shape& extents, std::size_t deepest_operand)
        : type{element}, shape{extents}, depth{deepest_operand + 1} {
        if (depth > deepest_expression)
            fail(CL_INVALID_VALUE, {"an expression may be nested at most ", deepest_expression,
                                    " operations deep; assign a part of it to a buffer first"});
    }

    /// Adds the instructions that give the element at a position.
    [[nodiscard]] virtual Term lower(Lowering& lowering, Position at) const = 0;
    /// Adds the instructions that find the element at a position. Only a window implements this function.
    [[nodiscard]] virtual Address address(Lowering&, Position) const { return {}; }
    /// Returns the node's memory, if one layout gives all its elements.
    [[nodiscard]] virtual const Window* window() const { return nullptr; }
    /// Returns the bytes of the element, if the node is one value from the host.
    [[nodiscard]] virtual std::string_view value() const { return {}; }
    /// Returns the window of a member of each element. Only a window implements this function.
    [[nodiscard]] virtual NodePtr member(const ElementType&, std::size_t) const { return nullptr; }

    [[nodiscard]] Term read(Formula& formula, const Operand& self, const Use& use) const final;
    [[nodiscard]] Address locate(Formula& formula, const Operand& self, const Use& use) const final;

    const ElementType type;
    const Shape shape;
    const std::size_t depth;
};

/// Works like `share`, with one allocation instead of two, as each operator of an expression makes a node.
template <std::derived_from<Node> Kind, class... Args>
NodePtr make_node(Args&&... arguments) {
    keep_module_loaded();
    return std::make_shared<Kind>(std::forward<Args>(arguments)...);
}

} // namespace cleat::inline CLEAT_ABI::detail
