/// \file
/// How an algorithm's work is divided on a device.
///
/// Every algorithm cuts its input into chunks, one to a work-group. One kernel sums up each chunk and the next uses
/// those sums. Only in a chain does a work-group wait for another. The sizes alone fix the order of operations.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/detail/device_limits.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

#include <algorithm>
#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

/// Algorithms whose kernels want the same shape.
enum class Family : unsigned char {
    transform,
    each,
    reduce,
    scan,
    select,
    histogram,
    short_merge,
    merge,
    sort,
    sort_by_key
};

constexpr bool is_radix(Family family) { return family >= Family::sort; }
constexpr bool is_merge(Family family) { return family == Family::short_merge || family == Family::merge; }

enum class Strategy {
    cpu,    ///< One work-item walks each chunk.
    gpu,    ///< A work-group walks it in tiles, through local memory.
    nvidia, ///< The same, with warp instructions for sums and for ranking keys.
};

struct TuningRow {
    std::size_t group = 1;           ///< A power of two.
    std::size_t item_bytes = 0;      ///< How much of a tile each work-item holds.
    std::size_t groups_per_unit = 1; ///< The most chunks, for each compute unit.
    std::size_t lone_tiles = 1;      ///< So many tiles make one chunk, which saves a launch.
};

/// In the order of `Family`.
using TuningRows = std::array<TuningRow, 10>;

// Measured on an NVIDIA H200. A shape shrinks where a device has less local memory.
inline constexpr TuningRows gpu_rows{{
    {256, 16, 512},  // transform
    {256, 0, 64},    // each
    {256, 32, 8, 4}, // reduce
    {256, 128, 8},   // scan
    {256, 128, 8},   // select
    {256, 32, 4},    // histogram
    {512, 24, 1},    // short_merge
    {256, 60, 1},    // merge
    {256, 96, 8},    // sort
    {256, 160, 8},   // sort_by_key
}};

/// The most tiles of a merge that one work-group finds the splits of.
inline constexpr std::size_t most_splits = 255;

/// What the division depends on. Tests replace it, to run any strategy on any device.
struct Tuning {
    Strategy strategy = Strategy::cpu;
    std::size_t units = 1;
    std::size_t max_group = 1;
    std::uint64_t local_memory = 0;
    TuningRows gpu_rows = detail::gpu_rows;
    /// For keys of 1, 2, 4 and 8 bytes, the most that a GPU sorts faster by merging than by their digits.
    std::array<std::size_t, 4> merged_keys{1 << 13, 1 << 15, 1 << 18, 1 << 19};
    std::size_t short_merge = 1536;     ///< A merge sort of no more elements takes small tiles, for more work-items.
    std::size_t lone_segment = 1 << 16; ///< So long a segment is left to one work-group.
    std::size_t chain_block = 0;        ///< How many groups of a single pass post one sum; 0 where groups may not wait.
    std::size_t splits_at_once = most_splits;
    std::size_t cpu_groups_per_unit = 8;
    std::size_t cpu_least_chunk = 1 << 15; ///< Less is not worth waking a thread for.
    std::size_t cpu_merge_tile = 1 << 12;
    std::size_t cached_bytes = 1 << 25; ///< A CPU writes a larger scan past its caches.
    std::size_t narrow_count = 1 << 30; ///< Kernels count a longer range in 64 bits.
    bool has_int64 = true;              ///< On all the devices of the context.
};

/// Whether the device's compiler takes PTX, and its warps have the instructions of compute capability 7.0.
CLEAT_SETUP inline bool has_nvidia_warps(const Device& device) {
    return quirks_of(device).takes_ptx && device.has_extension("cl_nv_device_attribute_query") &&
           device.info<cl_uint>(vendor_query::capability_major_nv) >= 7;
}

CLEAT_SETUP inline Tuning tuning_for(const Context& context, const Device& device) {
    // A program is built for all the devices of its context.
    const bool warps = std::all_of(context.devices().begin(), context.devices().end(), has_nvidia_warps);
    const bool cpu = device.is(DeviceType::cpu) && !device.is(DeviceType::gpu);
    return {.strategy = cpu ? Strategy::cpu : (warps ? Strategy::nvidia : Strategy::gpu),
            .units = units_to_fill(device),
            .max_group = (std::min)(device.max_group_size(), device.info<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)),
            .local_memory = device.local_memory(),
            .chain_block = warps && quirks_of(device).groups_progress ? 128U : 0U,
            .has_int64 = std::all_of(context.devices().begin(), context.devices().end(),
                                     [](const Device& one) { return one.has_int64(); })};
}

constexpr std::size_t divide_up(std::size_t count, std::size_t by) { return count / by + (count % by != 0 ? 1 : 0); }

/// What a program is built for. The defaults are the CPU strategy's.
struct Shape {
    Strategy strategy = Strategy::cpu;
    std::size_t group = 1;
    std::size_t items = 256; ///< Of each work-item in a tile.
    std::size_t digit_bits = 8;
    std::size_t max_groups = 1;
    std::size_t least_chunk = 1;
    std::size_t longest_chunk = 1 << 30; ///< Kernels count within a chunk in 32 bits, or in 16.
    std::size_t lone_tiles = 1;
    bool has_int64 = true;

