/// \file
/// How an algorithm's work is divided on a device.
///
/// Every algorithm cuts its input into chunks, one for each work-group. One kernel sums each chunk, and the next kernel
/// uses those sums. A work-group waits for another group only in a chain (kernels/chain.hpp). The order of the
/// operations depends only on the sizes, never on timing.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/detail/device_limits.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

#include <algorithm>
#include <bit>

namespace cleat::inline CLEAT_ABI::detail {

/// A set of algorithms whose kernels use the same `Shape`.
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
    cpu,    ///< One work-item processes each chunk.
    gpu,    ///< A work-group processes each chunk in tiles, through local memory.
    nvidia, ///< Like `gpu`, with warp instructions for sums and for ranking keys.
};

/// The preferred sizes of one family's kernels on a GPU.
struct GpuSizes {
    std::size_t group = 1;              ///< The work-group size, a power of two.
    std::size_t item_bytes = 0;         ///< The bytes of a tile that each work-item holds.
    std::size_t groups_per_unit = 1;    ///< The largest number of chunks for each compute unit.
    std::size_t single_chunk_tiles = 1; ///< An input of up to this many tiles is one chunk, which saves a launch.
};

/// One row for each `Family`, in the order of that enum.
using GpuSizeTable = std::array<GpuSizes, 10>;

