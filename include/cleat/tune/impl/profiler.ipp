#pragma once

#include <cleat/core/detail/decimal.hpp>
#include <cleat/tune/detail/command_totals.hpp>
#include <cleat/tune/profiler.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Profiler::Profiler(const Queue& queue) {
    const detail::QueueState& own = detail::Internals::state(queue);
    if (!own.options.profiling)
        detail::fail(CL_PROFILING_INFO_NOT_AVAILABLE,
                     {"a Profiler needs a Queue that was made with {.profiling = true}"});
    if (own.quirks.gives_no_times)
        detail::fail(CL_PROFILING_INFO_NOT_AVAILABLE,
                     {"a Profiler cannot work on ", own.device.name(), ", as its driver does not time commands"});
    state_ = detail::share<detail::ProfilerState>(queue);
}

CLEAT_INLINE std::vector<CommandTotal> Profiler::totals() const {
    std::vector<CommandTotal> all = state().finished_totals();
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
        constexpr const char* prefixes[] = {"", "k", "M", "G", "T"};
        std::size_t prefix = 0;
        double rate = total.rate();
        for (; rate >= 1000 && prefix + 1 < std::size(prefixes); ++prefix)
            rate /= 1000;
        row(total.name,
            {detail::text({total.count}), detail::fixed(time / 1e6, 3),
             detail::fixed(time / 1e3 / static_cast<double>(std::max<std::size_t>(total.count, 1)), 1),
             detail::fixed(rate, 3)},
            detail::text({" ", prefixes[prefix],
                          total.items == 0 ? "B/s"
                          : prefix == 0    ? "items/s"
                                           : " items/s"}));
    }
    return out;
}

} // namespace cleat::inline CLEAT_ABI