    [[nodiscard]] constexpr std::size_t tile() const { return group * items; }
    [[nodiscard]] constexpr std::size_t digits() const { return std::size_t{1} << digit_bits; }
};

/// The sort ranks keys among as many work-items as a `uint` has bits.
inline constexpr std::size_t team_size = 32;

/// At least the size of a count and an element in one struct.
constexpr std::size_t sum_bytes(std::size_t element) {
    const std::size_t padded = (std::max)(divide_up(element, sizeof(cl_ulong)), std::size_t{1}) * sizeof(cl_ulong);
    return padded + (std::min)(std::bit_floor(padded), sizeof(cl_ulong16));
}

/// At least what the family's kernels declare, where `element` is the size of the largest type in a tile, and
/// `summed` that of any larger one in a sum.
constexpr std::size_t local_bytes(Family family, const Shape& shape, std::size_t element, std::size_t summed = 0) {
    const std::size_t scanned = shape.strategy == Strategy::nvidia ? shape.group / team_size : 2 * shape.group;
    const std::size_t sum = sum_bytes((std::max)(element, summed));
    const std::size_t tile = shape.tile() * element;
    const std::size_t counts = scanned * sizeof(cl_ulong);
    const std::size_t ranks =
        (shape.strategy == Strategy::nvidia ? 1 : 2) * shape.group / team_size * shape.digits() * sizeof(cl_uint);
    switch (family) {
    case Family::reduce: return (scanned + shape.group) * sum;
    case Family::scan:
    case Family::select: return tile + (std::max)(tile / team_size, shape.group * sizeof(cl_uint4)) + scanned * sum;
    case Family::short_merge:
    case Family::merge:
        return tile + 4 * shape.tile() + 2 * shape.group + element + counts + (most_splits + 2) * sizeof(cl_ulong);
    case Family::sort:
    case Family::sort_by_key:
        return (std::max)({tile, 2 * shape.tile(), ranks}) + counts + shape.digits() * sizeof(cl_ulong);
    default: return 0;
    }
}

constexpr std::size_t items_for(Family family, std::size_t bytes, std::size_t element) {
    const bool in_registers = is_radix(family) || is_merge(family); // where a byte takes as much as a word
    const std::size_t items =
        std::clamp<std::size_t>(bytes / (in_registers ? (std::max)(element, sizeof(cl_uint)) : element), 1, team_size);
    // With an odd number, work-items that each walk their own run of a tile use different banks of local memory.
    return is_merge(family) ? (items - 1) | 1 : is_radix(family) ? items : std::bit_floor(items);
}

/// A device too small for the GPU strategy gets the other, which needs no local memory to speak of.
constexpr Shape shape_for(const Tuning& tuning, Family family, std::size_t element, std::size_t summed = 0) {
    const TuningRow& row = tuning.gpu_rows[static_cast<std::size_t>(family)];
    // Other GPUs may have fewer registers.
    const std::size_t bytes = (std::min)(row.item_bytes, tuning.strategy == Strategy::nvidia ? SIZE_MAX : 64);
    Shape shape{.strategy = tuning.strategy,
                .group = std::bit_floor((std::min)(row.group, tuning.max_group)),
                .items = items_for(family, bytes, element),
                .max_groups = tuning.units * row.groups_per_unit,
                .lone_tiles = row.lone_tiles,
                .has_int64 = tuning.has_int64};
    if (is_radix(family))
        shape.longest_chunk = 1 << 16;
    for (; tuning.strategy != Strategy::cpu && shape.group >= team_size; shape.group /= 2) {
        shape.digit_bits = static_cast<std::size_t>((std::min)(std::countr_zero(shape.group), 8));
        if (local_bytes(family, shape, element, summed) < tuning.local_memory)
            return shape;
    }
    return {.items = is_merge(family) ? tuning.cpu_merge_tile : 256,
            .max_groups = tuning.units * tuning.cpu_groups_per_unit,
            // The steps of `each` may be long, and a large element is as much work as many small ones.
            .least_chunk = tuning.cpu_least_chunk / (family == Family::each ? 16 : divide_up(element, 32)),
            .has_int64 = tuning.has_int64};
}

/// Chunks of whole tiles. Only the last may be shorter, and none is empty.
struct Chunks {
    std::size_t count = 0;
    std::size_t length = 0;
};

constexpr Chunks chunks_for(const Shape& shape, std::size_t elements) {
    const std::size_t tiles = divide_up(elements, shape.tile());
    const std::size_t wanted = (std::max)({tiles <= shape.lone_tiles ? tiles : divide_up(tiles, shape.max_groups),
                                           divide_up(shape.least_chunk, shape.tile()), std::size_t{1}});
    const std::size_t length = (std::min)(wanted, shape.longest_chunk / shape.tile()) * shape.tile();
    return {divide_up(elements, length), length};
}

} // namespace cleat::inline CLEAT_ABI::detail
