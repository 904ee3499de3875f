#pragma once

#include <cleat/algorithm/detail/kernels/reduce.hpp>
#include <cleat/algorithm/detail/programs.hpp>
#include <cleat/algorithm/detail/reduction.hpp>
#include <cleat/algorithm/detail/scratch_store.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Checks and builds, and returns the commands that write the result to `out`.
inline auto reduce_commands(const Reduction& job, const Queue& on, Scratch& scratch, const Operand& out) {
    const Call call{job.name, on};
    const Operand& second = job.y ? *job.y : job.x;
    call.check(job.x, Access::read_only);
    call.check(second, Access::read_only);
    call.check_same_count(job.x, second);
    call.check(out, Access::write_only);
    if (out.count != 1)
        fail(CL_INVALID_VALUE, {job.name, ": the output must be one element and has ", out.count, "; use slice()"});
    const AlgorithmProgram& program = *program_for(call, {.family = Family::reduce,
                                                          .x = job.x.type,
                                                          .y = job.y ? job.y->type : TypeInfo{},
                                                          .result = out.type,
                                                          .function = job.function,
                                                          .operation = {job.operation, is_real(out.type)},
                                                          .kernels = {sum_chunks_source, reduce_source}});
    const Chunks chunks = chunks_for(program.shape, job.x.count);
    const Bytes& sums = scratch.get(ScratchUse::sums, chunks.count * sizeof(ElementBits));
    return [&job, &program, &second, &sums, chunks, out](const Queue& queue) {
        program.launch(queue, "sum_chunks", chunks.count, job.x.bytes, job.x.offset, second.bytes, second.offset,
                       job.x.count, chunks.length, sums);
        program.launch(queue, "finish_reduce", 1, sums, chunks.count, job.initial, out.bytes, out.offset);
    };
}

CLEAT_INLINE Event Reduction::to_host(Form on, const HostResult& out) const {
    Scratch scratch{on.queue};
    return scratch.run_and_read(on, out, reduce_commands(*this, on.queue, scratch, scratch.result(out.type)));
}

CLEAT_INLINE Event Reduction::to_device(Form on, const Operand& out) const {
    Scratch scratch{on.queue};
    return scratch.run(on, reduce_commands(*this, on.queue, scratch, out));
}

} // namespace cleat::inline CLEAT_ABI::detail
