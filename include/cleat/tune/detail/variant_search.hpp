/// \file
/// Decides which variants `tune` tries, and in what order.
///
/// The first few variants are chosen at random. After that, a Gaussian process is fitted to the speeds so far, and the
/// next variant is the one with the highest expected speed plus a bonus for uncertainty.
#pragma once

#include <cleat/core/config.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <utility>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// A variant, as one index into each sorted list of values.
using VariantPoint = std::vector<std::size_t>;

class VariantSearch {
public:
    static constexpr std::size_t few = 64;

    CLEAT_SETUP VariantSearch(std::vector<std::size_t> lengths, std::function<bool(const VariantPoint&)> allowed)
        : lengths_{std::move(lengths)}, allowed_{std::move(allowed)} {
        // A space that is too large to list is sampled. The neighbours of each new best variant are added later.
        constexpr std::size_t listed = 1 << 16, most_candidates = 1 << 12;
        std::mt19937 random{1};
        const double all = std::accumulate(lengths_.begin(), lengths_.end(), 1.0,
                                           [](double a, std::size_t b) { return a * static_cast<double>(b); });
        std::vector<VariantPoint> points;
        for (std::size_t number = 0; number < listed && static_cast<double>(number) < all; ++number) {
            VariantPoint point;
            std::size_t rest = number;
            for (const std::size_t length : lengths_)
                point.push_back((all <= listed ? std::exchange(rest, rest / length) : random()) % length);
            if (allowed_(point)) {
                points.push_back(std::move(point));
                fingerprint_ = (fingerprint_ + number + 1) * 0x9e3779b97f4a7c15;
                fingerprint_ ^= fingerprint_ >> 29;
            }
        }
        // Std::shuffle's order differs between standard libraries.
        for (std::size_t left = points.size(); left > 1 && points.size() > few; --left)
            std::swap(points[left - 1], points[random() % left]);
        for (std::size_t index = 0; index < points.size() && candidates_.size() < most_candidates; ++index)
            add(points[index]);
        is_sampled_ = all > listed;
        tries_all_ = !is_sampled_ && points.size() <= few;
        planned_ = (std::min)(candidates_.size(), std::clamp<std::size_t>(points.size() / 5, few, 400));
    }

    [[nodiscard]] std::size_t planned() const noexcept { return planned_; }
    [[nodiscard]] bool is_sampled() const noexcept { return is_sampled_; }
    [[nodiscard]] bool tries_all() const noexcept { return tries_all_; }
    /// A hash of which variants are allowed.
    [[nodiscard]] std::uint64_t fingerprint() const noexcept { return fingerprint_; }

    /// Returns the next variant to try, if any. It may be called before the earlier variants' speeds are recorded.
    CLEAT_SETUP std::optional<VariantPoint> next() {
        if (picked_.size() == planned_)
            return std::nullopt;
        const std::size_t pick = tries_all_ || speeds_.size() < 12 ? first_unpicked() : best_scoring();
        const std::vector<double> row = candidates_[pick].basis;
        const double deviation = std::sqrt(candidates_[pick].variance + noise);
        picked_.push_back({pick, row, deviation});
        candidates_[pick].is_picked = true;
        for (Candidate& candidate : candidates_)
            extend(candidate);
        return candidates_[pick].point;
    }

    /// Records the speed of a variant, or 0 if the variant failed. Call it in the order in which `next` gave them.
    CLEAT_SETUP void record(double speed) {
        const bool is_best = speeds_.empty() || speed > *std::max_element(speeds_.begin(), speeds_.end());
        const VariantPoint point = candidates_[picked_[speeds_.size()].index].point;
        speeds_.push_back(speed);
        for (std::size_t axis = 0; is_best && axis < point.size(); ++axis) {
            for (const std::size_t value : {point[axis] - 1, point[axis] + 1}) {
                VariantPoint neighbour = point;
                neighbour[axis] = value;
                if (value < lengths_[axis] && !known_.contains(neighbour) && allowed_(neighbour))
                    add(neighbour);
            }
        }
    }

private:
    static constexpr double noise = 0.01;

    struct Candidate {
        VariantPoint point;
        /// The covariances with the picked variants, solved against the Cholesky factor of their covariance matrix.
        std::vector<double> basis{};
        double variance = 1;
        bool is_picked = false;
    };

    struct Pick {
        std::size_t index;
        std::vector<double> row; ///< This variant's row of the Cholesky factor, without the diagonal.
        double diagonal;
    };

    [[nodiscard]] CLEAT_SETUP double covariance(const VariantPoint& a, const VariantPoint& b) const {
        double distance = 0;
        for (std::size_t axis = 0; axis < a.size(); ++axis) {
            const double apart = std::abs(static_cast<double>(a[axis]) - static_cast<double>(b[axis])) /
                                 static_cast<double>(lengths_[axis]);
            distance += apart * (0.5 + apart);
        }
        return std::exp(-distance);
    }

    CLEAT_SETUP void extend(Candidate& candidate) const {
        while (candidate.basis.size() < picked_.size()) {
            const Pick& pick = picked_[candidate.basis.size()];
            const double explained = std::inner_product(pick.row.begin(), pick.row.end(), candidate.basis.begin(), 0.0);
            const double part =
                (covariance(candidate.point, candidates_[pick.index].point) - explained) / pick.diagonal;
            candidate.basis.push_back(part);
            candidate.variance = (std::max)(candidate.variance - part * part, 0.0);
        }
    }

    CLEAT_SETUP void add(const VariantPoint& point) {
        if (known_.insert(point).second)
            extend(candidates_.emplace_back(Candidate{point}));
    }

    [[nodiscard]] CLEAT_SETUP std::size_t first_unpicked() const {
        return static_cast<std::size_t>(
            std::find_if(candidates_.begin(), candidates_.end(), [](const Candidate& one) { return !one.is_picked; }) -
            candidates_.begin());
    }

    [[nodiscard]] CLEAT_SETUP std::size_t best_scoring() const {
        const auto count = static_cast<double>(speeds_.size());
        const double mean = std::accumulate(speeds_.begin(), speeds_.end(), 0.0) / count;
        const double spread = std::sqrt((std::max)(
            std::inner_product(speeds_.begin(), speeds_.end(), speeds_.begin(), 0.0) / count - mean * mean, 0.0));
        std::vector<double> weights;
        for (const double speed : speeds_) {
            const Pick& pick = picked_[weights.size()];
            weights.push_back(
                (speed - mean - std::inner_product(pick.row.begin(), pick.row.end(), weights.begin(), 0.0)) /
                pick.diagonal);
        }
        const double exploration = 3 * spread * (1 - count / static_cast<double>(planned_));
        std::size_t best = 0;
        double most = -HUGE_VAL;
        for (std::size_t index = 0; index < candidates_.size(); ++index) {
            const Candidate& one = candidates_[index];
            const double score = std::inner_product(weights.begin(), weights.end(), one.basis.begin(), 0.0) +
                                 exploration * std::sqrt(one.variance);
            if (!one.is_picked && score > most) {
                best = index;
                most = score;
            }
        }
        return best;
    }

    std::vector<std::size_t> lengths_;
    std::function<bool(const VariantPoint&)> allowed_;
    std::vector<Candidate> candidates_;
    std::set<VariantPoint> known_;
    std::vector<Pick> picked_;
    std::vector<double> speeds_;
    std::size_t planned_ = 0;
    std::uint64_t fingerprint_ = 0;
    bool is_sampled_ = false, tries_all_ = false;
};

} // namespace cleat::inline CLEAT_ABI::detail
