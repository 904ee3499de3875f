// One thread gives random commands on one subject to one queue, and compares the result with the model.
#pragma once

#include "load/model/gates.hpp"
#include "load/model/subject.hpp"

#include <cleat/algorithm/reduce.hpp>
#include <cleat/algorithm/scan.hpp>
#include <cleat/program/tuned.hpp>
#include <cleat/runtime/sequence.hpp>

namespace model {

/// Throws a `std::runtime_error` that lists its steps if cleat and the model disagree.
class Round {
public:
    Round(World& world, Lane& lane, const Subject& subject, Dice& dice)
        : world_{world}, lane_{lane}, subject_{subject}, dice_{dice} {}

    void play() {
        for (int count = subject_.storage == Storage::staged ? 4 : 10; count > 0; --count) {
            change_subject();
            if (dice_.one_in(3))
                gates_.set_one();
            if (dice_.one_in(4))
                disturb_others();
            if (dice_.one_in(8)) {
                const Effect part = some_part();
                compare(part.first, part.count);
            }
        }
        compare(0, subject_.size);
        insist([&] { expect(subject_.margins_are_intact(queue_), "a command wrote outside its sub-buffer"); });
        if (!setting_.fails)
            check_lane();
        attempt([&] { queue_.finish(); });
    }

private:
    void expect(bool holds, const std::string& fault) const {
        if (holds)
            return;
        const cleat::QueueOptions options = queue_.options();
        throw std::runtime_error{fault + ", with " + subject_.name() + " on a" +
                                 (options.synchronous ? " synchronous" : "") + (options.profiling ? " profiling" : "") +
                                 " queue" + (options.out_of_order ? " that is out of order" : "") + describe(steps_)};
    }

    /// Returns false if the action threw an `Error`, which only a failed user event may cause.
    template <class Action>
    bool attempt(Action action) {
        try {
            action();
            return true;
        } catch (const cleat::Error& error) {
            expect(setting_.fails, error.what());
            was_told_ = true;
            return false;
        }
    }

    template <class Action>
    void insist(Action action) {
        for (int tries = 0; !attempt(action); ++tries)
            expect(tries < 1000, "the queue stays unusable");
    }

    /// A part of a large buffer is still large enough to be staged.
    Effect some_part() {
        const std::size_t most_left_out = small_size / 2, first = dice_.below(most_left_out);
        return {.a = 0,
                .b = dice_.below(1000),
                .first = first,
                .count = subject_.size - first - dice_.below(most_left_out)};
    }

    void change_subject() {
        Effect effect = some_part();
        const unsigned way = dice_.below(subject_.storage == Storage::staged ? 4 : 10);
        if (subject_.array && way < 2) {
            effect.a = 7;
            gates_.set_all();
            record("edit", effect, [&] { return subject_.edit(effect), cleat::Event{}; });
        } else if (subject_.array || way > 2) {
            launch();
        } else if (way == 0 || (way == 1 && subject_.storage == Storage::staged)) {
            effect.slope = 1;
            enqueue("write", effect, true, [&](const auto& on) { return subject_.write(on, effect); });
        } else if (way == 1) {
            enqueue("fill", effect, false, [&](const auto& on) { return subject_.fill(on, effect); });
        } else {
            enqueue("transform", Subject::transform_effect, false,
                    [&](const auto& on) { return subject_.transform(on); });
        }
    }

    void launch() {
        const Effect effect{.a = 2 * dice_.below(100) + 3, .b = dice_.below(1000)};
        const std::size_t size = subject_.size;
        const cleat::Range ranges[] = {cleat::each(size), size, cleat::tuned(size)};
        const std::string names[] = {"each", "launch", "tuned"};
        const unsigned way = size == small_size ? dice_.below(3) : 0;
        const bool by_name = way != 2 && dice_.one_in(3);
        const cleat::Kernel kernel = by_name ? world_.workspace.kernel("affine") : world_.affine;
        const unsigned spins = dice_.one_in(4) ? 20'000 : 0;
        lane_.items += size;
        enqueue(names[way] + (by_name ? " by name" : ""), effect, false,
                [&](const auto& on) { return subject_.launch(on, kernel, ranges[way], effect, spins); });
    }

