#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/kernels/report.hpp>
#include <cleat/algorithm/detail/report_memory.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The number of places that a report tells apart. The last of them also stands for all later places.
inline cl_uint reported_places(const Operand& indices) {
    return static_cast<cl_uint>(std::min<std::size_t>(indices.count, CL_UINT_MAX));
}

CLEAT_INLINE void Job::check_indices(const IndexRule& rule, BadIndex on_bad) {
    if (on_bad == BadIndex::skip)
        return add_sources({no_report_source});
    index_rule_ = rule;
    report_ = {.role = "the report", .count = std::tuple_size_v<IndexReport>, .element = element_of<cl_uint>};
    std::tie(report_.buffer, report_stamp_) =
        scratch_.stamped(ScratchUse::report, sizeof(IndexReport), reported_places(*rule.indices));
    range("report", report_, Access::read_write);
    value("report_stamp", element_of<cl_uint>, &report_stamp_);
    add_sources({report_source});
    host_report_ = queue_.context.slot<ReportMemory>().take(queue_);
}

CLEAT_INLINE Verdict Job::read_report() const {
    const auto report = std::static_pointer_cast<IndexReport>(host_report_);
    Command command{on_.queue};
    command.keep_alive(report);
    command.enqueue({CommandKind::transfer, "read the report of bad indices", sizeof *report}, [&](const Ticket& t) {
        return api::clEnqueueReadBuffer(t.queue, report_.buffer->handle.get(), CL_FALSE, 0, sizeof *report,
                                        report->data(), t.wait_count, t.waits, t.event);
    });
    const Operand& indices = *index_rule_.indices;
    return {command.last_piece(),
            [report, stamp = report_stamp_, places = reported_places(indices), algorithm = name(), role = indices.role,
             is_signed = indices.element.is_signed(), size = index_rule_.size, are_offsets = index_rule_.are_offsets] {
                const auto [key, low, high] = *report;
                if (key <= stamp - places)
                    return;
                if (stamp - key == CL_UINT_MAX - 1)
                    fail(CL_INVALID_VALUE, {algorithm, ": element ", stamp - key, " of ", role,
                                            ", or a later element, is not valid for ", size, " elements"});
                const std::uint64_t value = std::uint64_t{high} << 32 | low;
                const bool negative = is_signed && value >> 63 != 0;
                fail(CL_INVALID_VALUE,
                     {algorithm, ": element ", stamp - key, " of ", role, " is ", negative ? "-" : "",
                      negative ? 0 - value : value,
                      are_offsets && value <= size ? ", which is less than the one before"
                                                   : text({", which is out of range for ", size, " elements"})});
            }};
}

} // namespace cleat::inline CLEAT_ABI::detail
