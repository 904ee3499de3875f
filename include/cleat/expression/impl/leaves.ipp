#pragma once

#include <cleat/algorithm/detail/checks.hpp>
#include <cleat/algorithm/detail/distribution.hpp>
#include <cleat/algorithm/detail/function_text.hpp>
#include <cleat/algorithm/detail/tiling.hpp>
#include <cleat/expression/detail/computed_nodes.hpp>
#include <cleat/expression/detail/tree.hpp>
#include <cleat/expression/detail/window_nodes.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE const Shape& shape_of(const Node& node) noexcept { return node.shape; }

CLEAT_INLINE_FAST Operand expression_operand(const char* role, const NodePtr& node) {
    const Window* const window = node->window();
    const std::size_t count = node->shape.count();
    if (!window || window->pitch != node->type.size || window->is_packed || !is_row_major(window->layout, node->shape))
        return {.role = role, .count = count, .element = node->type, .lazy = node};
    Operand plain = window->memory;
    plain.role = role;
    plain.offset += count != 0 ? static_cast<std::size_t>(window->layout.offset) * window->pitch : 0;
    plain.count = count;
    return plain;
}

CLEAT_INLINE std::string source_of(const NodePtr& node) {
    const AlgorithmConfig config;
    Formula formula{"Expression::source", config};
    const Term result = node->read(formula, {}, {});
    const FormulaText body{formula, {&result, 1}, false};
    std::string out, parameters = "INDEX i";
    for (std::size_t number = 0; number < formula.functions.size(); ++number)
        append(out, {FunctionText{formula, number}.outline(), "\n"});
    for (std::size_t number = 0; number < formula.ranges.size(); ++number)
        append(parameters,
               {", global const ", stored_name(formula.ranges[number].element), "* ", range_name(formula, number)});
    for (std::size_t number = 0; number < formula.values.size(); ++number)
        append(parameters, {", ", held_name(formula.values[number].element), " ", value_name(formula, number)});
    std::string statements = text({body.statements(), "    return ", body.name(result), ";\n"});
    for (const std::string_view noise : {"args->", "args, "})
        for (std::size_t at = 0; (at = statements.find(noise, at)) != statements.npos;)
            statements.erase(at, noise.size());
    return text({"typedef ", formula.is_wide ? "ulong" : "uint", " INDEX;\n\n", out, seen_name(node->type), " element(",
                 parameters, ") {\n", statements, "}\n"});
}

CLEAT_INLINE_FAST NodePtr window_node(Operand&& range) { return make_node<WindowNode>(std::move(range)); }

CLEAT_INLINE_FAST NodePtr value_node(const ElementType& type, const void* bytes) {
    return make_node<ValueNode>(type, bytes);
}

CLEAT_INLINE NodePtr index_node(const ElementType& type, const Shape& shape, std::optional<std::size_t> axis) {
    const std::size_t count = axis ? shape[*axis] : shape.count();
    if (type.is_integer())
        check_index_width("indices", {.role = "the positions", .element = type}, last_index(count));
    if (constexpr std::size_t greatest_half = 65'504; type.is_half() && last_index(count) > greatest_half)
        fail(CL_INVALID_VALUE, {"indices: half is too narrow for the positions, which must reach ", last_index(count)});
    return converted_node(make_node<IndexNode>(shape, axis ? row_major(shape, *axis, *axis + 1) : row_major(shape)),
                          type);
}

CLEAT_INLINE NodePtr snippet_node(const ElementType& type, const Snippet& snippet, OperandNodes&& operands,
                                  const Shape& shape) {
    const Shape extents = operands[0] ? ElementwiseNode::shape_of_all(operands) : shape;
    *std::find(operands.begin(), operands.end(), nullptr) = make_node<IndexNode>(extents, row_major(extents));
    return converted_node(make_node<SnippetNode>(held_form(type), snippet, std::move(operands)), type);
}

inline NodePtr random_node(RandomStream& stream, const ElementType& type, std::size_t count,
                           const Distribution& distribution) {
    const auto call = [](const ElementType& result, const char* code, OperandNodes&& operands,
                         std::string_view library) {
        return InstructionNode::of({.type = result, .code = code, .kind = Instruction::Kind::code}, std::move(operands),
                                   library);
    };
    const Shape shape{count};
    const NodePtr position = make_node<IndexNode>(shape, row_major(shape));
    const uint4 key = stream_argument(stream.seed, stream.position);
    const auto skipped = static_cast<cl_uint>(stream.position % 4);
    // Four words make one, two or four elements.
    const std::size_t row = ceil_log2(4 / distribution.words);
    const NodePtr block = code_node(index_type, std::array{"$0", "$0 / 2", "$0 / 4"}.at(row), {position});
    const NodePtr within = code_node(index_type, std::array{"$0 % 1", "$0 % 2", "$0 % 4"}.at(row), {position});
    const NodePtr words =
        call(element_of<uint4>, "cleat_words",
             {value_node(element_of<uint4>, &key), value_node(element_of<cl_uint>, &skipped), block}, philox_source);
    const NodePtr parameters = value_node(distribution.parameter_type(), distribution.parameters.data());
    NodePtr drawn = converted_node(
        call(distribution.type, distribution.function, {words, within, parameters}, distribution.source), type);
    stream.position += distribution.words_for(count);
    return drawn;
}

CLEAT_INLINE NodePtr uniform_node(RandomStream& stream, const ElementType& type, std::size_t count, const Number& low,
                                  const Number& high) {
    return random_node(stream, type, count, uniform_distribution(type, low, high));
}

CLEAT_INLINE NodePtr normal_node(RandomStream& stream, const ElementType& type, std::size_t count, const Number& mean,
                                 const Number& deviation) {
    return random_node(stream, type, count, normal_distribution(type, mean, deviation));
}

} // namespace cleat::inline CLEAT_ABI::detail