    /// Gives `command(on)` to the queue in one of its forms, at times behind a new user event.
    template <class Command>
    void enqueue(const std::string& name, const Effect& effect, bool plain_form_blocks, Command command) {
        const unsigned form = dice_.below(plain_form_blocks ? 3 : 4);
        const bool blocks = queue_.options().synchronous || (plain_form_blocks && form < 2);
        if (blocks)
            gates_.set_all();
        std::vector<cleat::Event> waits = last_;
        if (form != 1 && dice_.one_in(4))
            waits.push_back(blocks ? gates_.make_timed() : gates_.make());
        const std::string forms[] = {"barrier and plain ", "plain ", "asynchronous ", "sequence of "};
        record(forms[form] + name + (waits.size() > last_.size() ? " behind a user event" : ""), effect, [&] {
            if (form == 0 && !waits.empty())
                queue_.barrier(waits);
            if (form < 2)
                return command(queue_), cleat::Event{};
            last_ = {form == 2 ? command(queue_.async(waits)) : cleat::sequence(queue_.async(waits), command)};
            return last_.front();
        });
        // A failed command stands for nothing that came before it.
        if (!last_.empty() && last_.front().info<CL_EVENT_COMMAND_EXECUTION_STATUS>() < CL_COMPLETE)
            attempt([&] { last_ = {queue_.barrier()}; });
    }

    /// `run()` returns the step's event, which is empty for a plain command.
    template <class Run>
    void record(const std::string& name, const Effect& effect, Run run) {
        steps_.push_back({name, effect, Fate::unknown});
        events_.emplace_back();
        if (attempt([&] { events_.back() = run(); }))
            steps_.back().fate = Fate::ran;
    }

    /// Does what must not matter to any thread's results.
    void disturb_others() {
        if (dice_.one_in(100)) {
            world_.workspace.load(test::affine_source);
        } else if (dice_.one_in(2)) {
            world_.workspace.load(world_.spare);
        } else if (!setting_.fails) {
            const cleat::Range range = dice_.one_in(2) ? cleat::each(small_size) : cleat::tuned(small_size);
            const cleat::Kernel kernel = dice_.one_in(2) ? world_.workspace.kernel("affine") : world_.affine;
            lane_.items += small_size;
            kernel(queue_, range, lane_.common, 3, dice_.below(1000), 0);
        }
    }

    /// Takes each step's fate from its event, or from whether the queue has reported a loss.
    void settle_fates() {
        // Another thread's failure may come between a command's work and its end, and that thread may get the report.
        const bool others_interfere = setting_.fails && (setting_.shared || queue_.options().synchronous);
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            if (!events_[index]) {
                if (was_told_ || (setting_.fails && setting_.shared))
                    steps_[index].fate = Fate::unknown;
                continue;
            }
            const bool was_told = was_told_; // an event does not report the loss of a plain command
            if (!attempt([&] { events_[index].wait(); }))
                steps_[index].fate = others_interfere ? Fate::unknown : Fate::cancelled;
            was_told_ = was_told;
        }
    }

    void compare(std::size_t first, std::size_t count) {
        gates_.set_all();
        const unsigned way = subject_.array ? 0 : dice_.below(count > small_size ? 2 : 4);
        test::Uints seen, sums;
        unsigned sum = 0;
        insist([&] {
            const auto part = [&] { return subject_.buffer.slice(first, count); };
            if (way == 2)
                sum = cleat::reduce(queue_, part(), 0U);
            if (way == 3) {
                const cleat::Buffer<unsigned> scanned{world_.context, count};
                cleat::inclusive_scan(queue_, part(), scanned);
                sums = scanned.read(queue_);
            }
            if (way == 1 && !setting_.fails)
                seen = part().read(queue_.async(last_)).get();
            else
                seen = subject_.read(queue_, first, count);
        });
        settle_fates();
        // A driver that cancels late may cancel one piece of a command, when another thread has just failed an event.
        const bool may_split =
            setting_.fails && setting_.shared && cleat::detail::quirks_of(queue_.device()).cancels_late;
        expect(explains(steps_, seen, first) || (may_split && explains_each(steps_, seen, first)),
               "the " + std::to_string(count) + " elements from " + std::to_string(first) + ", which run from " +
                   std::to_string(seen.front()) + " to " + std::to_string(seen.back()) + ", differ from the model");
        if (way >= 2)
            std::partial_sum(seen.begin(), seen.end(), seen.begin());
        expect(way != 2 || sum == seen.back(), "reduce differs from the sum of the elements");
        expect(way != 3 || sums == seen, "inclusive_scan differs from the sums of the elements");
    }

    void check_lane() {
        expect(test::is_uniform(lane_.common.read(queue_)), "the pieces of two threads' launches were interleaved");
        if (lane_.profiler && dice_.one_in(2)) {
            const std::uint64_t profiled = lane_.profiled_items();
            expect(profiled <= lane_.items, "the profiler counts work-items that were never launched");
        }
    }

    World& world_;
    Lane& lane_;
    const Subject& subject_;
    Dice& dice_;
    const Setting& setting_ = world_.setting;
    const cleat::Queue& queue_ = lane_.queue;
    std::vector<Step> steps_;
    std::vector<cleat::Event> events_; ///< One for each step.
    std::vector<cleat::Event> last_;   ///< The last asynchronous step, which an out-of-order queue needs to be given.
    bool was_told_ = false;            ///< A call has thrown for a cancelled command.
    Gates gates_{world_.context, dice_, setting_.fails};
};

} // namespace model
