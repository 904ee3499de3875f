/// \file
/// How an algorithm's work is divided on a device. The input is cut into chunks, one for each work-group, and a group
/// handles its chunk one tile at a time. The order of the operations depends only on the sizes, never on timing.
#pragma once

#include <cleat/algorithm/detail/config.hpp>

#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

constexpr std::size_t divide_up(std::size_t count, std::size_t by) { return count / by + (count % by != 0 ? 1 : 0); }

/// Returns the exponent of the least power of two that is at least `value`.
constexpr std::size_t ceil_log2(std::size_t value) {
    return static_cast<std::size_t>(std::countr_zero(std::bit_ceil(value)));
}

/// Where the driver `limits_loops`: how many turns a work-item's loops can safely make in all, and how many tiles a
/// chunk then has at most.
inline constexpr std::size_t most_loop_turns = 60'000, most_limited_tiles = 16;

/// The radix sort ranks keys in teams of work-items, with one bit of a `uint` for each member.
inline constexpr std::size_t team_size = 32;

/// The sizes of a call's elements, in bytes.
struct ElementSizes {
    std::size_t streamed = 1; ///< The largest element that is loaded or stored in runs.
    std::size_t staged = 1;   ///< What a tile holds for each element.
    std::size_t summed = 0;   ///< The value in a sum.
    std::size_t run = 0;      ///< If not 0, the number of elements that a run must have.
};

/// The sizes that a program is built for. kernels/common.hpp explains them. The defaults are those of the CPU strategy.
struct Tiling {
    Strategy strategy = Strategy::cpu;
    std::size_t group = 1;
    std::size_t run = 1;
    std::size_t items = 256;
    std::size_t digit_bits = 8;
    std::size_t max_groups = 1;
    std::size_t least_chunk = 1;
    std::size_t longest_chunk = 1 << 30; ///< Kernels count within a chunk in 32 bits, or in 16 for a radix sort.
    std::size_t single_chunk_tiles = 1;
    bool small_code = false;

    [[nodiscard]] constexpr std::size_t tile() const { return group * items; }
    [[nodiscard]] constexpr std::size_t digits() const { return std::size_t{1} << digit_bits; }
};

/// Returns an upper bound on the size of a struct that holds a count and an element of `element` bytes.
constexpr std::size_t sum_bytes(std::size_t element) {
    const std::size_t padded = (std::max)(divide_up(element, sizeof(cl_ulong)), std::size_t{1}) * sizeof(cl_ulong);
    return padded + (std::min)(std::bit_floor(padded), sizeof(cl_ulong16));
}

/// Returns an upper bound on the local memory that the family's kernels declare. A histogram's bins are not included.
constexpr std::size_t local_bytes(Family family, const Tiling& tiling, const ElementSizes& sizes) {
    constexpr std::size_t padding = 3 * sizeof(cl_ulong16);
    const std::size_t scanned = tiling.strategy == Strategy::nvidia ? tiling.group / team_size : 2 * tiling.group;
    const std::size_t sum = sum_bytes(sizes.summed), tile = tiling.tile() * sizes.staged;
    const std::size_t counts = scanned * sizeof(cl_ulong) + padding;
    const std::size_t ranks =
        (tiling.strategy == Strategy::nvidia ? 1 : 2) * tiling.group / team_size * tiling.digits() * sizeof(cl_uint);
    switch (family) {
    case Family::transpose: return tile + tile / 32;
    case Family::reduce:
    case Family::segments:
    case Family::commutative_segments: return (scanned + tiling.group) * sum + tiling.group * sizeof(cl_uint) + padding;
    case Family::scan: return tile + scanned * sum + padding;
    case Family::select: return tile + tiling.tile() / tiling.run + scanned * sum + padding;
    case Family::histogram: return counts;
    case Family::rank_sort: return tile + 2 * tiling.tile() + padding;
    case Family::short_merge:
    case Family::merge:
    case Family::sets:
        return tile + 2 * tiling.tile() + 10 * tiling.group + counts + (most_splits + 2) * sizeof(cl_ulong);
    case Family::sort:
    case Family::sort_by_key:
    case Family::few_segments:
        return (std::max)({tile, 2 * tiling.tile(), ranks}) + counts + tiling.digits() * sizeof(cl_ulong);
    default: return 0;
    }
}

/// Returns how many of the things of `size` bytes fit in `bytes`, but at least 1 and at most `most`.
constexpr std::size_t fitting(std::size_t bytes, std::size_t size, std::size_t most) {
    return std::clamp<std::size_t>(bytes / (std::max)(size, std::size_t{1}), 1, most);
}

/// Returns the number of elements that a GPU's work-item loads or stores at once, given a vector of `bytes` bytes.
constexpr std::size_t run_for(Family family, const ElementSizes& sizes, std::size_t bytes) {
    const std::size_t widest = std::bit_floor(fitting(bytes, sizes.streamed, 16));
    switch (family) {
    case Family::transform:
    case Family::histogram: return widest;
    case Family::reduce:
    case Family::segments: return (std::min)(widest, std::bit_floor(fitting(128, sizes.summed, 16)));
    case Family::commutative_segments: // it loads a strided run element by element
        return std::bit_floor(fitting(bytes, (std::max)({sizes.streamed, sizes.summed, sizeof(cl_uint)}), 16));
    case Family::scan: return (std::min)(widest, std::bit_floor(fitting(sizeof(cl_uint4), sizes.staged, 16)));
    case Family::select: // a work-item's flags must fit in a word
        return (std::min)(widest, std::bit_floor(fitting(2 * sizeof(cl_uint4), sizes.staged, 4)));
    default: return 1;
    }
}

