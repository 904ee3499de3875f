/// \file
/// The nodes that select and rearrange elements. If their operand is a window, they can be written.
#pragma once

#include <cleat/expression/detail/lowering.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline std::size_t alignment_of(const ElementType& element) {
    return element.declared ? element.declared().alignment : element.size;
}

class WindowNode final : public Node {
public:
    /// The window of all the elements of a contiguous range.
    explicit WindowNode(Operand&& range) : Node{range.element, range.count, 0}, window_{std::move(range)} {}
    WindowNode(Window window, const Shape& extents)
        : Node{window.memory.element, extents, 0}, window_{std::move(window)} {}

    [[nodiscard]] Term lower(Lowering& lowering, Position at) const override { return lowering.load(window_, at); }
    [[nodiscard]] Address address(Lowering& lowering, Position at) const override {
        return lowering.store(window_, at);
    }
    [[nodiscard]] bool is_window() const override { return true; }
    [[nodiscard]] const Window* window() const override { return &window_; }

    [[nodiscard]] NodePtr member(const ElementType& element, std::size_t offset) const override {
        Window part = window_;
        part.memory.offset += part.memory.count != 0 ? offset : 0;
        part.memory.element = element;
        part.is_packed |= (offset | alignment_of(type)) % alignment_of(element) != 0;
        return make_node<WindowNode>(std::move(part), shape);
    }

    /// Returns the same memory in another layout.
    [[nodiscard]] static NodePtr with(Window window, const Layout& layout, const Shape& extents) {
        window.layout = layout;
        return make_node<WindowNode>(std::move(window), extents);
    }

private:
    Window window_;
};

class ViewNode final : public Node {
public:
    ViewNode(NodePtr operand, const View& view, const Shape& extents)
        : Node{operand->type, extents, operand->depth}, operand_{std::move(operand)}, view_{view} {}

    /// A view of a window is a window with another layout.
    [[nodiscard]] static NodePtr of(const NodePtr& operand, const View& view, const Shape& extents) {
        const Window* const window = operand->window();
        return window ? WindowNode::with(*window, through(view, window->layout), extents)
                      : make_node<ViewNode>(operand, view, extents);
    }

    [[nodiscard]] Term lower(Lowering& lowering, Position at) const override {
        return lowering.term(*operand_, lowering.viewed(at, view_));
    }
    [[nodiscard]] Address address(Lowering& lowering, Position at) const override {
        return operand_->address(lowering, lowering.viewed(at, view_));
    }
    [[nodiscard]] bool is_window() const override { return operand_->is_window(); }

    [[nodiscard]] NodePtr member(const ElementType& element, std::size_t offset) const override {
        return of(operand_->member(element, offset), view_, shape);
    }

private:
    NodePtr operand_;
    View view_;
};

class ReshapeNode final : public Node {
public:
    ReshapeNode(NodePtr operand, const Shape& extents)
        : Node{operand->type, extents, operand->depth}, operand_{std::move(operand)} {}

    [[nodiscard]] Term lower(Lowering& lowering, Position at) const override {
        return lowering.term(*operand_, inside(lowering, at));
    }
    [[nodiscard]] Address address(Lowering& lowering, Position at) const override {
        return operand_->address(lowering, inside(lowering, at));
    }
    [[nodiscard]] bool is_window() const override { return operand_->is_window(); }

    [[nodiscard]] NodePtr member(const ElementType& element, std::size_t offset) const override {
        return make_node<ReshapeNode>(operand_->member(element, offset), shape);
    }

private:
    [[nodiscard]] Position inside(Lowering& lowering, Position at) const {
        return lowering.reshape(at, row_major(shape), operand_->shape);
    }

    NodePtr operand_;
};

} // namespace cleat::inline CLEAT_ABI::detail
