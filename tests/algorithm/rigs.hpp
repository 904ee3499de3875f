// Queues that force each strategy on the test device, and data around the boundaries of their tiles and chunks.
#pragma once

#include "support/test.hpp"

#include <cleat/algorithm.hpp>
#include <cleat/algorithm/detail/programs.hpp>

#include <climits>
#include <set>

namespace test {

struct Rig {
    std::string name;
    cleat::Queue queue;
};

inline bool simulated() {
    static const bool answer = device().platform().name() == "Oclgrind";
    return answer;
}

/// Whether builds are fast enough to try every type with every strategy. CLEAT_TEST_THOROUGH=1 forces that anywhere.
inline bool thorough() {
    return (!device().is(cleat::DeviceType::cpu) && personality().empty()) || std::getenv("CLEAT_TEST_THOROUGH");
}

inline cleat::detail::AlgorithmConfig& algorithm_config_of(const cleat::Queue& queue) {
    return queue.context().slot<cleat::detail::AlgorithmPrograms>().config(queue.device());
}

/// Makes a queue that uses `strategy`. With few chunks, even a short input gives each chunk several tiles.
inline const Rig* make_rig(std::string name, cleat::detail::Strategy strategy, std::size_t chunks,
                           std::size_t group = 0) {
    const cleat::Queue queue{device()};
    cleat::detail::AlgorithmConfig& config = algorithm_config_of(queue);
    config.strategy = strategy;
    config.units = chunks;
    config.cpu_groups_per_unit = 1;
    config.cpu_least_chunk = 2048;
    config.cpu_merge_tile = 128;
    config.splits_at_once = simulated() ? 3 : 7;
    config.most_ranked = 0;
    config.most_in_few_segments = 0;
    config.short_merge = 0;
    config.single_group_count = 100;
    config.chain_block = strategy == cleat::detail::Strategy::nvidia ? 4 : 0;
    config.cached_bytes = 8192;
    config.most_candidates = 64;
    config.merge_sort_limits.fill(simulated() ? 300 : 3000);
    config.gpu_sizes =
        strategy == cleat::detail::Strategy::nvidia ? cleat::detail::nvidia_sizes : cleat::detail::portable_sizes;
    for (cleat::detail::GpuSizes& row : config.gpu_sizes)
        row = {.group = group != 0 ? group : row.group,
               .item_bytes = group == 0 ? row.item_bytes : (simulated() ? 16U : 48U),
               .run_bytes = row.run_bytes,
               .small_code = row.small_code};
    // Never destroyed: Oclgrind corrupts its heap when it is called from a static's destructor.
    return new Rig{std::move(name), queue};
}

inline const Rig& cpu_rig() {
    static const Rig& rig = *make_rig("CPU strategy", cleat::detail::Strategy::cpu, simulated() ? 2 : 3);
    return rig;
}

/// A GPU strategy with more chunks than a group has work-items, and with 6-bit digits, which do not divide a key.
inline const Rig& small_gpu_rig() {
    static const Rig& rig =
        *make_rig("GPU strategy, groups of 64", cleat::detail::Strategy::gpu, simulated() ? 3 : 67, 64);
    return rig;
}

inline const Rig& gpu_rig() {
    static const Rig& rig = *make_rig("GPU strategy", cleat::detail::Strategy::gpu, simulated() ? 1 : 3);
    return rig;
}

/// The strategy that users of this device get.
inline Rig own_rig() {
    if (thorough())
        return {"the device's own strategy", queue()};
    return simulated() ? small_gpu_rig() : cpu_rig();
}

inline const Rig& wide_rig() {
    static const Rig& rig = []() -> const Rig& {
        const Rig& made = *make_rig("64-bit indices", algorithm_config_of(queue()).strategy, 3);
        made.queue.context().slot<cleat::detail::AlgorithmPrograms>().config(device()).max_32_bit_count = 0;
        return made;
    }();
    return rig;
}

inline std::vector<Rig> all_rigs() {
    std::vector<Rig> rigs{cpu_rig(), small_gpu_rig(), gpu_rig()};
    if (thorough())
        rigs.insert(rigs.end(), {own_rig(), wide_rig()});
    if (cleat::detail::has_nvidia_warps(device())) {
        static const Rig& rig = *make_rig("NVIDIA strategy, three chunks", cleat::detail::Strategy::nvidia, 3);
        rigs.push_back(rig);
    }
    return rigs;
}

inline std::vector<Rig> both_rigs() { return thorough() ? all_rigs() : std::vector{cpu_rig(), small_gpu_rig()}; }
inline std::vector<Rig> one_rig() { return thorough() ? all_rigs() : std::vector{own_rig()}; }

/// Returns sizes just below, at and just above each boundary of the rig's tiles and chunks, and one random size.
inline std::set<std::size_t> sizes(const Rig& rig, cleat::detail::Family family, std::size_t element = 4) {
    const cleat::detail::AlgorithmConfig& config = algorithm_config_of(rig.queue);
    const cleat::detail::Tiling tiling = tiling_for(config, config.max_group, family, {element, element, element});
    const std::size_t chunk = chunks_for(tiling, 1).length;
    // Filling all of a real GPU's chunks takes more data than the host can check quickly. The other rigs fill all.
    const std::size_t full = chunk * std::min(tiling.max_groups, std::size_t{264});
    if (simulated())
        return tiling.tile() > 1000 ? std::set{tiling.tile() + 33} : std::set<std::size_t>{0, 2, 65, chunk, full + 1};
    std::set<std::size_t> result{0, 1, 2, full + std::mt19937{7}() % full};
    for (const std::size_t edge :
         {tiling.items, cleat::detail::team_size, tiling.group, cleat::detail::team_size * tiling.items, tiling.tile(),
          4 * tiling.tile(), chunk, 2 * chunk, full})
        result.insert({edge - 1, edge, edge + 1});
    const std::size_t short_tile = tiling_for(config, config.max_group, family, {element, element, element}, 1).tile();
    result.insert({short_tile - 1, short_tile, short_tile + 1});
    return result;
}

/// Calls `body(queue, n, margin)` for each of the `sizes`, on the CPU and the GPU strategy. `margin` is for a
/// `Guarded`, and a seeded random choice makes its slice aligned or not.
template <class Body>
void for_each_size(cleat::detail::Family family, std::size_t element, const Body& body) {
    std::mt19937 random{11};
    for (const Rig& rig : both_rigs()) {
        for (const std::size_t n : sizes(rig, family, element)) {
            const std::size_t margin = random() % 2 == 0 ? 16 : 1 + random() % 15;
            CAPTURE(rig.name, n, margin);
            body(rig.queue, n, margin);
        }
    }
}

/// A size for tests of many types: several chunks and a partial tile.
inline std::size_t some_size() { return simulated() ? 601 : 30'011; }

/// Returns uniformly random bit patterns, seeded by the count.
template <class T>
std::vector<T> random_bits(std::size_t count, std::uint64_t seed = 0) {
    std::mt19937_64 random{count * 31 + seed};
    std::vector<std::uint64_t> words(count * sizeof(T) / 8 + 1);
    for (std::uint64_t& word : words)
        word = random();
    std::vector<T> values(count);
    if (count != 0)
        std::memcpy(static_cast<void*>(values.data()), words.data(), count * sizeof(T));
    return values;
}

/// Whole numbers from -3 to 3, or 0 to 6, whose sums are exact in any order.
template <class T>
std::vector<T> small_numbers(std::size_t count) {
    std::vector<T> values;
    for (const std::uint8_t bits : random_bits<std::uint8_t>(count))
        values.push_back(static_cast<T>(bits % 7 - (std::is_unsigned_v<T> ? 0 : 3)));
    return values;
}

/// Seeded numbers below a bound.
template <class T>
std::vector<T> random_below(std::size_t count, std::size_t bound, std::uint64_t seed = 0) {
    std::vector<T> values;
    for (const std::uint64_t bits : random_bits<std::uint64_t>(count, seed))
        values.push_back(static_cast<T>(bits % bound));
    return values;
}

/// The index of the first element whose bits differ, or -1. Catch2 would print whole vectors.
template <class T>
std::ptrdiff_t first_difference(const std::vector<T>& a, const std::vector<T>& b) {
    REQUIRE(a.size() == b.size());
    const auto* const left = reinterpret_cast<const unsigned char*>(a.data());
    const auto* const right = reinterpret_cast<const unsigned char*>(b.data());
    const auto* const end = left + a.size() * sizeof(T);
    const auto* const at = std::mismatch(left, end, right).first;
    return at == end ? -1 : (at - left) / static_cast<std::ptrdiff_t>(sizeof(T));
}

/// Values in a slice at an odd offset, between elements that must not change.
template <class T>
class Guarded {
public:
    Guarded(const cleat::Queue& on, const std::vector<T>& values, std::size_t margin = 3)
        : queue_{on}, margin_{margin}, before_{random_bits<T>(values.size() + 2 * margin, 1)} {
        std::copy(values.begin(), values.end(), before_.data() + margin);
        slice = cleat::Buffer<T>{on, before_}.slice(margin, values.size());
    }

    /// Checks that the slice begins with these values, and that all other elements are unchanged.
    void check(const std::vector<T>& expected) const {
        std::vector<T> whole = before_;
        std::copy(expected.begin(), expected.end(), whole.data() + margin_);
        CHECK(first_difference(slice.buffer().read(queue_), whole) == -1);
    }

    cleat::Slice<T> slice;

private:
    cleat::Queue queue_;
    std::size_t margin_;
    std::vector<T> before_;
};

/// Composes the maps t -> x t + y, the earlier first: associative, and not commutative.
inline constexpr const char* compose_snippet = "(T)(a.x * b.x, a.y * b.x + b.y)";
inline cleat::uint2 compose(cleat::uint2 a, cleat::uint2 b) { return {a.x * b.x, a.y * b.x + b.y}; }

/// Returns maps with odd factors. With even factors the product would soon be 0, and hide errors in earlier elements.
inline std::vector<cleat::uint2> random_maps(std::size_t count) {
    std::vector<cleat::uint2> maps = random_bits<cleat::uint2>(count);
    for (cleat::uint2& map : maps)
        map.x |= 1U;
    return maps;
}

} // namespace test
