// A shared library with a hidden copy of cleat.
#include "plugin.hpp"

#include "busy.hpp"

#include <cleat/algorithm.hpp>
#include <cleat/memory/stream.hpp>
#include <cleat/runtime/user_event.hpp>

namespace {

using namespace cleat;

struct Pair {
    int first, second;
};
CLEAT_STRUCT(Pair, first, second);

std::optional<Busy> global;

/// Both run under the loader's lock.
struct AtBothEnds {
    bool use_at_end = false;

    AtBothEnds() {
        if (!std::getenv("STREAM_WHEN_LOADED"))
            return;
        const Queue queue{best_device()};
        std::vector<int> values(1000, 3);
        stream(queue, values, values, [&](const auto&, const auto& out, std::size_t) { out.fill(queue, 4); },
               {.chunk_size = 100});
        std::printf("%d\n", values.back());
    }

    ~AtBothEnds() {
        if (!use_at_end)
            return;
        const Queue queue{best_device()};
        const Program program{queue.context(), "kernel void late(int x) {}"};
        queue.finish();
    }
} both_ends;

} // namespace

constinit const Plugin plugin{
    .make_queue = [] { return Queue{best_device()}; },
    .make_gate = [](const Context& context) { return UserEvent{context}; },
    .make_source =
        [] { return Source{"kernel void first(Pair pair, global int* out) { *out = pair.first; }"}.type<Pair>(); },
    .sort = [](const Queue& queue, const Buffer<int>& keys) { sort(queue, keys); },
    .reduce = [](const Queue& queue, const Buffer<int>& values) { return reduce(queue, values); },
    .call_back = [](const Event& event, void (*function)()) { event.on_complete([function](cl_int) { function(); }); },
    .fail_to_build =
        [](const Context& context) {
            Program{context, "not a program"};
        },
    .count = [](const Context& context) { return ++context.slot<Counter>().count; },
    .log = [] { detail::log(LogLevel::warn, {"from the plug-in"}); },
    .finish = [](const Queue& queue) { queue.finish(); },
    .use_when_unloaded = [] { both_ends.use_at_end = true; },
    .leave_work_running = [] { global.emplace(); },
};
