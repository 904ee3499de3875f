/// \file
/// Applies a function to every element.
#pragma once

#include <cleat/algorithm/kernels/transform.hpp>
#include <cleat/algorithm/programs.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// `y` is null for one input.
inline Event run_transform(Form on, const Operand& x, const Operand* y, const Operand& out, std::string_view function) {
    const Call call{"transform", on.queue};
    const Operand& second = y ? *y : x;
    call.check_elementwise(x, out);
    call.check_elementwise(second, out);
    const AlgorithmProgram& program = *program_for(call, {.family = Family::transform,
                                                          .x = x.type,
                                                          .y = y ? y->type : TypeInfo{},
                                                          .result = out.type,
                                                          .function = function,
                                                          .kernels = {transform_source}});
    const Chunks chunks = chunks_for(program.shape, x.count);
    const auto commands = [&](const Queue& queue) {
        program.launch(queue, "transform_chunks", chunks.count, x.bytes, x.offset, second.bytes, second.offset, x.count,
                       chunks.length, out.bytes, out.offset);
    };
    if (on.async)
        return sequence(*on.async, commands);
    commands(on.queue);
    return {};
}

} // namespace detail

/// Sets `out[i]` to a snippet of OpenCL C over `x`, which is `in[i]`, and `i`. Does not block.
/// Throws unless the sizes agree and `out` is `in` itself or apart from it; a `BuildError` for a bad snippet.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto transform(const On& on, const In& in, const Out& out, std::string_view function) {
    return detail::result_of<On>(detail::run_transform(on, detail::operand("the input", in), nullptr,
                                                       detail::operand("the output", out), function));
}

/// The same over two inputs, whose elements are `x` and `y`.
template <QueueOrAsync On, NumericRange X, NumericRange Y, NumericRange Out>
auto transform(const On& on, const X& x, const Y& y, const Out& out, std::string_view function) {
    const detail::Operand second = detail::operand("the second input", y);
    return detail::result_of<On>(detail::run_transform(on, detail::operand("the first input", x), &second,
                                                       detail::operand("the output", out), function));
}

} // namespace cleat::inline CLEAT_ABI
