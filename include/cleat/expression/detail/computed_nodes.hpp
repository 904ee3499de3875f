/// \file
/// The nodes that compute their elements.
#pragma once

#include <cleat/expression/detail/lowering.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One value for every position, which kernels take as an argument.
class ValueNode final : public Node {
public:
    ValueNode(const ElementType& element, const void* bytes)
        : Node{element, {}, 0}, bytes_{static_cast<const char*>(bytes), element.size} {}

    [[nodiscard]] Term lower(Lowering& lowering, Position) const override {
        return lowering.formula.value(type, bytes_.data());
    }
    [[nodiscard]] std::string_view value() const override { return bytes_; }

private:
    std::string bytes_;
};

/// A linear function of the position, of the kernels' type `INDEX`.
class IndexNode final : public Node {
public:
    IndexNode(const Shape& extents, const Layout& layout) : Node{index_type, extents, 0}, layout_{layout} {}

    [[nodiscard]] Term lower(Lowering& lowering, Position at) const override {
        lowering.formula.count_up_to(shape.count());
        return lowering.evaluate(at, layout_);
    }

private:
    Layout layout_;
};

/// A node whose operands are broadcast to its shape.
class ElementwiseNode : public Node {
public:
    ElementwiseNode(const ElementType& element, OperandNodes&& operands)
        : Node{element, shape_of_all(operands), deepest_of(operands)}, operands_{std::move(operands)} {}

    /// Throws unless the shapes broadcast.
    [[nodiscard]] static Shape shape_of_all(const OperandNodes& operands) {
        Shape all;
        for (const NodePtr& operand : operands) {
            if (!operand || operand->shape.size() == 0 || operand->shape == all)
                continue;
            if (all.size() == 0)
                all = operand->shape;
            else if (const std::optional<Shape> both = broadcast(all, operand->shape))
                all = *both;
            else
                fail(CL_INVALID_VALUE, {"the shapes ", all.to_string(), " and ", operand->shape.to_string(),
                                        " do not broadcast: counting ",
                                        "from the last axis, two extents must be equal unless one of them is 1"});
        }
        return all;
    }

    [[nodiscard]] Term lower(Lowering& lowering, Position at) const final {
        std::array<Term, 4> terms{};
        std::size_t k = 0;
        for (; k < operands_.size() && operands_[k]; ++k)
            terms[k] = lowering.broadcast_term(*operands_[k], shape, at);
        return combine(lowering.formula, {terms.data(), k});
    }

private:
    [[nodiscard]] virtual Term combine(Formula& formula, std::span<const Term> terms) const = 0;

    [[nodiscard]] static std::size_t deepest_of(const OperandNodes& operands) {
        std::size_t deepest = 0;
        for (const NodePtr& operand : operands)
            deepest = (std::max)(deepest, operand ? operand->depth : 0);
        return deepest;
    }

    OperandNodes operands_;
};

/// One instruction. If it calls a function of the library, `library` is the source of that function.
class InstructionNode final : public ElementwiseNode {
public:
    InstructionNode(const Instruction& instruction, OperandNodes&& operands, std::string_view library)
        : ElementwiseNode{instruction.type, std::move(operands)}, instruction_{instruction}, library_{library} {}

    [[nodiscard]] static NodePtr of(const Instruction& instruction, OperandNodes&& operands,
                                    std::string_view library = {}) {
        return make_node<InstructionNode>(instruction, std::move(operands), library);
    }

private:
    [[nodiscard]] Term combine(Formula& formula, std::span<const Term> terms) const override {
        if (!library_.empty())
            formula.require(library_);
        return formula.add(instruction_, terms);
    }

    Instruction instruction_;
    std::string_view library_;
};

/// The value of a snippet. The last operand is the snippet's `i`.
class SnippetNode final : public ElementwiseNode {
public:
    SnippetNode(const ElementType& element, Snippet snippet, OperandNodes&& operands)
        : ElementwiseNode{element, std::move(operands)}, snippet_{std::move(snippet)} {}

private:
    [[nodiscard]] Term combine(Formula& formula, std::span<const Term> terms) const override {
        return formula.call({.snippet = snippet_, .result = type}, terms);
    }

    Snippet snippet_;
};

/// The elements of `source` whose positions on its first axis are given by `indices`.
class GatherNode final : public Node {
public:
    GatherNode(NodePtr source, NodePtr indices, const Shape& extents)
        : Node{source->type, extents, (std::max)(source->depth, indices->depth)}, source_{std::move(source)},
          indices_{std::move(indices)} {}

    [[nodiscard]] Term lower(Lowering& lowering, Position at) const override {
        Formula& formula = lowering.formula;
        const std::size_t leading = indices_->shape.size(), rows = source_->shape[0];
        const Term index = formula.convert(
            lowering.term(*indices_, lowering.viewed(at, identity_view(indices_->shape))), formula.offset_type());
        Term position = formula.convert(index, index_type);
        if (source_->shape.size() > 1) {
            const Term row_length = formula.number(static_cast<std::uint64_t>(row_major(source_->shape).strides[0]));
            position = formula.code(index_type, "$0 * $1 + $2",
                                    {position, row_length, lowering.evaluate(at, row_major(shape, leading))});
        }
        const Term element = lowering.term(*source_, lowering.look_up(position, source_->shape));
        const std::size_t check =
            formula.check({"the indices", indices_->shape.count(), rows, indices_->type.is_signed()});
        const Term report = formula.add(Instruction::Kind::report, type, check,
                                        {lowering.evaluate(at, row_major(shape, 0, leading)), index});
        return formula.choice(formula.code(element_of<bool>, "$0 < $1", {index, formula.number(rows)}), element,
                              report);
    }

private:
    NodePtr source_, indices_;
};

} // namespace cleat::inline CLEAT_ABI::detail
