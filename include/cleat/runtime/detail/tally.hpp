/// \file
/// The totals that a `Profiler` keeps of its queue's commands.
#pragma once

#include <cleat/runtime/detail/event_state.hpp>
#include <cleat/runtime/detail/label.hpp>

#include <list>
#include <map>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

struct Tally {
    struct Row {
        std::size_t count = 0;
        std::chrono::nanoseconds time{};
        std::uint64_t amount = 0;
    };

    std::mutex mutex;
    std::map<std::pair<bool, std::string>, Row> rows; ///< By whether it is a kernel, and its name.
};

/// Those of one queue.
struct Tallies {
    std::atomic<bool> any{false};
    std::mutex mutex;
    std::list<std::shared_ptr<Tally>> all;

    template <class Edit>
    void edit(const Edit& change) {
        const std::lock_guard lock{mutex};
        change(all);
        any = !all.empty();
    }
};

/// Held by the queue until its piece of a command ends, and added up when let go.
class TallyRecord {
public:
    CLEAT_SETUP TallyRecord(Tallies& tallies, const Label& label, bool is_first, std::shared_ptr<EventState> event)
        : key_{label.category == std::string_view{"kernel"}, label.name}, row_{is_first ? 1U : 0U, {}, label.amount},
          event_{std::move(event)} {
        tallies.edit([&](const auto& all) { tallies_ = all; });
    }
    TallyRecord(const TallyRecord&) = delete;
    TallyRecord& operator=(const TallyRecord&) = delete;

    CLEAT_SETUP ~TallyRecord() {
        try {
            if (process().forked)
                return;
            row_.time = time_of(*event_, CL_PROFILING_COMMAND_END) - time_of(*event_, CL_PROFILING_COMMAND_START);
            for (const auto& tally : tallies_) {
                const std::lock_guard lock{tally->mutex};
                Tally::Row& total = tally->rows[key_];
                total = {total.count + row_.count, total.time + row_.time, total.amount + row_.amount};
            }
        } catch (const std::exception& error) {
            log(LogLevel::warn, {"a Profiler leaves out a command: ", error.what()});
        }
    }

private:
    std::pair<bool, std::string> key_;
    Tally::Row row_;
    std::shared_ptr<EventState> event_;
    std::list<std::shared_ptr<Tally>> tallies_;
};

} // namespace cleat::inline CLEAT_ABI::detail
