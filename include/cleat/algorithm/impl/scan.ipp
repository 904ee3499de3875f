#pragma once

#include <cleat/algorithm/detail/kernels/reduce.hpp>
#include <cleat/algorithm/detail/kernels/scan.hpp>
#include <cleat/algorithm/detail/programs.hpp>
#include <cleat/algorithm/detail/scratch_store.hpp>
#include <cleat/algorithm/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_scan(Form on, const Operand& in, const Operand& out, const std::optional<ElementBits>& initial,
                            const Operation& operation) {
    const Call call{initial ? "exclusive_scan" : "inclusive_scan", on.queue};
    call.check_elementwise(in, out);
    const AlgorithmProgram& program = *program_for(call, {.family = Family::scan,
                                                          .x = in.type,
                                                          .result = out.type,
                                                          .operation = {operation, is_real(out.type)},
                                                          .kernels = {sum_chunks_source, scan_source}});
    const Chunks chunks = chunks_for(program.shape, in.count);
    const cl_uint exclusive = initial ? 1 : 0;
    const cl_uint uncached = out.size_bytes() > tuning_of(call.queue).cached_bytes && in.bytes != out.bytes ? 1 : 0;
    Scratch scratch{call.queue};
    const Bytes& sums = scratch.get(ScratchUse::sums, chunks.count * sizeof(ElementBits));
    return scratch.run(on, [&](const Queue& queue) {
        if (chunks.count > 1) // nothing needs the last chunk's sum
            program.launch(queue, "sum_chunks", chunks.count - 1, in.bytes, in.offset, in.bytes, in.offset, in.count,
                           chunks.length, sums);
        program.launch(queue, "scan_chunks", chunks.count, in.bytes, in.offset, in.bytes, in.offset, in.count,
                       chunks.length, sums, out.bytes, out.offset, initial.value_or(ElementBits{}), exclusive,
                       uncached);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
