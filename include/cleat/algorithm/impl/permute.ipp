#pragma once

#include <cleat/algorithm/detail/kernels/steps.hpp>
#include <cleat/algorithm/detail/launches.hpp>
#include <cleat/algorithm/permute.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE Event run_gather(AnyQueue on, const Operand& indices, const Operand& in, const Operand& out,
                              BadIndex on_bad) {
    Job job{"gather", on, Family::each, out.count};
    check_same_count(job.name(), indices, out);
    check_index_width(job.name(), indices, in.count - (in.count != 0 ? 1 : 0));
    job.range("x", in, Access::read_only, AccessPattern::anywhere, words_of(in, out));
    job.range("indices", indices, Access::read_only, AccessPattern::elementwise);
    job.range("out", out, Access::write_only, AccessPattern::elementwise, words_of(in, out));
    job.number("size", in.count);
    job.check_indices({&indices, in.count}, on_bad);
    job.add_sources({gather_source});
    return run_each(job);
}

CLEAT_INLINE Event run_scatter(AnyQueue on, const Operand& in, const Operand& indices, const Operand& out,
                               BadIndex on_bad) {
    Job job{"scatter", on, Family::each, in.count};
    check_same_count(job.name(), in, indices);
    const std::size_t places = (std::min)(in.count, out.count);
    check_index_width(job.name(), indices, places - (places != 0 ? 1 : 0));
    const ElementType words = words_of(in, out);
    job.range("x", in, Access::read_only, AccessPattern::anywhere, words);
    job.range("indices", indices, Access::read_only);
    job.range("out", out, Access::write_only, AccessPattern::anywhere, words);
    job.number("size", out.count);
    job.check_indices({&indices, out.count}, on_bad);
    job.add_sources({scatter_source});
    if (words.word == words.size)
        return run_each(job);
    job.define("HAS_SPARE");
    job.add_sources({each_source});
    job.start();
    const auto picked = job.scratch(ScratchUse::table, out.count * sizeof(cl_uint));
    for (const std::size_t pass : {0U, 1U})
        job.launch("each", job.chunks().count, {job.chunks().length, picked, pass});
    return job.finish();
}

CLEAT_INLINE Event run_reverse(AnyQueue on, const Operand& data) {
    Job job{"reverse", on, Family::each, data.count / 2};
    job.range("x", data, Access::read_write, AccessPattern::anywhere, words_of(data, data));
    job.number("size", data.count);
    job.add_sources({reverse_source});
    return run_each(job);
}

} // namespace cleat::inline CLEAT_ABI::detail
