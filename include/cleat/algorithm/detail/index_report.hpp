/// \file
/// The report of bad indices of one call, which its kernels write and the host reads without blocking.
#pragma once

#include <cleat/algorithm/detail/arguments.hpp>
#include <cleat/algorithm/detail/host_slots.hpp>
#include <cleat/algorithm/detail/scratch_store.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The words that kernels/report.hpp describes.
using IndexReport = std::array<cl_uint, 12>;

class IndexReporter {
public:
    /// Adds the checks of one program, and returns the number of the first.
    cl_uint add(std::span<const IndexCheck> checks) {
        checks_.insert(checks_.end(), checks.begin(), checks.end());
        for (const IndexCheck& check : checks) // the last place also stands for all later places
            places_ = (std::max)(places_, static_cast<cl_uint>(std::min<std::size_t>(check.places, CL_UINT_MAX)));
        return static_cast<cl_uint>(checks_.size() - checks.size());
    }

    [[nodiscard]] bool is_needed() const { return !checks_.empty(); }

    /// Takes the memory for the report. Kernels write to the slot `direct` unless it is null. No check may be added
    /// afterwards.
    void start(QueueState& queue, Scratch& scratch, std::shared_ptr<HostSlot> direct) {
        direct_ = std::move(direct);
        if (direct_) {
            stamp_ = places_;
            return;
        }
        std::tie(buffer_, stamp_) = scratch.stamped(ScratchUse::report, sizeof(IndexReport), places_);
        pinned_ = queue.context.slot<HostSlots>().for_read(queue);
    }

    [[nodiscard]] const std::shared_ptr<HostSlot>& direct_slot() const { return direct_; }
    [[nodiscard]] cl_mem memory() const { return (direct_ ? direct_->buffer() : buffer_)->handle.get(); }
    [[nodiscard]] std::size_t offset() const { return direct_ ? direct_->offset() : 0; }
    [[nodiscard]] cl_uint stamp() const { return stamp_; }

    /// Returns the verdict on the report. It has no event if kernels write to the host. Otherwise this enqueues a read,
    /// and the verdict is empty if that read is left out.
    [[nodiscard]] Verdict verdict(const char* algorithm, const Queue& queue, bool has_int64) {
        std::shared_ptr<HostSlot> slot = direct_ ? direct_ : pinned_;
        auto pageable = slot ? nullptr : share<IndexReport>();
        void* const words = slot ? slot->data() : pageable->data();
        EventPtr read;
        if (!direct_) {
            Command command{queue};
            command.keep_alive(slot ? std::shared_ptr<const void>{slot} : pageable);
            command.enqueue({CommandKind::transfer, "read the report of bad indices", sizeof(IndexReport)},
                            [&](const Ticket& t) {
                                return api::clEnqueueReadBuffer(t.queue, memory(), CL_FALSE, 0, sizeof(IndexReport),
                                                                words, t.wait_count, t.waits, t.event);
                            });
            read = command.last_piece();
            if (!read)
                return {};
        }
        return {read, [slot = std::move(slot), pageable = std::move(pageable), words, checks = std::move(checks_),
                       stamp = stamp_, places = places_, algorithm, has_int64] {
                    IndexReport report;
                    std::memcpy(report.data(), words, sizeof report);
                    if (slot)
                        slot->may_be_written = false;
                    if (report[0] > stamp - places)
                        fail_index(algorithm, report, checks, stamp - report[0], has_int64);
                }};
    }

private:
    [[noreturn]] CLEAT_COLD static void fail_index(const char* algorithm, const IndexReport& report,
                                                   std::span<const IndexCheck> checks, cl_uint place, bool has_int64) {
        const auto number_at = [&](std::size_t first, std::size_t bytes) {
            std::uint64_t number = 0;
            for (std::size_t k = 0; k < bytes; ++k)
                number |= std::uint64_t{report[first + k] & 0xFFU} << 8 * k;
            return number;
        };
        // A ticket has 24 bits. Once those have run out, the words no longer hold the index.
        const bool is_known = report[1] < 1U << 24 && place != CL_UINT_MAX - 1;
        const IndexCheck& check = checks[is_known ? number_at(10, 2) : 0];
        if (!is_known)
            fail(CL_INVALID_VALUE,
                 {algorithm, ": element ", place, " of ", check.role, ", or a later element, is not valid"});
        const std::size_t bytes = has_int64 ? 8 : 4;
        const std::uint64_t value = number_at(2, bytes), sign = std::uint64_t{1} << (8 * bytes - 1);
        const bool is_negative = check.is_signed && (value & sign) != 0;
        fail(CL_INVALID_VALUE, {algorithm, ": element ", place, " of ", check.role, " is ", is_negative ? "-" : "",
                                is_negative ? 2 * sign - value : value,
                                check.are_offsets && value <= check.size
                                    ? ", which is less than the one before"
                                    : text({", which is out of range for ", check.size, " elements"})});
    }

    std::vector<IndexCheck> checks_;
    cl_uint places_ = 1, stamp_ = 0;
    std::shared_ptr<BufferState> buffer_;
    std::shared_ptr<HostSlot> direct_; ///< Set if the kernels write the report to the host.
    std::shared_ptr<HostSlot> pinned_; ///< Otherwise the report is read into this slot, unless it is null.
};

} // namespace cleat::inline CLEAT_ABI::detail
