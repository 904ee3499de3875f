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

/// A loop with no branch has more loads in flight.
inline constexpr std::string_view gather_cpu_source = R"(
HELPER void cleat_steps(cleat_args args, cleat_span tile) {
    uint strays = 0;
    for (COUNTER i = tile.begin; i < tile.end; ++i)
        strays |= cleat_load_indices(args, i) >= args->size;
    for (COUNTER i = tile.begin; strays != 0 && i < tile.end; ++i)
        cleat_step(args, i);
    for (COUNTER i = tile.begin; strays == 0 && i < tile.end; ++i)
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

/// A loop is vectorised if it need not check that its ranges do not overlap.
inline constexpr std::string_view reverse_cpu_source = R"(
HELPER void cleat_steps(cleat_args args, cleat_span tile) {
    const COUNTER count = tile.end - tile.begin, low = tile.begin, high = args->size - tile.end;
    VALUE lows[TILE], highs[TILE];
    for (COUNTER k = 0; k < count; ++k) {
        lows[k] = cleat_load_values(args, low + k);
        highs[k] = cleat_load_values(args, high + k);
    }
    for (COUNTER k = 0; k < count; ++k)
        cleat_store_out(args, low + k, highs[count - 1 - k]);
    for (COUNTER k = 0; k < count; ++k)
        cleat_store_out(args, high + k, lows[count - 1 - k]);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
