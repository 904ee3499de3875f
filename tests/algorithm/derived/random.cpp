#include "records.hpp"

#include <cmath>
#include <map>
#include <numbers>

using cleat::Random;
using test::Guarded;

namespace {

/// The stream, by the definition in Salmon et al., "Parallel random numbers: as easy as 1, 2, 3".
std::uint32_t philox_word(std::uint64_t seed, std::uint64_t position) {
    const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
    std::array words{low(position / 4), low(position / 4 >> 32), 0U, 0U};
    for (std::uint32_t round = 0; round < 10; ++round) {
        const std::uint64_t a = 0xD2511F53ULL * words[0], b = 0xCD9E8D57ULL * words[2];
        words = {low(b >> 32) ^ words[1] ^ (low(seed) + round * 0x9E3779B9U), low(b),
                 low(a >> 32) ^ words[3] ^ (low(seed >> 32) + round * 0xBB67AE85U), low(a)};
    }
    return words.at(position % 4);
}

/// Where a shuffle takes an element from. Users' results depend on every constant here.
std::uint32_t shuffled_from(std::uint64_t seed, std::uint32_t index, std::size_t count) {
    const auto bits = static_cast<std::uint32_t>(std::bit_width(std::max<std::size_t>(count, 256) - 1));
    const std::array sizes{1U << (bits - bits / 2), 1U << bits / 2};
    std::array halves{index / sizes[1], index % sizes[1]};
    for (std::uint32_t round = 0; round < 12; ++round) {
        std::uint32_t mixed = halves.at(1 - round % 2) + philox_word(seed, round % 4) + round / 2 * 2 * 0x9E3779B9U;
        mixed = (mixed ^ mixed >> 16) * 0x85EBCA6BU;
        mixed = (mixed ^ mixed >> 13) * 0xC2B2AE35U;
        halves.at(round % 2) = (halves.at(round % 2) + (mixed ^ mixed >> 16)) % sizes.at(round % 2);
    }
    index = halves[0] * sizes[1] + halves[1];
    return index < count ? index : shuffled_from(seed, index, count);
}

template <class T, class Fill>
std::vector<T> drawn(std::size_t count, const Fill& fill) {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer<T> out{queue.context(), count};
    fill(queue, out);
    return out.read(queue);
}

template <class T, class Low, class High>
std::vector<T> uniform(Random random, std::size_t count, Low low, High high) {
    return drawn<T>(count, [&](auto& queue, auto& out) { random.uniform(queue, out, low, high); });
}

/// Kolmogorov's test against a distribution function. A true sample fails it once in a thousand times.
template <class T, class Distribution>
bool follows(const std::vector<T>& sample, const Distribution& distribution) {
    const auto count = static_cast<double>(sample.size());
    double rank = 0.5, farthest = 0;
    for (const T& value : test::sorted(sample))
        farthest = std::max(farthest, std::abs(distribution(static_cast<double>(value)) - rank++ / count));
    return farthest * std::sqrt(count) < 1.95;
}

} // namespace

