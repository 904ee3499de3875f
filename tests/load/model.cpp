// Random commands from six threads, with user events that are late or that fail, against a model on the host.
// CLEAT_TEST_SEEDS=N runs N seeds in each setting. CLEAT_TEST_SECONDS=S runs seeds for S seconds in all.

#include "load/model/round.hpp"
#include "support/deadline.hpp"
#include "support/work.hpp"

namespace model {

void check_profilers(const Lanes& lanes) {
    for (const Lane& lane : lanes)
        if (lane.profiler && lane.profiled_items() != lane.items)
            throw std::runtime_error{"a profiler counts " + std::to_string(lane.profiled_items()) + " of " +
                                     std::to_string(lane.items) + " work-items"};
}

void play_thread(World& world, unsigned seed) {
    Dice dice{seed};
    Lanes own = make_lanes(world.context);
    Lanes& lanes = world.setting.shared ? world.lanes : own;
    const cleat::Queue setup{world.context};
    for (int round = 0; round < 12; ++round) {
        const bool staged = test::can_stage() && dice.one_in(24);
        const Subject subject{staged ? Storage::staged : static_cast<Storage>(dice.below(3)), setup};
        Round{world, lanes.at(dice.below(lanes.size())), subject, dice}.play();
    }
    if (!world.setting.fails)
        check_profilers(own);
}

void play_seed(const cleat::Context& context, const Setting& setting, unsigned seed) {
    constexpr unsigned thread_count = 6;
    World world{context, setting};
    std::vector<std::future<void>> threads;
    for (unsigned id = 0; id < thread_count; ++id)
        threads.push_back(std::async(std::launch::async, play_thread, std::ref(world), thread_count * seed + id));
    for (std::future<void>& thread : threads)
        thread.get();
    if (!setting.fails)
        check_profilers(world.lanes);
}

/// Why the runtime cannot run this setting, or null if it can.
const char* obstacle(const Setting& setting) {
    if (setting.shared && test::early_rusticl())
        return "Rusticl 22 locks a queue while a thread waits for it";
    if (setting.shared && test::runs_on("rusticl") && test::device().driver_version().starts_with("26."))
        return "Rusticl 26 frees the memory of live buffers when six threads share a queue";
    if (setting.fails && !test::cancels_soundly())
        return "the runtime runs commands whose events have failed";
    if (setting.fails && test::runs_on("rusticl") && !test::early_rusticl())
        return "from Mesa 25 on, Rusticl cancels all of a queue's commands once it has cancelled one";
    if (setting.fails && !test::personality().empty())
        return "a personality hides how PoCL cancels only from one thread";
    return nullptr;
}

std::string name_of(const Setting& setting) {
    return std::string{setting.fails ? "failing" : "late"} + (setting.shared ? " shared" : " own") +
           (setting.checked ? " checked" : "");
}

unsigned number_in(const char* variable, unsigned otherwise) {
    const char* const text = std::getenv(variable);
    return text ? static_cast<unsigned>(std::stoul(text)) : otherwise;
}

} // namespace model

TEST_CASE("random commands behind late and failing events do what the model says", "[model]") {
    NEEDS_THREADS();
    std::vector<model::Setting> settings;
    for (const bool checked : {false, true})
        for (const bool fails : {false, true})
            for (const bool shared : {false, true})
                settings.push_back({fails, shared, checked});
    const auto runnable = std::count_if(settings.begin(), settings.end(), std::not_fn(model::obstacle));

    for (const model::Setting& setting : settings) {
        DYNAMIC_SECTION(name_of(setting)) {
            SKIP_UNLESS(!obstacle(setting), obstacle(setting));
            const test::Untuned untuned;
            // Each setting has its own context, as a driver may refuse all later work once a user event has failed.
            const cleat::Context context = setting.checked ? test::new_context(true) : cleat::Context{test::device()};
            if (test::can_stage() && !setting.checked)
                test::start_staging(context);

            const unsigned seeds = model::number_in("CLEAT_TEST_SEEDS", setting.checked ? 1 : 4);
            const std::chrono::milliseconds time = std::chrono::seconds{model::number_in("CLEAT_TEST_SECONDS", 0)};
            const auto end = std::chrono::steady_clock::now() + time / runnable;
            for (unsigned seed = 0; seed < seeds || std::chrono::steady_clock::now() < end; ++seed) {
                CAPTURE(seed);
                const test::Deadline deadline{"seed " + std::to_string(seed) + " of \"" + name_of(setting) + '"'};
                REQUIRE_NOTHROW(model::play_seed(context, setting, seed));
            }
        }
    }
}
