/// \file
/// The steps of `gather`, `scatter` and `reverse`. An index is loaded as an OFFSET, so a negative index is huge.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view gather_source = R"(
HELPER void cleat_step(cleat_args args, COUNTER i) {
    const OFFSET index = cleat_load_indices(args, i);
    if (index < args->size)
        cleat_store_out(args, i, cleat_load_values(args, index));
    else
        cleat_report(args, 0, i, index);
}
)";

/// A loop with no branch has more loads in flight, and a loop of prefetches has still more. If PREFETCHES is set, the
/// values are also the range `args->source`.
inline constexpr std::string_view gather_cpu_source = R"(
HELPER void cleat_prefetch_values(cleat_args args, cleat_span tile) {
#if PREFETCHES && defined(__has_builtin) && defined(__x86_64__)
#if __has_builtin(__builtin_prefetch)
    // OpenCL's own `prefetch` does nothing on PoCL.
    for (COUNTER i = tile.begin; i < tile.end; ++i)
        __builtin_prefetch((const void*)(size_t)(args->source + cleat_load_indices(args, i)), 0, 1);
#endif
#endif
}

HELPER void cleat_steps(cleat_args args, cleat_span tile) {
    OFFSET lowest = ~(OFFSET)0, highest = 0;
    for (COUNTER i = tile.begin; i < tile.end; ++i) {
        const OFFSET index = cleat_load_indices(args, i);
        lowest = index < lowest ? index : lowest;
        highest = index > highest ? index : highest;
    }
    const bool are_valid = highest < args->size;
    if (are_valid && highest - lowest > (8 << 20) / sizeof(VALUE)) // values within 8 MiB are probably in a cache
        cleat_prefetch_values(args, tile);
    for (COUNTER i = tile.begin; !are_valid && i < tile.end; ++i)
        cleat_step(args, i);
    for (COUNTER i = tile.begin; are_valid && i < tile.end; ++i)
        cleat_store_out(args, i, cleat_load_values(args, cleat_load_indices(args, i)));
}
)";

inline constexpr std::string_view scatter_source = R"(
HELPER void cleat_step(cleat_args args, COUNTER i) {
    const OFFSET index = cleat_load_indices(args, i);
    if (index >= args->size)
        cleat_report(args, 0, i, index);
#if PICKS
    else if (args->picked[index] == (uint)i)
#else
    else
#endif
        cleat_store_out(args, index, cleat_load_values(args, i));
}
)";

/// If several elements of more than one word go to the same index, the result could be a mix of their words. This
/// kernel therefore first picks one element for each index.
inline constexpr std::string_view pick_source = R"(
KERNEL cleat_pick(PARAMETERS) {
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_chunk(&args, cleat_group());
    for (COUNTER i = chunk.begin + ID; i < chunk.end; i += GROUP) {
        const OFFSET index = cleat_load_indices(&args, i);
        if (index < args.size)
            atomic_xchg(args.picked + index, (uint)i);
    }
}
)";

inline constexpr std::string_view reverse_source = R"(
HELPER void cleat_step(cleat_args args, COUNTER i) {
    const COUNTER mirror = (COUNTER)args->size - 1 - i;
    const VALUE low = cleat_load_values(args, i), high = cleat_load_values(args, mirror);
    cleat_store_out(args, i, high);
    cleat_store_out(args, mirror, low);
}
)";

/// A whole tile and its mirror are loaded before either is stored, so the compiler can reverse them in vectors.
inline constexpr std::string_view reverse_cpu_source = R"(
HELPER void cleat_steps(cleat_args args, cleat_span tile) {
    if (tile.end - tile.begin != TILE) {
        for (COUNTER i = tile.begin; i < tile.end; ++i)
            cleat_step(args, i);
        return;
    }
    const COUNTER low = tile.begin, high = args->size - tile.end;
    VALUE lows[TILE], highs[TILE];
    UNROLLED for (COUNTER k = 0; k < TILE; ++k) {
        lows[k] = cleat_load_values(args, low + k);
        highs[k] = cleat_load_values(args, high + k);
    }
    UNROLLED for (COUNTER k = 0; k < TILE; ++k)
        cleat_store_out(args, low + k, highs[TILE - 1 - k]);
    UNROLLED for (COUNTER k = 0; k < TILE; ++k)
        cleat_store_out(args, high + k, lows[TILE - 1 - k]);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