/// Returns the number of a tile's elements that a GPU's work-item handles, given that it prefers `bytes` bytes.
constexpr std::size_t items_for(Family family, const ElementSizes& sizes, std::size_t run, std::size_t bytes) {
    // With an odd number, work-items that each read their own part of a tile use different memory banks.
    const auto odd = [](std::size_t count) { return (count - 1) | 1; };
    // In a register, a byte takes as much room as a word.
    const std::size_t in_registers = fitting(bytes, (std::max)(sizes.staged, sizeof(cl_uint)), team_size);
    switch (family) {
    case Family::transform:
    case Family::commutative_segments: return run;
    case Family::each:
    case Family::rank_sort: return 1;
    case Family::transpose: return std::bit_floor(fitting(bytes, sizes.staged, 16));
    case Family::scan:
    case Family::select: return run * odd(fitting(bytes, run * sizes.staged, 7));
    case Family::short_merge: return odd(in_registers);
    case Family::merge:
    case Family::sets: return odd((std::max)(in_registers, fitting(2 * bytes, sizes.staged, 5)));
    case Family::sort: // with fewer than 12 keys, the scan of the digits takes much of a tile's time
    case Family::sort_by_key: return (std::max)(in_registers, fitting(bytes * 3 / 2, sizes.staged, 12));
    case Family::few_segments: return std::bit_floor(in_registers);
    default: return run * fitting(bytes, run * (std::max)(sizes.streamed, sizes.summed / 2), run > 4 ? 2 : 4);
    }
}

/// Chooses the tiling of a family's kernels. A device that is too small for the GPU strategy gets the CPU strategy,
/// which needs almost no local memory.
constexpr Tiling tiling_for(const AlgorithmConfig& config, std::size_t max_group, Family family,
                            const ElementSizes& sizes, std::size_t count = SIZE_MAX) {
    const auto for_driver = [&](Tiling chosen) {
        chosen.run = sizes.run != 0 ? sizes.run : chosen.run;
        if (config.quirks.limits_loops)
            chosen.longest_chunk = (std::min)(chosen.longest_chunk, most_limited_tiles * chosen.tile());
        return chosen;
    };
    const GpuSizes& row = config.gpu_sizes[static_cast<std::size_t>(family)];
    const bool is_short =
        row.if_short && count <= row.if_short->count && (std::max)(sizes.streamed, sizes.staged) <= sizeof(cl_ulong);
    Tiling tiling{.strategy = config.strategy,
                  .group = std::bit_floor((std::min)(is_short ? row.if_short->group : row.group, max_group)),
                  .run = run_for(family, sizes, is_short ? sizeof(cl_uint) : row.run_bytes),
                  .max_groups = config.units * row.groups_per_unit,
                  .longest_chunk = std::size_t{1} << (is_radix(family) ? 16 : 30),
                  .single_chunk_tiles = row.single_chunk_tiles,
                  .small_code = is_short || row.small_code};
    tiling.items = is_short ? tiling.run * row.if_short->runs : items_for(family, sizes, tiling.run, row.item_bytes);
    for (; config.strategy != Strategy::cpu && tiling.group >= team_size; tiling.group /= 2) {
        tiling.digit_bits = (std::min)(ceil_log2(tiling.group), std::size_t{8});
        if (local_bytes(family, tiling, sizes) < config.local_memory)
            return for_driver(tiling);
    }
    // A CPU's kernels may keep a tile in private memory.
    const std::size_t element = (std::max)({sizes.streamed, sizes.staged, sizes.summed});
    const std::size_t room =
        family == Family::transpose ? (std::min)(config.local_memory / 2, std::uint64_t{8192}) : 8192;
    // The steps of `each` may be slow, and a large element is as much work as many small elements. A scan of several
    // chunks takes a second launch.
    const std::size_t least_chunk = (family == Family::scan || family == Family::select ? 2 : 1) *
                                    config.cpu_least_chunk / (family == Family::each ? 16 : divide_up(element, 32));
    const std::size_t items = family == Family::rank_sort ? 1
                              : is_merge(family)          ? config.cpu_merge_tile
                                                          : std::bit_floor(fitting(room, element, 256));
    return for_driver(
        {.items = items, .max_groups = config.units * config.cpu_groups_per_unit, .least_chunk = least_chunk});
}

/// A division of the input into chunks of whole tiles. Only the last chunk may be shorter, and no chunk is empty.
struct Chunks {
    std::size_t count = 0;
    std::size_t length = 0;
};

constexpr Chunks chunks_for(const Tiling& tiling, std::size_t elements) {
    const std::size_t tiles = divide_up(elements, tiling.tile());
    const std::size_t wanted =
        (std::max)({tiles <= tiling.single_chunk_tiles ? tiles : divide_up(tiles, tiling.max_groups),
                    divide_up(tiling.least_chunk, tiling.tile()), std::size_t{1}});
    const std::size_t length = (std::min)(wanted, tiling.longest_chunk / tiling.tile()) * tiling.tile();
    return {divide_up(elements, length), length};
}

} // namespace cleat::inline CLEAT_ABI::detail
