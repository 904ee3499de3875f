/// \file
/// Decides which work-group shape each launch of `tuned` tries, and which wins.
///
/// The search runs in rounds, and plans each round when all the times of the previous round are known. First, the
/// likeliest shapes and the neighbours of the best shape get one launch each, and the shapes that come close to the
/// best get more launches. Then the best shape and the driver's choice are launched in turns, and only those new times
/// decide between the two. If the range gives a work-group, that group takes the place of the driver's choice.
#pragma once

#include <cleat/program/detail/tuning/shapes.hpp>

#include <list>

#include <cmath>
#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

class ShapeSearch {
public:
    /// All times are per work-item. If the driver's choice takes less than `negligible`, the search settles on that
    /// choice.
    ShapeSearch(const ShapeSpace& space, double negligible) : space_{space}, negligible_{negligible} {}

    [[nodiscard]] bool is_settled() const noexcept { return winner_.has_value(); }

    /// Returns how many times as fast as the driver's choice the winning shape was.
    [[nodiscard]] double gain() const noexcept { return gain_; }

    /// Returns the shape for a launch that is not a trial: the winner, or else the best choice so far.
    [[nodiscard]] Size3 choice() const {
        if (winner_)
            return *winner_;
        const Record* const best = leader();
        return best && !driver().times.empty() && best->time() < 0.9 * driver().time() ? best->shape : no_shape;
    }

    /// Returns the next shape to try, or nothing while the search waits for the times of a round. The caller must
    /// answer each shape with `record` or `put_back`.
    CLEAT_SETUP std::optional<Size3> next_trial() {
        if (plan_.empty() || winner_)
            return std::nullopt;
        const Size3 shape = plan_.front();
        plan_.pop_front();
        ++awaited_;
        return shape;
    }

    /// Plans a shape from `next_trial` again, because its trial was not made.
    CLEAT_SETUP void put_back(const Size3& shape) {
        --awaited_;
        plan_.push_front(shape);
    }

    /// Whether trials are useful on a range that can run only the shapes for which `suits(shape)` is true.
    template <class Suits>
    [[nodiscard]] bool can_learn_from(const Suits& suits) const {
        const auto suited =
            std::count_if(records_.begin() + 1, records_.end(), [&](const Record& one) { return suits(one.shape); });
        return challenger_ ? suits(*challenger_) : 2 * static_cast<std::size_t>(suited) >= records_.size();
    }

    /// Records the result of a trial. An empty `time` means that the shape could not run.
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

    /// Plans the first round, or continues a search from the result of `save`.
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

    /// Returns four numbers for each trial: the three sides of its shape, and its time. Once the search has settled,
    /// returns only the winner's sides and -1.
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
    static constexpr double clearly = 0.97; ///< A winner must take less than this share of the driver's time.
    static constexpr std::size_t most_trials = 64;

    struct Record {
        Size3 shape{};
        std::vector<double> times{};
        std::size_t failures = 0;

        /// Returns the shortest time, because compilation at a first launch and noise can only add time.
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

    /// Returns the fastest shape other than the driver's choice, or null if no such shape has a time.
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
        else if (challenger_)
            judge_duel();
        else
            screen();
    }

    CLEAT_SETUP void screen() {
        for (const Size3& shape : space_.likeliest())
            if (record_of(shape).tries() == 0)
                plan_.push_back(shape);
        for (std::size_t tries = driver().tries(); tries < 2; ++tries) // the very first launch may compile
            plan_.insert(tries == 0 ? plan_.begin() : plan_.end(), no_shape);
        if (!plan_.empty())
            return;
        if (!leader()) {
            winner_ = no_shape;
            return;
        }
        const Record best = *leader(); // a copy, as planning adds records
        if (plan_retries(best.time()))
            return;
        if (best.time() < 1.1 * driver().time() && (plan_climb(best) || plan_close_ones(best.time())))
            return;
        if (best.time() < clearly * driver().time()) {
            challenger_ = best.shape;
            judge_duel();
        } else {
            winner_ = no_shape;
        }
    }

    /// Plans a second launch for each shape whose only launch was very slow, because that launch may have included
    /// compilation. Returns whether any launch is planned.
    CLEAT_SETUP bool plan_retries(double best) {
        for (const Record& one : records_)
            if (one.tries() == 1 && one.failures == 0 && one.time() > 8 * (std::min)(best, driver().time()))
                plan_.push_back(one.shape);
        return !plan_.empty();
    }

    /// Plans the untried neighbours of the best shape, unless the last such round gained less than 2%. Returns whether
    /// any launch is planned.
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

    /// Once in a search, plans two more launches for each of the three best shapes that is close to the best time.
    /// Returns whether any launch is planned.
    CLEAT_SETUP bool plan_close_ones(double best) {
        std::vector<Record> ranked{records_.begin() + 1, records_.end()};
        std::sort(ranked.begin(), ranked.end(), [](const Record& a, const Record& b) { return a.time() < b.time(); });
        for (std::size_t rank = 0; rank < 3 && rank < ranked.size() && !compared_; ++rank)
            if (ranked[rank].time() < 1.15 * best && ranked[rank].tries() < 3)
                plan_.push_back(ranked[rank].shape);
        compared_ = true;
        std::list<Size3> again = plan_;
        again.reverse();
        plan_.splice(plan_.end(), again);
        return !plan_.empty();
    }

    CLEAT_SETUP static double median(std::vector<double> times) {
        std::sort(times.begin(), times.end());
        return (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
    }

    /// Decides between the best shape and the driver's choice, or plans eight more launches. It uses the Mann-Whitney
    /// test, which chance variation passes once in 70 times. The order of the launches favours neither side if the
    /// amount of work drifts or alternates.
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
    std::list<Size3> plan_;
    std::size_t awaited_ = 0, trials_ = 0;
    double climbed_from_ = HUGE_VAL;
    bool compared_ = false;
    std::optional<Size3> challenger_, winner_;
    std::array<std::vector<double>, 2> duel_;
    double gain_ = 1;
};

} // namespace cleat::inline CLEAT_ABI::detail
