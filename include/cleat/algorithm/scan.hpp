/// \file
/// Prefix sums.
#pragma once

#include <cleat/algorithm/kernels/reduce.hpp>
#include <cleat/algorithm/kernels/scan.hpp>
#include <cleat/algorithm/programs.hpp>
#include <cleat/algorithm/scratch.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// With an initial value, the scan is exclusive.
inline Event run_scan(Form on, const Operand& in, const Operand& out, const std::optional<ElementBits>& initial,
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

} // namespace detail

/// Sets `out[i]` to the elements up to and including `in[i]`, combined in order in the type of `out`. Does not block.
/// Throws unless the sizes agree and `out` is `in` itself or apart from it; a `BuildError` for a bad snippet.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto inclusive_scan(const On& on, const In& in, const Out& out, const Operation& operation = plus) {
    detail::check_lanes<typename In::value_type, typename Out::value_type>();
    return detail::result_of<On>(
        detail::run_scan(on, detail::operand("the input", in), detail::operand("the output", out), {}, operation));
}

/// Like `inclusive_scan`, over `initial` and the elements before `in[i]`.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
auto exclusive_scan(const On& on, const In& in, const Out& out, const typename Out::value_type& initial = {},
                    const Operation& operation = plus) {
    detail::check_lanes<typename In::value_type, typename Out::value_type>();
    return detail::result_of<On>(detail::run_scan(on, detail::operand("the input", in),
                                                  detail::operand("the output", out), detail::element_bits(initial),
                                                  operation));
}

} // namespace cleat::inline CLEAT_ABI
