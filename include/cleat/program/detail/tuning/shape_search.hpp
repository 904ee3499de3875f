/// \file
/// Decides which work-group shape each launch of `tuned` tries, and which wins.
///
/// It goes in rounds, each planned once the last one's times are in. First the likeliest shapes and the best one's
/// neighbours get a launch each, and the close ones more. The best then takes turns with the driver's choice, on fresh
/// times.
#pragma once

#include <cleat/program/detail/tuning/shapes.hpp>

#include <cmath>
#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

class ShapeSearch {
public:
    /// Times are for one work-item. Nothing is to be gained where the driver's choice takes less than `negligible`.
    ShapeSearch(const ShapeSpace& space, double negligible) : space_{space}, negligible_{negligible} {}

    [[nodiscard]] bool is_settled() const noexcept { return winner_.has_value(); }

    /// How many times as fast as the driver's choice the winner was.
    [[nodiscard]] double gain() const noexcept { return gain_; }

    /// For a launch that is no trial.
    [[nodiscard]] Size3 choice() const {
        if (winner_)
            return *winner_;
        const Record* const best = leader();
        return best && !driver().times.empty() && best->time() < 0.9 * driver().time() ? best->shape : no_shape;
    }

    /// Each must be answered by `record`. There is none while a round's times are awaited.
    CLEAT_SETUP std::optional<Size3> next_trial() {
        if (plan_.empty() || winner_)
            return std::nullopt;
        const Size3 shape = plan_.front();
        plan_.erase(plan_.begin());
        ++awaited_;
        return shape;
    }

    /// Answers a trial that was not made.
    CLEAT_SETUP void put_back(const Size3& shape) {
        --awaited_;
        plan_.insert(plan_.begin(), shape);
    }

    /// Whether a size that only these shapes suit can tell anything.
    template <class Suits>
    [[nodiscard]] bool can_learn_from(const Suits& suits) const {
        const auto suited =
            std::count_if(records_.begin() + 1, records_.end(), [&](const Record& one) { return suits(one.shape); });
        return challenger_ ? suits(*challenger_) : 2 * static_cast<std::size_t>(suited) >= records_.size();
    }

    /// With no time, the shape could not run.
    CLEAT_SETUP void record(const Size3& shape, std::optional<double> time) {
        --awaited_;
        ++trials_;
        if (challenger_ && time)
            duel_[shape == no_shape ? 0 : 1].push_back(*time);
        else if (time)
            record_of(shape).times.push_back(*time);
        else
            ++record_of(shape).failures;
        advance();
    }

    /// Plans the first round, or goes on from what `save` gave.
    CLEAT_SETUP void start(const std::vector<std::int64_t>& saved = {}) {
        for (std::size_t at = 0; at + 4 <= saved.size(); at += 4) {
            Size3 shape;
            std::transform(&saved[at], &saved[at + 3], shape.begin(),
                           [](std::int64_t side) { return static_cast<std::size_t>(side); });
            if (shape != no_shape && !space_.holds(shape))
                continue;
            if (saved[at + 3] < 0)
                winner_ = shape;
            else
                record_of(shape).times.push_back(static_cast<double>(saved[at + 3]) / saved_scale);
            ++trials_;
        }
        advance();
    }

    /// A shape and a time for each trial, or the winner and -1.
    [[nodiscard]] CLEAT_SETUP std::vector<std::int64_t> save() const {
        std::vector<std::int64_t> saved;
        const auto add = [&](const Size3& shape, std::int64_t time) {
            for (const std::size_t side : shape)
                saved.push_back(static_cast<std::int64_t>(side));
            saved.push_back(time);
        };
        if (winner_)
            add(*winner_, -1);
        for (const Record& one : winner_ ? std::vector<Record>{} : records_)
            for (const double time : one.times)
                add(one.shape, std::llround(time * saved_scale));
        return saved;
    }

private:
    static constexpr double saved_scale = 1e6;
    static constexpr double clearly = 0.97; ///< Of the driver's time.
    static constexpr std::size_t most_trials = 64;

    struct Record {
        Size3 shape{};
        std::vector<double> times{};
        std::size_t failures = 0;

        /// The least, as a first launch and noise only add.
        [[nodiscard]] double time() const {
            return times.empty() ? HUGE_VAL : *std::min_element(times.begin(), times.end());
        }
        [[nodiscard]] std::size_t tries() const { return times.size() + failures; }
    };

    [[nodiscard]] const Record& driver() const { return records_.front(); }

    CLEAT_SETUP Record& record_of(const Size3& shape) {
        const auto found =
            std::find_if(records_.begin(), records_.end(), [&](const Record& one) { return one.shape == shape; });
        return found != records_.end() ? *found : records_.emplace_back(Record{shape});
    }

