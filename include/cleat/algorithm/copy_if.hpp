/// \file
/// Copies the elements that pass a test.
#pragma once

#include <cleat/algorithm/kernels/reduce.hpp>
#include <cleat/algorithm/kernels/select.hpp>
#include <cleat/algorithm/programs.hpp>
#include <cleat/algorithm/scratch.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

inline Event run_copy_if(Form on, const Operand& in, const Operand& out, std::string_view predicate,
                         const HostResult& count) {
    const Call call{"copy_if", on.queue};
    call.check(in, Access::read_only);
    call.check(out, Access::write_only);
    call.check_apart(in, out);
    if (out.count < in.count)
        fail(CL_INVALID_VALUE,
             {"copy_if: the output has ", out.count, " elements and needs room for all ", in.count, " of the input"});
    const AlgorithmProgram& program = *program_for(call, {.family = Family::select,
                                                          .x = in.type,
                                                          .result = type_of<std::size_t>,
                                                          .function = predicate,
                                                          .operation = {plus, false},
                                                          .kernels = {sum_chunks_source, select_source}});
    const Chunks chunks = chunks_for(program.shape, in.count);
    Scratch scratch{call.queue};
    const Bytes& sums = scratch.get(ScratchUse::sums, chunks.count * sizeof(std::size_t));
    const Bytes copied = scratch.result(count.type).bytes;
    return scratch.run_and_read(on, count, [&](const Queue& queue) {
        if (chunks.count == 0)
            return copied.fill(queue, 0);
        program.launch(queue, "sum_chunks", chunks.count - 1, in.bytes, in.offset, in.bytes, in.offset, in.count,
                       chunks.length, sums);
        program.launch(queue, "select_chunks", chunks.count, in.bytes, in.offset, in.bytes, in.offset, in.count,
                       chunks.length, sums, out.bytes, out.offset, copied);
    });
}

} // namespace detail

/// Copies to the start of `out`, in order, the elements for which a snippet of OpenCL C over `x` and its index `i` is
/// true. Blocks and returns their number, or with `queue.async(...)` returns a `Future` of it.
/// Throws if `out` is shorter than `in` or overlaps it; a `BuildError` for a bad snippet.
template <QueueOrAsync On, NumericRange In, NumericRange Out>
requires SameDeviceType<typename In::value_type, typename Out::value_type>
[[nodiscard]] auto copy_if(const On& on, const In& in, const Out& out, std::string_view predicate) {
    return detail::value_of<std::size_t, On>([&](const detail::HostResult& count) {
        return detail::run_copy_if(on, detail::operand("the input", in), detail::operand("the output", out), predicate,
                                   count);
    });
}

} // namespace cleat::inline CLEAT_ABI
