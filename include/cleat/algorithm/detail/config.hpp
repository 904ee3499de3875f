/// \file
/// The strategies of the algorithms, and the limits and thresholds by which a device's work is divided.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/detail/device_limits.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

#include <algorithm>
#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

/// A set of algorithms whose kernels use the same `Tiling`.
enum class Family : unsigned char {
    transform,
    transpose,
    each,
    reduce,
    segments,
    commutative_segments,
    scan,
    select,
    histogram,
    rank_sort,
    short_merge,
    merge,
    sets,
    sort,
    sort_by_key,
    few_segments
};

constexpr bool is_radix(Family family) { return family >= Family::sort; }
constexpr bool is_merge(Family family) { return family >= Family::short_merge && family <= Family::sets; }

enum class Strategy {
    cpu,    ///< One work-item processes each chunk.
    gpu,    ///< A work-group processes each chunk in tiles, through local memory.
    nvidia, ///< Like `gpu`, with warp instructions for sums and for ranking keys.
};

/// The sizes for a *short* input: up to `count` elements of up to 8 bytes. Such an input gains little from large tiles
/// and unrolled loops, and kernels without them take less time to build. Its runs have 4 bytes.
struct ShortSizes {
    std::size_t count = 0;
    std::size_t group = 1;
    std::size_t runs = 1; ///< The runs of a tile that each work-item handles. Scans and merges need an odd number.
};

/// The preferred sizes of one family's kernels on a GPU.
struct GpuSizes {
    std::size_t group = 1;              ///< The work-group size, a power of two.
    std::size_t item_bytes = 0;         ///< The bytes of a tile that each work-item handles.
    std::size_t groups_per_unit = 1;    ///< The largest number of chunks for each compute unit.
    std::size_t single_chunk_tiles = 1; ///< An input of up to this many tiles is one chunk, which saves a launch.
    std::optional<ShortSizes> if_short{};
    std::size_t run_bytes = 16; ///< The bytes that a work-item loads or stores at once.
    bool small_code = false;    ///< Whether loops stay rolled at every size, which leaves more registers free.
};

/// One row for each `Family`, in the order of that enum.
using GpuSizeTable = std::array<GpuSizes, 16>;

// These sizes were measured on an NVIDIA H200. `tiling_for` shrinks them for a device with less local memory.
inline constexpr GpuSizeTable nvidia_sizes{{
    {256, 16, 512},                                                            // transform
    {256, 64, 512},                                                            // transpose
    {256, 0, 64},                                                              // each
    {256, 64, 8, 2, ShortSizes{1 << 19, 256, 4}},                              // reduce
    {256, 32, 8},                                                              // segments
    {.group = 256, .groups_per_unit = 8, .run_bytes = 32, .small_code = true}, // commutative_segments
    {256, 112, 8, 1, ShortSizes{1 << 18, 256, 3}},                             // scan
    {256, 160, 8, 1, ShortSizes{1 << 19, 256, 3}},                             // select
    {256, 32, 4},                                                              // histogram
    {1024, 0, 1, 1, ShortSizes{1 << 14, 256, 1}},                              // rank_sort
    {512, 24, 1},                                                              // short_merge
    {256, 60, 1, 1, ShortSizes{1 << 17, 512, 5}},                              // merge
    {256, 76, 1},                                                              // sets
    {256, 96, 4, 1, ShortSizes{1 << 22, 256, 12}},                             // sort
    {256, 160, 4, 1, ShortSizes{1 << 22, 256, 16}},                            // sort_by_key
    {512, 64, 2},                                                              // few_segments
}};

// Other GPUs may have fewer registers and less local memory for each work-item.
inline constexpr GpuSizeTable portable_sizes{{
    {256, 16, 512},                                        // transform
    {256, 64, 512},                                        // transpose
    {256, 0, 64},                                          // each
    {256, 64, 8, 4},                                       // reduce
    {256, 32, 8},                                          // segments
    {.group = 256, .groups_per_unit = 8, .run_bytes = 32}, // commutative_segments
    {256, 48, 16, 4},                                      // scan
    {256, 48, 16, 4},                                      // select
    {256, 32, 4},                                          // histogram
    {256, 0, 1},                                           // rank_sort
    {512, 24, 1},                                          // short_merge
    {256, 60, 1},                                          // merge
    {256, 60, 1},                                          // sets
    {256, 64, 4},                                          // sort
    {256, 64, 4},                                          // sort_by_key
    {256, 64, 2},                                          // few_segments, which only the NVIDIA strategy has
}};

/// How `segmented_reduce` divides its input on a GPU.
struct SegmentSizes {
    std::size_t share_tiles;   ///< A team is sized so that it sums an average segment in about this many tiles.
    std::size_t longest_share; ///< A segment is *long* if it has more than this many elements for each team member.
    std::size_t chunk_tiles;   ///< The least number of tiles in a chunk, if one launch sums chunks and segments.
};