TEST_CASE("Random gives Philox's published answers") {
    // From Random123's known answers, and from the C++ standard's [rand.predef].
    CHECK(drawn<cl_uint>(4, [](auto& queue, auto& out) { Random{0}.bits(queue, out); }) ==
          std::vector{0x6627e8d5U, 0xe169c58dU, 0xbc57ac4cU, 0x9b00dbd8U});
    CHECK(drawn<cl_uint>(10'000, [](auto& queue, auto& out) { Random{20111115}.bits(queue, out); }).back() ==
          1955073260);
}

TEST_CASE("each call continues the stream, at any length and offset", "[kernels]") {
    constexpr std::uint64_t seed = 0x1234'5678'9ABC'DEF0;
    Random random{seed};
    random.discard((std::uint64_t{1} << 34) - 9); // the counter soon carries into its second word
    test::for_each_size(cleat::detail::Family::each, 4,
                        [&](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
                            std::vector<cl_uint> words(n);
                            const Guarded out{queue, words, margin};
                            std::uint64_t position = random.position();
                            for (cl_uint& word : words)
                                word = philox_word(seed, position++);
                            random.bits(queue, out.slice);
                            out.check(words);
                            CHECK(random.position() == position);
                        });
}

TEST_CASE("numbers are made of the words as the manual says") {
    const auto word = [](std::size_t position) { return philox_word(5, position); };
    const auto pair = [&](std::size_t index) { return std::uint64_t{word(2 * index)} << 32 | word(2 * index + 1); };
    const auto fraction = [&](std::size_t position) { return static_cast<float>(word(position) >> 8) * 0x1p-24F; };
    const auto reals = uniform<float>(Random{5}, 9, -2, 2);
    const auto dice = uniform<std::int8_t>(Random{5}, 9, -3, 5);
    const auto whole = uniform<cl_uint>(Random{5}, 9, 0, std::uint64_t{1} << 32);
    const auto wide = uniform<std::int64_t>(Random{5}, 9, -1, (1LL << 40) - 1);
    Random random{5};
    const auto normals = drawn<float>(9, [&](auto& queue, auto& out) { random.normal(queue, out); });
    CHECK(random.position() == 10);
    for (std::size_t i = 0; i < 9; ++i) {
        CHECK(reals[i] == -2 + fraction(i) * 4);
        CHECK(dice[i] == -3 + static_cast<int>(pair(i) >> 61));
        CHECK(whole[i] == word(2 * i));
        CHECK(wide[i] == -1 + static_cast<std::int64_t>(pair(2 * i) >> 24));
        const double angle = 2 * std::numbers::pi * fraction(i | 1);
        const double radius = std::sqrt(-2 * std::log(1.0 - fraction(i / 2 * 2)));
        CHECK(std::abs(normals[i] - radius * (i % 2 == 0 ? std::cos(angle) : std::sin(angle))) < 1e-5);
    }
    SKIP_UNLESS(test::device().has_fp64(), "the device has no double");
    CHECK(uniform<double>(Random{5}, 3, 0, 1)[2] == static_cast<double>(pair(2) >> 11) * 0x1p-53);
}

TEST_CASE("uniform and normal follow their distributions") {
    const std::size_t n = test::simulated() ? 1001 : 200'001;
    CHECK(follows(uniform<float>(Random{1}, n, 3, 7), [](double x) { return (x - 3) / 4; }));
    CHECK(follows(uniform<float>(Random{2}, n, -3e38, 3e38), [](double x) { return x / 6e38 + 0.5; }));
    CHECK(follows(uniform<cl_uint>(Random{3}, n, 0, 3e9), [](double x) { return x / 3e9; }));
    const auto normals = drawn<float>(n, [](auto& queue, auto& out) { Random{4}.normal(queue, out, 10, 0.5); });
    CHECK(follows(normals, [](double x) { return std::erfc((10 - x) * std::numbers::sqrt2) / 2; }));
}

TEST_CASE("uniform never gives its upper bound, and refuses a range with no number") {
    CHECK(uniform<float>(Random{1}, 99, 1.0F, std::nextafter(1.0F, 2.0F)) == std::vector(99, 1.0F));
    CHECK(uniform<cleat::half>(Random{1}, 99, -2050, -2048) == std::vector(99, cleat::half{-2050}));
    const auto bytes = test::sorted(uniform<cl_uchar>(Random{1}, 99, 254, 256));
    CHECK((bytes.front() == 254 && bytes.back() == 255));
    CHECK_ERROR(uniform<float>(Random{1}, 1, 1, 1.00000001), "Random::uniform", "no float");
    CHECK_ERROR(uniform<float>(Random{1}, 1, 0, 1e39), "no finite float");
    CHECK_ERROR(uniform<int>(Random{1}, 1, 1U, -1), "no int");
    CHECK_ERROR(uniform<int>(Random{1}, 1, 0, 1.5), "floating-point");
    CHECK_ERROR(uniform<cl_uchar>(Random{1}, 1, 0, 257), "out of range");
    Random random{1};
    CHECK_ERROR(random.normal(test::queue(), cleat::Buffer<float>{test::context(), 1}, 0, -1), "negative");
    CHECK(random == Random{1});
}

TEST_CASE("shuffle permutes, in the same way everywhere", "[kernels]") {
    test::for_each_size(cleat::detail::Family::each, 1,
                        [](const cleat::Queue& queue, std::size_t n, std::size_t margin) {
                            const Guarded data{queue, test::iota<cl_uint>(n), margin};
                            Random{n}.shuffle(queue, data.slice);
                            std::vector<cl_uint> expected = test::iota<cl_uint>(n);
                            for (cl_uint& index : expected)
                                index = shuffled_from(n, index, n);
                            data.check(expected);
                            CHECK(test::first_difference(test::sorted(expected), test::iota<cl_uint>(n)) == -1);
                        });
}

TEST_CASE("shuffle gives each order of four elements as often") {
    SKIP_UNLESS(!test::simulated(), "it takes thousands of launches");
    const cleat::Queue queue = test::own_rig().queue;
    constexpr std::size_t rounds = 2400;
    std::vector<cl_uint> host(4 * rounds);
    for (std::size_t i = 0; i < host.size(); ++i)
        host[i] = i % 4;
    const cleat::Buffer data{queue, host};
    Random random{8};
    for (std::size_t round = 0; round < rounds; ++round)
        random.shuffle(queue, data.slice(4 * round, 4));
    CHECK(random.position() == 4 * rounds);
    host = data.read(queue);
    std::map<std::vector<cl_uint>, double> seen;
    for (auto at = host.begin(); at != host.end(); at += 4)
        ++seen[{at, at + 4}];
    double chi_squared = 0;
    for (const auto& [order, count] : seen)
        chi_squared += (count - 100) * (count - 100) / 100;
    CHECK(seen.size() == 24);
    CHECK(chi_squared < 49.7); // which 23 degrees of freedom exceed once in a thousand times
}
