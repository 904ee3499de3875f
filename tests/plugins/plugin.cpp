// A shared library with a hidden copy of cleat.
#include "plugin.hpp"

#include "busy.hpp"

#include <cleat/algorithm.hpp>
#include <cleat/algorithm/detail/scratch_store.hpp>
#include <cleat/runtime/user_event.hpp>

namespace {

using namespace cleat;

struct Pair {
    int first, second;
};
CLEAT_STRUCT(Pair, first, second);

std::optional<Busy> global;

} // namespace

constinit const Plugin plugin{
    .make_queue = [] { return Queue{best_device()}; },
    .make_gate = [](const Context& context) { return UserEvent{context}; },
    .make_source =
        [] { return Source{"kernel void first(Pair pair, global int* out) { *out = pair.first; }"}.type<Pair>(); },
    .sort = [](const Queue& queue, const Buffer<int>& keys) { sort(queue, keys); },
    .reduce = [](const Queue& queue, const Buffer<int>& values) { return reduce(queue, values); },
    .scratch_bytes = [](const Context& context) { return context.slot<detail::ScratchStore>().size_bytes(); },
    .call_back = [](const Event& event, void (*function)()) { event.on_complete([function](cl_int) { function(); }); },
    .fail_to_build =
        [](const Context& context) {
            Program{context, "not a program"};
        },
    .count = [](const Context& context) { return ++context.slot<Counter>().count; },
    .log = [] { detail::log(LogLevel::warn, {"from the plug-in"}); },
    .leave_work_running = [] { global.emplace(); },
};