inline constexpr SegmentSizes ordered_segment_sizes{2, 64, 4}, commutative_segment_sizes{4, 128, 2};

/// The largest number of tiles of a merge whose splits one work-group finds.
inline constexpr std::size_t most_splits = 255;

/// The type of `clCreateBufferNV`.
using CreateBufferNv = cl_mem(CL_API_CALL*)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);

/// Takes the place of `clCreateBufferNV` on a CPU, whose buffers are all in host memory.
inline cl_mem CL_API_CALL create_on_cpu(cl_context context, cl_mem_flags flags, cl_bitfield, std::size_t bytes,
                                        void* host, cl_int* code) {
    return api::clCreateBuffer(context, flags | CL_MEM_ALLOC_HOST_PTR, bytes, host, code);
}

/// The device's limits and the fixed thresholds that decide how work is divided. Tests change them, to run any strategy
/// on any device.
struct AlgorithmConfig {
    Strategy strategy = Strategy::cpu;
    std::size_t units = 1;
    std::size_t max_group = 1;
    std::uint64_t local_memory = 0;
    GpuSizeTable gpu_sizes = portable_sizes;
    /// For keys of 1, 2, 4 and 8 bytes, the largest count that a GPU sorts faster by merge sort than by radix sort.
    std::array<std::size_t, 4> merge_sort_limits{1 << 14, 1 << 17, 450'000, 1 << 20};
    /// The largest number of scalar keys, and of segments, for which a GPU's merge sort is the rank sort.
    std::size_t most_ranked = 0;
    /// The largest number of keys that the sort of a few segments takes. On a long segment it is slower than merges.
    std::size_t most_in_few_segments = 1 << 20;
    /// A merge sort of up to this many elements uses small tiles, to occupy more work-items.
    std::size_t short_merge = 1536;
    /// In an input of up to this many elements, one work-group reduces even the longest segment, if that saves a
    /// launch.
    std::size_t single_group_count = 1 << 17;
    /// The number of groups in a chain that share one published sum. It is 0 if groups must not wait for each other.
    std::size_t chain_block = 0;
    std::size_t splits_at_once = most_splits;
    /// The number of keys that `top_k` ranks by comparing each with all the others.
    std::size_t most_candidates = 4096;
    std::size_t cpu_groups_per_unit = 8;
    std::size_t cpu_least_chunk = 1 << 15; ///< A shorter chunk is not worth waking a thread for.
    std::size_t cpu_merge_tile = 1 << 12;
    std::size_t cached_bytes = 1 << 25;     ///< A CPU bypasses its caches when a scan's output is larger than this.
    std::size_t max_32_bit_count = 1 << 30; ///< Kernels use 64-bit indices for a range that is longer than this.
    bool has_int64 = true;                  ///< Whether all the devices of the context have 64-bit integers.
    /// Creates the memory through which kernels write to the host directly. It is null if they cannot.
    CreateBufferNv create_host_buffer = nullptr;
    Quirks quirks{};
};

/// Whether the device's compiler takes PTX, and its warps have the instructions of compute capability 7.0.
CLEAT_SETUP inline bool has_nvidia_warps(const Device& device) {
    return quirks_of(device).takes_ptx && device.has_extension("cl_nv_device_attribute_query") &&
           device.info<cl_uint>(vendor_query::capability_major_nv) >= 7;
}

/// Returns null if the device has no way to create a buffer in host memory that its kernels use in place.
CLEAT_SETUP inline CreateBufferNv host_buffer_creator(const Device& device) {
    if (device.has_extension("cl_nv_create_buffer"))
        return reinterpret_cast<CreateBufferNv>(
            api::clGetExtensionFunctionAddressForPlatform(device.platform().native(), "clCreateBufferNV"));
    return device.is(DeviceType::cpu) ? create_on_cpu : nullptr;
}

/// If `warps` is not set, an NVIDIA device gets the strategy of other GPUs.
CLEAT_SETUP inline AlgorithmConfig algorithm_config_for(const Context& context, const Device& device,
                                                        bool warps = true) {
    const Quirks quirks = quirks_of(device);
    AlgorithmConfig config{.units = units_to_fill(device), .max_group = SIZE_MAX, .local_memory = UINT64_MAX};
    // A program is built for all the devices of its context, so its kernels must suit each of them.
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
    config.gpu_sizes = warps ? nvidia_sizes : portable_sizes;
    config.most_ranked =
        quirks.limits_loops ? 1 << 14 : (std::min)(2048 * config.units, std::size_t{1} << (warps ? 18 : 17));
    config.chain_block = warps && quirks.groups_progress ? 128U : 0U;
    if (quirks.writes_mapped_memory && context.devices().size() == 1)
        config.create_host_buffer = host_buffer_creator(device);
    config.quirks = quirks;
    if (device.is(DeviceType::cpu))
        config.most_candidates = 1024;
    if (quirks.limits_loops)
        config.cpu_merge_tile = 128;
    return config;
}

} // namespace cleat::inline CLEAT_ABI::detail
