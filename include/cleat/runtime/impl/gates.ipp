#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/runtime/detail/gates.hpp>

#include <algorithm>
#include <chrono>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void Gates::escape(Gate& gate) {
    const std::lock_guard lock{mutex};
    if (gate.is_open() && !std::exchange(gate.escaped, true))
        ++escaped;
}

CLEAT_INLINE void Gates::add(GateList& list, const GateList& more) {
    constexpr std::size_t most = 64; // or a long chain of gates would take quadratic memory
    std::erase_if(list, [](const std::shared_ptr<Gate>& gate) { return !gate->is_open(); });
    for (const std::shared_ptr<Gate>& gate : more)
        if (gate->is_open() && !contains(list, gate))
            list.size() < most ? list.push_back(gate) : escape(*gate);
}

CLEAT_INLINE std::shared_ptr<Gates> gates_of(cl_context context) {
    register_module();
    retire();
    Process& own = process();
    std::list<std::shared_ptr<Gates>> seen; // ends after the lock, as the end of one calls the driver
    const std::lock_guard lock{own.mutex};
    own.forget_ended();
    for (const std::weak_ptr<Gates>& entry : own.gates)
        if (const auto& gates = seen.emplace_back(entry.lock()); gates && gates->context == context)
            return gates;
    auto fresh = share<Gates>();
    fresh->context = context;
    own.gates.emplace_back(fresh);
    return fresh;
}

CLEAT_INLINE void retire(std::shared_ptr<EventState> event) {
    using Clock = std::chrono::steady_clock;
    struct Kept {
        std::mutex mutex;
        std::list<std::pair<Clock::time_point, std::shared_ptr<EventState>>> events;
    };
    static auto* const kept = new Kept;
    const std::lock_guard lock{kept->mutex};
    const Clock::time_point now = Clock::now();
    while (!kept->events.empty() && now - kept->events.front().first > std::chrono::seconds{1})
        kept->events.pop_front();
    if (event)
        kept->events.emplace_back(now, std::move(event));
}

CLEAT_INLINE bool any_open(const GateList& list) noexcept {
    return std::any_of(list.begin(), list.end(), [](const std::shared_ptr<Gate>& gate) { return gate->is_open(); });
}

CLEAT_INLINE bool may_wait(EventState& event) {
    if (!process().may_block())
        return false;
    const std::shared_ptr<Gates> gates = gates_of(event.context);
    return (!any_open(event.ahead) && (event.foreign ? gates->open : gates->escaped) == 0) || has_ended(event);
}

} // namespace cleat::inline CLEAT_ABI::detail
