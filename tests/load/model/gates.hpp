// One thread's user events, which are set late and in any order.
#pragma once

#include <cleat/runtime/user_event.hpp>

#include <future>
#include <random>
#include <thread>

namespace model {

class Dice {
public:
    explicit Dice(unsigned seed) : random_{seed} {}

    /// From 0 up to `count`, which is left out.
    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
    bool one_in(unsigned count) { return below(count) == 0; }

private:
    std::mt19937 random_;
};

class Gates {
public:
    Gates(cleat::Context context, Dice& dice, bool fails) : context_{std::move(context)}, dice_{dice}, fails_{fails} {}

    /// An event that this thread sets later. The thread must not block until then.
    cleat::Event make() { return unset_.emplace_back(context_); }

    /// An event that another thread sets soon, so that this thread may block behind it.
    cleat::Event make_timed() {
        cleat::UserEvent gate{context_};
        const std::chrono::microseconds delay{dice_.below(1000)};
        timers_.push_back(std::async(std::launch::async, [gate, delay, fails = will_fail()] {
            std::this_thread::sleep_for(delay);
            set(gate, fails);
        }));
        return gate;
    }

    void set_one() {
        if (unset_.empty())
            return;
        const auto chosen = unset_.begin() + dice_.below(unset_.size());
        set(*chosen, will_fail());
        unset_.erase(chosen);
    }

    void set_all() {
        while (!unset_.empty())
            set_one();
        for (std::future<void>& timer : std::exchange(timers_, {}))
            timer.get();
    }

private:
    bool will_fail() { return fails_ && dice_.one_in(3); }

    static void set(const cleat::UserEvent& gate, bool fails) {
        if (fails)
            gate.fail(CL_OUT_OF_RESOURCES);
        else
            gate.complete();
    }

    cleat::Context context_;
    Dice& dice_;
    bool fails_;
    std::vector<cleat::UserEvent> unset_;
    std::vector<std::future<void>> timers_;
};

} // namespace model
