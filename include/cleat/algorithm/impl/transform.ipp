#pragma once

#include <cleat/algorithm/detail/kernels/transform.hpp>
#include <cleat/algorithm/detail/programs.hpp>
#include <cleat/algorithm/transform.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_transform(Form on, const Operand& x, const Operand* y, const Operand& out,
                                 std::string_view function) {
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

} // namespace cleat::inline CLEAT_ABI::detail
