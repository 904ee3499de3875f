// The two searches, on made-up times.
#include "support/test.hpp"

#include <cleat/program/detail/tuning/shape_search.hpp>
#include <cleat/tune/detail/variant_search.hpp>

#include <map>
#include <span>

using cleat::detail::no_shape;
using cleat::detail::ShapeSearch;
using cleat::detail::Size3;

namespace {

const cleat::detail::ShapeSpace plane{{1024, {1024, 1024, 1}}, 2};

/// Runs it to its end, and returns how often each shape was tried.
template <class Time>
std::map<Size3, int> settle(ShapeSearch& search, Time time) {
    std::map<Size3, int> tries;
    for (int launch = 0; !search.is_settled(); ++launch) {
        const Size3 shape = search.next_trial().value();
        search.record(shape, time(shape, tries[shape]++, launch));
    }
    return tries;
}

ShapeSearch started(const std::vector<std::int64_t>& saved = {}) {
    ShapeSearch search{plane, 0};
    search.start(saved);
    return search;
}

/// 4x64 is the fastest, and is not among the first shapes.
double valley(const Size3& shape) {
    return shape == no_shape ? 4
                             : 1 + 0.3 * std::abs(std::log2(shape[0]) - 2) + 0.3 * std::abs(std::log2(shape[1]) - 6);
}

} // namespace

TEST_CASE("the search climbs to the best shape within 40 launches, and tries a slow one once") {
    ShapeSearch search = started();
    const auto tries = settle(search, [](const Size3& shape, int, int) { return valley(shape); });
    CHECK(search.choice() == Size3{4, 64, 1});
    CHECK(search.gain() == 4);
    CHECK(tries.at({128, 2, 1}) == 1);
    CHECK(std::accumulate(tries.begin(), tries.end(), 0, [](int sum, auto& one) { return sum + one.second; }) <= 40);
    CHECK(started(search.save()).is_settled());
    CHECK(started(search.save()).choice() == search.choice());
    CHECK_FALSE(started({4096, 1, 1, -1, 7}).is_settled());
}

TEST_CASE("a launch that compiles misleads neither way") {
    ShapeSearch equal = started(), better = started();
    settle(equal, [](const Size3&, int, int launch) { return launch == 0 ? 50.0 : 1.0; });
    CHECK(equal.choice() == no_shape);
    settle(better, [](const Size3& shape, int earlier, int) { return valley(shape) + (earlier == 0 ? 100 : 0); });
    CHECK(valley(better.choice()) < 1.7);
}

TEST_CASE("where all shapes are as fast, work that varies leaves the driver's choice") {
    for (const int period : {2, 3, 4, 5, 1000}) {
        ShapeSearch search = started();
        settle(search, [&](const Size3&, int, int launch) { return 1 + 100.0 / (1 + launch % period); });
        CHECK(search.choice() == no_shape);
    }
    std::mt19937 random{1};
    int misled = 0;
    for (int round = 0; round < 500; ++round) {
        ShapeSearch search = started();
        settle(search, [&](const Size3&, int, int) { return static_cast<double>(100 + random() % 200); });
        misled += search.choice() != no_shape ? 1 : 0;
    }
    CHECK(misled < 20);
}

TEST_CASE("a search waits for its times, and another goes on from what it saved") {
    ShapeSearch search = started();
    std::vector<Size3> round;
    while (const std::optional<Size3> shape = search.next_trial())
        round.push_back(*shape);
    CHECK(round.size() == 6);
    CHECK(search.choice() == no_shape);
    for (const Size3& shape : round)
        search.record(shape, shape == Size3{16, 16, 1} ? std::nullopt : std::optional{valley(shape)});
    ShapeSearch later = started(search.save());
    CHECK(later.choice() == Size3{8, 32, 1});
    CHECK(settle(later, [](const Size3& shape, int, int) { return valley(shape); }).count({128, 2, 1}) == 0);
    CHECK(later.choice() == Size3{4, 64, 1});
}

TEST_CASE("a split covers each work-item once, and a shrunk group divides") {
    std::mt19937 random{2};
    for (int round = 0; round < 200; ++round) {
        const auto side = [&] { return std::size_t{1} + random() % 12; };
        const auto power = [&] { return std::size_t{1} << random() % 4; };
        const cleat::detail::Grid whole{{3, 0, 1}, {side(), side(), side()}, {power(), power(), power()}};
        const cleat::detail::Cover split = cover_by_splitting(whole, round % 2 == 0),
                                   shrunk = cover_by_shrinking(whole);
        std::set<Size3> seen;
        for (const auto& [offset, size, group] : std::span{split.grids.data(), split.count}) {
            REQUIRE(cleat::detail::divides(group, size));
            for (std::size_t at = 0; at < cleat::detail::volume(size); ++at) {
                const Size3 id{offset[0] + at % size[0] - 3, offset[1] + at / size[0] % size[1],
                               offset[2] + at / size[0] / size[1] - 1};
                REQUIRE((seen.insert(id).second && id[0] < whole.size[0] && id[1] < whole.size[1] &&
                         id[2] < whole.size[2]));
            }
        }
        REQUIRE(seen.size() == cleat::detail::volume(whole.size));
        REQUIRE((shrunk.count == 0 || cleat::detail::divides(shrunk.grids[0].group, whole.size)));
    }
}

TEST_CASE("the split of a range past 2^31 has no offset past 2^31") {
    constexpr std::size_t prime = 2'147'483'659;
    const cleat::detail::Cover split =
        cleat::detail::cover_by_splitting({{5, 0, 0}, {prime, 1, 1}, {256, 1, 1}}, false);
    REQUIRE(split.count == 2);
    CHECK((split.grids[1].offset[0] == 5 && split.grids[1].size[0] == 11));
    CHECK((split.grids[0].offset[0] == 16 && split.grids[0].size[0] == prime - 11 && split.grids[0].group[0] == 256));
    CHECK(cleat::detail::may_shift({INT32_MAX - 256, 0, 0}, 256));
    CHECK_FALSE(cleat::detail::may_shift({0, INT32_MAX - 255, 0}, 256));
    CHECK(split_range({{INT32_MAX - 5, 0, 0}, {1009, 1, 1}}, plane.policy).count == 1);
}

TEST_CASE("of many variants, a fifth finds one within 5% of the best") {
    using cleat::detail::VariantPoint;
    std::mt19937 random{3};
    for (int round = 0; round < 4; ++round) {
        const VariantPoint lengths{5, 4, 4, 3, 3};
        VariantPoint peak;
        for (const std::size_t length : lengths)
            peak.push_back(random() % length);
        // The first two values count only together, and one corner fails.
        const auto speed = [&](const VariantPoint& at) {
            const auto off = [&](std::size_t axis) {
                return static_cast<double>(at[axis]) - static_cast<double>(peak[axis]);
            };
            const double loss = std::abs(off(0) + off(1)) + std::abs(off(0)) / 3 + std::abs(off(2)) + off(3) * off(3) +
                                std::abs(off(4)) / 2;
            return loss > 6 ? 0 : 1 / (1 + 0.3 * loss);
        };
        cleat::detail::VariantSearch search{lengths, [](const VariantPoint&) { return true; }};
        std::set<VariantPoint> tried;
        double best = 0;
        while (const std::optional<VariantPoint> point = search.next()) {
            REQUIRE(tried.insert(*point).second);
            search.record(speed(*point));
            best = std::max(best, speed(*point));
        }
        CHECK(tried.size() == 720 / 5);
        CHECK(best > 0.95);
    }
}
