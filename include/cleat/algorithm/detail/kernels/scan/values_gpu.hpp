/// \file
/// How a GPU's scans sum, scan and store the values of a tile. A running sum starts again at each of the `flags`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view tile_values_gpu_source = R"(
HELPER VALUE cleat_sum_own_values(cleat_args args, local const cleat_tile* tile, cleat_span span, uint flags) {
    const uint owned = cleat_owned(span);
    VALUE sum = BLANK(VALUE);
    _Pragma("unroll 1") for (uint round = 0; round * RUN < owned; ++round, flags >>= RUN) {
        cleat_value_run run;
        COPY_RUN(run, tile->values.runs[ID * ROUNDS + round]);
        UNROLLED for (uint k = 0; k < RUN; ++k)
            if (k == 0 || round * RUN + k < owned)
                sum = round + k == 0 || (flags >> k & 1) ? run.items[k] : cleat_operation(args, sum, run.items[k]);
    }
    return sum;
}

// Replaces each value by its `cleat_scanned`. `prefix` is the running sum before this work-item's values, if there is
// one.
HELPER void cleat_scan_own_values(cleat_args args, local cleat_tile* tile, cleat_span span, uint flags, VALUE prefix,
                                  bool has_prefix) {
    const uint owned = cleat_owned(span);
    VALUE sum = prefix, before = prefix;
    _Pragma("unroll 1") for (uint round = 0; round * RUN < owned; ++round, flags >>= RUN) {
        cleat_value_run run;
        COPY_RUN(run, tile->values.runs[ID * ROUNDS + round]);
        UNROLLED for (uint k = 0; k < RUN; ++k) { // a partial run repeats its last value, whose results are not stored
            const bool is_flagged = flags >> k & 1;
            has_prefix = has_prefix && !is_flagged;
            sum = round + k == 0 || is_flagged ? run.items[k] : cleat_operation(args, sum, run.items[k]);
            const VALUE after = has_prefix ? cleat_operation(args, prefix, sum) : sum;
            run.items[k] = cleat_scanned(args, is_flagged, before, after);
            before = after;
        }
        COPY_RUN(tile->values.runs[ID * ROUNDS + round], run);
    }
}

HELPER void cleat_store_values(cleat_args args, local const cleat_tile* tile, cleat_span span) {
    cleat_sync();
    if (cleat_is_whole(args, span)) {
        UNROLLED for (uint round = 0; round < ROUNDS; ++round) {
            cleat_value_run run;
            COPY_RUN(run, tile->values.runs[round * GROUP + ID]);
            cleat_store_out_run(args, span.begin + (round * GROUP + ID) * RUN, run.items);
        }
    } else {
        _Pragma("unroll 1") for (uint slot = ID; slot < span.end - span.begin; slot += GROUP)
            cleat_store_out(args, span.begin + slot, tile->values.items[slot]);
    }
}
)";

/// The two halves of the scan of a tile that has flags.
inline constexpr std::string_view flagged_values_gpu_source = R"(
// Returns the sum of the earlier work-items' elements, and sets and publishes the tile's total.
HELPER cleat_sum cleat_sum_flagged_values(cleat_args args, local cleat_tile* tile, cleat_span span, uint flags,
                                          cleat_sum* total) {
    cleat_sum own;
    own.count = popcount(flags);
    own.value = cleat_sum_own_values(args, tile, span, flags);
    const cleat_sum before = cleat_scan_group(args, &tile->slots, own, cleat_active(span), total);
    cleat_publish(args, *total);
    return before;
}

HELPER void cleat_scan_flagged_values(cleat_args args, local cleat_tile* tile, cleat_span span, uint flags,
                                      cleat_sum carry, cleat_sum before) {
    VALUE prefix = carry.value; // PoCL 3 loses a branch that gives the first work-item a whole padded struct
    if (ID != 0)
        prefix = span.begin != 0 && ID < cleat_active(span) ? cleat_join(args, carry, before).value : before.value;
    cleat_scan_own_values(args, tile, span, flags, prefix, span.begin != 0 || ID != 0);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
