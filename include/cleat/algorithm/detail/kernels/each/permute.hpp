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

/// If PREFETCHES is set, the values are also the range `args->source`. OpenCL's own `prefetch` does nothing on PoCL.
inline constexpr std::string_view prefetch_source = R"(
HELPER bool cleat_exceeds_cache(cleat_args args) {
    return PREFETCHES && args->size > (4 << 20) / sizeof(VALUE);
}

HELPER void cleat_prefetch_value(cleat_args args, OFFSET index) {
#if PREFETCHES && defined(__has_builtin) && defined(__x86_64__)
#if __has_builtin(__builtin_prefetch)
    __builtin_prefetch((const void*)((size_t)args->source + index * sizeof(VALUE)), 0, 1); // any address is safe
#endif
#endif
}
)";

/// A whole tile has a constant length and makes no report, so the compiler can unroll its loop.
inline constexpr std::string_view gather_cpu_source = R"(
HELPER void cleat_steps(cleat_args args, cleat_span tile) {
    const INDEX ahead = 128;
    if (cleat_exceeds_cache(args) && cleat_chunk(args, cleat_group()).end - tile.begin >= ahead + TILE)
        for (uint k = 0; k < TILE; ++k)
            cleat_prefetch_value(args, cleat_load_indices(args, tile.begin + ahead + k));
    uint done = 0;
    if (tile.end - tile.begin == TILE) {
        UNROLLED for (; done < TILE; ++done) {
            const OFFSET index = cleat_load_indices(args, tile.begin + done);
            if (index >= args->size)
                break;
            cleat_store_out(args, tile.begin + done, cleat_load_values(args, index));
        }
    }
    for (COUNTER i = tile.begin + done; i < tile.end; ++i)
        cleat_step(args, i);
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
    if (cleat_exceeds_cache(args)) {
        const OFFSET page = 4096 / sizeof(VALUE); // the processor's own prefetching stops at the end of a page
        cleat_prefetch_value(args, low + page);
        cleat_prefetch_value(args, high - page);
    }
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
