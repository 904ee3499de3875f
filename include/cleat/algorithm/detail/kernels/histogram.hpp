/// \file
/// The kernels of `histogram`. They count the input `bins` in `counts`, which must be 0 at the start. A count has
/// COUNT_WORDS words. Each group first counts in LOCAL_BINS bins of local memory.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view add_count_source = R"(
HELPER void cleat_add(cleat_args args, uint bin, uint more) {
    global uint* words = args->counts + (size_t)bin * COUNT_WORDS;
#if COUNT_WORDS == 1
    atomic_add(words, more);
#elif defined(__ENDIAN_LITTLE__)
    if (atomic_add(words, more) + more < more)
        atomic_inc(words + 1);
#else
    if (atomic_add(words + 1, more) + more < more)
        atomic_inc(words);
#endif
}

HELPER void cleat_increment(local uint* count) {
#if GROUP == 1
    ++*count;
#else
    atomic_inc(count);
#endif
}
)";

/// For a histogram whose bins all fit in local memory.
inline constexpr std::string_view all_bins_source = R"(
typedef struct { uint counts[LOCAL_BINS]; } cleat_bins;

HELPER void cleat_start_bins(cleat_args args, local cleat_bins* own, cleat_span chunk) {
    for (uint bin = ID; bin < args->bin_count; bin += GROUP)
        own->counts[bin] = 0;
    cleat_sync();
}

HELPER void cleat_count(cleat_args args, local cleat_bins* own, uint bin) { cleat_increment(own->counts + bin); }

HELPER void cleat_finish_bins(cleat_args args, local cleat_bins* own) {
    cleat_sync();
    for (uint bin = ID; bin < args->bin_count; bin += GROUP)
        if (own->counts[bin] != 0)
            cleat_add(args, bin, own->counts[bin]);
}
)";

/// For a larger histogram. Atomic additions to one global count wait for each other, so the frequent bins are counted
/// in a hash table. A sample of the chunk fills the table, in which a frequent bin is likely to come first.
inline constexpr std::string_view frequent_bins_source = R"(
typedef struct { uint bins[LOCAL_BINS], counts[LOCAL_BINS]; } cleat_bins;

HELPER uint cleat_bucket(uint bin) { return bin * 0x9E3779B1U >> (32 - popcount(LOCAL_BINS - 1U)); }

HELPER void cleat_start_bins(cleat_args args, local cleat_bins* own, cleat_span chunk) {
    for (uint bucket = ID; bucket < LOCAL_BINS; bucket += GROUP) {
        own->bins[bucket] = UINT_MAX;
        own->counts[bucket] = 0;
    }
    cleat_sync();
    const INDEX distance = (chunk.end - chunk.begin) / LOCAL_BINS / 2 | 1;
    for (INDEX i = chunk.begin + ID * distance; i < chunk.end; i += GROUP * distance) {
        const uint bin = cleat_load_bins(args, i);
        if (bin < args->bin_count)
            atomic_cmpxchg(own->bins + cleat_bucket(bin), UINT_MAX, bin);
    }
    cleat_sync();
}

HELPER void cleat_count(cleat_args args, local cleat_bins* own, uint bin) {
    if (own->bins[cleat_bucket(bin)] == bin)
        cleat_increment(own->counts + cleat_bucket(bin));
    else
        cleat_add(args, bin, 1);
}

HELPER void cleat_finish_bins(cleat_args args, local cleat_bins* own) {
    cleat_sync();
    for (uint bucket = ID; bucket < LOCAL_BINS; bucket += GROUP)
        if (own->counts[bucket] != 0)
            cleat_add(args, own->bins[bucket], own->counts[bucket]);
}
)";

inline constexpr std::string_view count_bins_source = R"(
HELPER void cleat_count_runs(cleat_args args, local cleat_bins* own, cleat_span chunk) {
    INDEX at = chunk.begin;
#if GROUP > 1
    for (; args->aligned && chunk.end - at >= TILE; at += TILE) {
        uint bins[ITEMS];
        UNROLLED for (uint round = 0; round < ROUNDS; ++round)
            cleat_load_bins_run(args, cleat_whole_run(at + (round * GROUP + ID) * RUN), bins + round * RUN);
        UNROLLED for (uint k = 0; k < ITEMS; ++k)
            if (bins[k] < args->bin_count)
                cleat_count(args, own, bins[k]);
    }
#endif
    for (COUNTER first = at + ID * RUN; first < chunk.end; first += GROUP * RUN) {
        uint bins[RUN];
        cleat_load_bins_run(args, cleat_partial_run(first, chunk.end), bins);
        UNROLLED for (uint k = 0; k < RUN; ++k)
            if (first + k < chunk.end && bins[k] < args->bin_count)
                cleat_count(args, own, bins[k]);
    }
}

KERNEL cleat_count_bins(PARAMETERS) {
    local cleat_bins own;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
    cleat_start_bins(&args, &own, chunk);
    cleat_count_runs(&args, &own, chunk);
    cleat_finish_bins(&args, &own);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