// These sizes were measured on an NVIDIA H200. `shape_for` shrinks them for a device with less local memory.
inline constexpr GpuSizeTable gpu_sizes{{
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

/// The largest number of tiles of a merge whose splits one work-group finds.
inline constexpr std::size_t most_splits = 255;

/// The device's limits and the fixed thresholds that decide how work is divided. Tests change them, to run any strategy
/// on any device.
struct AlgorithmConfig {
    Strategy strategy = Strategy::cpu;
    std::size_t units = 1;
    std::size_t max_group = 1;
    std::uint64_t local_memory = 0;
    GpuSizeTable gpu_sizes = detail::gpu_sizes;
    /// For keys of 1, 2, 4 and 8 bytes, the largest count that a GPU sorts faster by merge sort than by radix sort.
    std::array<std::size_t, 4> merge_sort_limits{1 << 13, 1 << 15, 1 << 18, 1 << 19};
    /// A merge sort of up to this many elements uses small tiles, to occupy more work-items.
    std::size_t short_merge = 1536;
    /// In an input of up to this many elements, one work-group reduces even the longest segment.
    std::size_t single_group_count = 1 << 16;
    /// The number of groups in a chain that share one published sum. It is 0 if groups must not wait for each other.
    std::size_t chain_block = 0;
    std::size_t splits_at_once = most_splits;
    std::size_t cpu_groups_per_unit = 8;
    std::size_t cpu_least_chunk = 1 << 15; ///< A shorter chunk is not worth waking a thread for.
    std::size_t cpu_merge_tile = 1 << 12;
    std::size_t cached_bytes = 1 << 25;     ///< A CPU bypasses its caches when a scan's output is larger than this.
    std::size_t max_32_bit_count = 1 << 30; ///< Kernels use 64-bit indices for a range that is longer than this.
    bool has_int64 = true;                  ///< Whether all the devices of the context have 64-bit integers.
    Quirks quirks{};
};

/// Where the driver `limits_loops`: how many turns a work-item's loops can safely make in all, and how many tiles a
/// chunk then has at most.
inline constexpr std::size_t most_loop_turns = 60'000, most_limited_tiles = 16;

/// Whether the device's compiler takes PTX, and its warps have the instructions of compute capability 7.0.
CLEAT_SETUP inline bool has_nvidia_warps(const Device& device) {
    return quirks_of(device).takes_ptx && device.has_extension("cl_nv_device_attribute_query") &&
           device.info<cl_uint>(vendor_query::capability_major_nv) >= 7;
}

CLEAT_SETUP inline AlgorithmConfig algorithm_config_for(const Context& context, const Device& device) {
    const Quirks quirks = quirks_of(device);
    AlgorithmConfig config{.units = units_to_fill(device), .max_group = SIZE_MAX, .local_memory = UINT64_MAX};
    // A program is built for all the devices of its context, so its kernels must suit each of them.
    bool warps = true;
    for (const Device& one : context.devices()) {
        warps = warps && has_nvidia_warps(one);
        config.max_group =
            (std::min)({config.max_group, one.max_group_size(), one.info<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0)});
        config.local_memory = (std::min)(config.local_memory, one.local_memory());
        config.has_int64 = config.has_int64 && one.has_int64();
    }
    // The CPU strategy has the longest loops.
    const bool cpu = device.is(DeviceType::cpu) && !device.is(DeviceType::gpu) && !quirks.limits_loops;
    config.strategy = cpu ? Strategy::cpu : (warps ? Strategy::nvidia : Strategy::gpu);
    config.chain_block = warps && quirks.groups_progress ? 128U : 0U;
    config.quirks = quirks;
    if (quirks.limits_loops)
        config.cpu_merge_tile = 128;
    return config;
}

constexpr std::size_t divide_up(std::size_t count, std::size_t by) { return count / by + (count % by != 0 ? 1 : 0); }

/// The sizes that a program is built for. The defaults are those of the CPU strategy.
struct Shape {
    Strategy strategy = Strategy::cpu;
    std::size_t group = 1;
    std::size_t items = 256; ///< The elements of a tile that each work-item handles.
    std::size_t digit_bits = 8;
    std::size_t max_groups = 1;
    std::size_t least_chunk = 1;
    std::size_t longest_chunk = 1 << 30; ///< Kernels count within a chunk in 32 bits, or in 16 for a radix sort.
    std::size_t single_chunk_tiles = 1;
    bool has_int64 = true;
    Quirks quirks{};

    [[nodiscard]] constexpr std::size_t tile() const { return group * items; }
    [[nodiscard]] constexpr std::size_t digits() const { return std::size_t{1} << digit_bits; }
};

/// The radix sort ranks keys in teams of work-items, with one bit of a `uint` for each member.
inline constexpr std::size_t team_size = 32;

/// Returns an upper bound on the size of a struct that holds a count and an element of `element` bytes.
constexpr std::size_t sum_bytes(std::size_t element) {
    const std::size_t padded = (std::max)(divide_up(element, sizeof(cl_ulong)), std::size_t{1}) * sizeof(cl_ulong);
    return padded + (std::min)(std::bit_floor(padded), sizeof(cl_ulong16));
}

/// Returns an upper bound on the local memory that the family's kernels declare. `element` is the size of the largest
/// type in a tile, and `summed` is the size of the type in a sum.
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

/// Like `local_bytes`, but also for a histogram, whose bins take what the device has.
constexpr std::uint64_t planned_local_bytes(const AlgorithmConfig& config, Family family, const Shape& shape,
                                            std::size_t element, std::size_t summed) {
    return family == Family::histogram ? config.local_memory : local_bytes(family, shape, element, summed);
}

constexpr std::size_t items_for(Family family, std::size_t bytes, std::size_t element) {
    // In a register, a byte takes as much room as a word.
    const bool in_registers = is_radix(family) || is_merge(family);
    const std::size_t items =
        std::clamp<std::size_t>(bytes / (in_registers ? (std::max)(element, sizeof(cl_uint)) : element), 1, team_size);
    // With an odd number of items, work-items that each read their own run of a tile use different memory banks.
    return is_merge(family) ? (items - 1) | 1 : is_radix(family) ? items : std::bit_floor(items);
}

/// Chooses the shape of a family's kernels. A device that is too small for the GPU strategy gets the CPU strategy,
/// which needs almost no local memory.
constexpr Shape shape_for(const AlgorithmConfig& config, Family family, std::size_t element, std::size_t summed = 0) {
    const GpuSizes& row = config.gpu_sizes[static_cast<std::size_t>(family)];
    // GPUs other than NVIDIA's may have fewer registers, so their work-items hold at most 64 bytes.
    const std::size_t bytes = (std::min)(row.item_bytes, config.strategy == Strategy::nvidia ? SIZE_MAX : 64);
    Shape shape{.strategy = config.strategy,
                .group = std::bit_floor((std::min)(row.group, config.max_group)),
                .items = items_for(family, bytes, element),
                .max_groups = config.units * row.groups_per_unit,
                .single_chunk_tiles = row.single_chunk_tiles,
                .has_int64 = config.has_int64};
    if (is_radix(family))
        shape.longest_chunk = 1 << 16;
    const auto for_driver = [&](Shape chosen) {
        chosen.quirks = config.quirks;
        if (config.quirks.limits_loops)
            chosen.longest_chunk = (std::min)(chosen.longest_chunk, most_limited_tiles * chosen.tile());
        return chosen;
    };
    for (; config.strategy != Strategy::cpu && shape.group >= team_size; shape.group /= 2) {
        shape.digit_bits = static_cast<std::size_t>((std::min)(std::countr_zero(shape.group), 8));
        if (local_bytes(family, shape, element, summed) < config.local_memory)
            return for_driver(shape);
    }
    return for_driver({.items = is_merge(family) ? config.cpu_merge_tile : 256,
                       .max_groups = config.units * config.cpu_groups_per_unit,
                       // The steps of `each` may be slow, and a large element is as much work as many small elements.
                       .least_chunk = config.cpu_least_chunk / (family == Family::each ? 16 : divide_up(element, 32)),
                       .has_int64 = config.has_int64});
}

/// A division of the input into chunks of whole tiles. Only the last chunk may be shorter, and no chunk is empty.
struct Chunks {
    std::size_t count = 0;
    std::size_t length = 0;
};

constexpr Chunks chunks_for(const Shape& shape, std::size_t elements) {
    const std::size_t tiles = divide_up(elements, shape.tile());
    const std::size_t wanted =
        (std::max)({tiles <= shape.single_chunk_tiles ? tiles : divide_up(tiles, shape.max_groups),
                    divide_up(shape.least_chunk, shape.tile()), std::size_t{1}});
    const std::size_t length = (std::min)(wanted, shape.longest_chunk / shape.tile()) * shape.tile();
    return {divide_up(elements, length), length};
}

} // namespace cleat::inline CLEAT_ABI::detail
