#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/kernels/each.hpp>
#include <cleat/algorithm/detail/kernels/steps.hpp>
#include <cleat/memory/detail/check/findings.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void check_indices(const char* algorithm, const Queue& queue, const IndexRule& rule) {
    Operand indices = *rule.indices;
    indices.array.reset(); // the algorithm has already acquired the array
    const cl_ulong end = rule.end;
    Job job{algorithm, queue, Family::each, indices.count};
    job.range("x", indices, Access::read_only);
    job.value("limit", job.offset_type(), &end);
    job.define("RISES", rule.rises);
    job.define("HAS_SPARE");
    job.add_sources({index_check_source, each_source});
    job.start();
    const std::array<cl_uint, 4> none{nothing_found};
    const auto found =
        create_buffer(queue.context(), none.size(), sizeof(cl_uint), {}, CL_MEM_COPY_HOST_PTR, none.data());
    for (const std::size_t pass : {0U, 1U})
        job.launch("each", job.chunks().count, {job.chunks().length, found, pass});
    job.finish();
    Command command{queue};
    const auto words = fetch_findings(command, algorithm, found->handle.get(), none.size());
    add_verdict(
        command, algorithm, [=, role = indices.role, is_signed = indices.element.is_signed(), rises = rule.rises] {
            const std::uint64_t value = std::uint64_t{words->at(2)} << 32 | words->at(1);
            const bool negative = is_signed && value >> 63 != 0;
            if (words->front() != nothing_found)
                fail(CL_INVALID_VALUE,
                     {algorithm, ": element ", words->front(), " of ", role, " is ", negative ? "-" : "",
                      negative ? 0 - value : value,
                      value < end ? ", which is less than the one before"
                                  : text({", which is out of range for ", end - (rises ? 1 : 0), " elements"})});
        });
}

} // namespace cleat::inline CLEAT_ABI::detail
