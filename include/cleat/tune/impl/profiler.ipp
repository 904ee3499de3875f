#pragma once

#include <cleat/core/detail/decimal.hpp>
#include <cleat/tune/detail/command_totals.hpp>
#include <cleat/tune/profiler.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {

namespace detail {

struct ProfilerState {
    Queue queue;
    std::shared_ptr<CommandTotals> totals = share<CommandTotals>();

    CLEAT_SETUP explicit ProfilerState(Queue given) : queue{std::move(given)} {
        QueueState& own = Internals::state(queue);
        if (!own.options.profiling)
            fail(CL_PROFILING_INFO_NOT_AVAILABLE, {"a Profiler needs a Queue that was made with {.profiling = true}"});
        const std::lock_guard lock{own.mutex};
        own.observers.push_back({this, [all = totals](QueueState&, const CommandPiece& piece) { all->add(piece); }});
    }
    ProfilerState(const ProfilerState&) = delete;
    ProfilerState& operator=(const ProfilerState&) = delete;

    CLEAT_SETUP ~ProfilerState() {
        if (process().forked)
            return;
        QueueState& own = Internals::state(queue);
        const std::lock_guard lock{own.mutex};
        own.observers.remove_if([&](const Observer& observer) { return observer.owner == this; });
    }
};

} // namespace detail

CLEAT_INLINE Profiler::Profiler(const Queue& queue) { state_ = detail::share<detail::ProfilerState>(queue); }

CLEAT_INLINE std::vector<CommandTotal> Profiler::totals() const {
    const detail::ProfilerState& own = state();
    if (detail::Internals::state(own.queue).may_finish())
        own.queue.finish();
    std::vector<CommandTotal> all = own.totals->ended();
    std::stable_sort(all.begin(), all.end(),
                     [](const CommandTotal& a, const CommandTotal& b) { return a.time > b.time; });
    return all;
}

CLEAT_INLINE std::string Profiler::table() const {
    const std::vector<CommandTotal> all = totals();
    std::size_t width = 7;
    for (const CommandTotal& total : all)
        width = (std::max)(width, total.name.size());
    std::string out;
    const auto row = [&](std::string_view name, std::initializer_list<std::string> cells, std::string_view unit) {
        detail::append(out, {name, std::string(width - name.size(), ' ')});
        for (const std::string& cell : cells)
            detail::append(out, {std::string(12 - std::min<std::size_t>(cell.size(), 11), ' '), cell});
        detail::append(out, {unit, "\n"});
    };
    row("command", {"count", "total ms", "mean us", "rate"}, "");
    for (const CommandTotal& total : all) {
        const auto time = static_cast<double>(total.time.count());
        row(total.name,
            {detail::text({total.count}), detail::fixed(time / 1e6, 3),
             detail::fixed(time / 1e3 / static_cast<double>(std::max<std::size_t>(total.count, 1)), 1),
             detail::fixed(total.rate() / 1e9, 3)},
            total.items != 0 ? " G items/s" : " GB/s");
    }
    return out;
}

} // namespace cleat::inline CLEAT_ABI