    /// Of all but the driver's choice.
    [[nodiscard]] const Record* leader() const {
        const auto best = std::min_element(records_.begin() + 1, records_.end(),
                                           [](const Record& a, const Record& b) { return a.time() < b.time(); });
        return best != records_.end() && !best->times.empty() ? &*best : nullptr;
    }

    CLEAT_SETUP void advance() {
        if (winner_ || awaited_ != 0 || !plan_.empty())
            return;
        if (trials_ >= most_trials || driver().time() < negligible_)
            winner_ = no_shape;
        else
            challenger_ ? judge_duel() : screen();
    }

    CLEAT_SETUP void screen() {
        for (const Size3& shape : space_.likeliest())
            if (record_of(shape).tries() == 0)
                plan_.push_back(shape);
        for (std::size_t tries = driver().tries(); tries < 2; ++tries) // the very first launch may compile
            plan_.insert(tries == 0 ? plan_.begin() : plan_.end(), no_shape);
        if (!plan_.empty())
            return;
        const std::optional<Record> best = leader() ? std::optional{*leader()} : std::nullopt;
        if (best && plan_retries(best->time()))
            return;
        if (best && best->time() < 1.1 * driver().time() && (plan_climb(*best) || plan_close_ones(best->time())))
            return;
        if (best && best->time() < clearly * driver().time()) {
            challenger_ = best->shape;
            judge_duel();
        } else {
            winner_ = no_shape;
        }
    }

    /// A shape that was far slower at its one launch may have been compiled then.
    CLEAT_SETUP bool plan_retries(double best) {
        for (const Record& one : records_)
            if (one.tries() == 1 && one.failures == 0 && one.time() > 8 * (std::min)(best, driver().time()))
                plan_.push_back(one.shape);
        return !plan_.empty();
    }

    CLEAT_SETUP bool plan_climb(const Record& best) {
        const std::size_t most_shapes = space_.policy.is_cpu ? 12 : 16, at_once = space_.policy.is_cpu ? 4 : 6;
        if (best.time() > 0.98 * climbed_from_)
            return false;
        climbed_from_ = best.time();
        for (const Size3& shape : space_.neighbours(best.shape))
            if (plan_.size() < at_once && records_.size() <= most_shapes && record_of(shape).tries() == 0)
                plan_.push_back(shape);
        return !plan_.empty();
    }

    /// The best three, where they are close.
    CLEAT_SETUP bool plan_close_ones(double best) {
        std::vector<Record> ranked{records_.begin() + 1, records_.end()};
        std::sort(ranked.begin(), ranked.end(), [](const Record& a, const Record& b) { return a.time() < b.time(); });
        for (std::size_t rank = 0; rank < 3 && rank < ranked.size() && !compared_; ++rank)
            if (ranked[rank].time() < 1.15 * best && ranked[rank].tries() < 3)
                plan_.push_back(ranked[rank].shape);
        compared_ = true;
        const std::vector<Size3> once = plan_;
        plan_.insert(plan_.end(), once.rbegin(), once.rend());
        return !plan_.empty();
    }

    CLEAT_SETUP static double median(std::vector<double> times) {
        std::sort(times.begin(), times.end());
        return (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
    }

    /// Mann and Whitney's test, which a mere variation of the work passes once in 70 times. The order of the turns
    /// favours neither where the work drifts or alternates.
    CLEAT_SETUP void judge_duel() {
        const auto& [drivers, own] = duel_;
        if (drivers.size() >= 4 && own.size() >= 4) {
            const auto m = static_cast<double>(drivers.size()), n = static_cast<double>(own.size());
            double lost = 0;
            for (const double time : own)
                lost += static_cast<double>(
                    std::count_if(drivers.begin(), drivers.end(), [&](double other) { return other <= time; }));
            const double ratio = median(own) / median(drivers);
            if (ratio < clearly && lost <= m * n / 2 - 2.2 * std::sqrt(m * n * (m + n + 1) / 12)) {
                winner_ = challenger_;
                gain_ = 1 / ratio;
                return;
            }
            if (ratio >= clearly || own.size() >= 12) {
                winner_ = no_shape;
                return;
            }
        }
        for (unsigned turn = 0; turn < 8; ++turn)
            plan_.push_back(std::popcount(turn) % 2 == 0 ? no_shape : *challenger_);
    }

    ShapeSpace space_;
    double negligible_;
    std::vector<Record> records_ = std::vector<Record>(1); ///< The driver's choice comes first.
    std::vector<Size3> plan_;
    std::size_t awaited_ = 0, trials_ = 0;
    double climbed_from_ = HUGE_VAL;
    bool compared_ = false;
    std::optional<Size3> challenger_, winner_;
    std::array<std::vector<double>, 2> duel_;
    double gain_ = 1;
};

} // namespace cleat::inline CLEAT_ABI::detail
