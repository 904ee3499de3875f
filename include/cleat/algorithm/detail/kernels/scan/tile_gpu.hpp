/// \file
/// The block load of a GPU's scans. The group loads a tile into local memory with coalesced accesses. Each work-item
/// then owns ITEMS neighbouring elements. ROUNDS is odd, so the work-items' runs are in different memory banks.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// A tile holds keys if HAS_KEYS is set, values if HAS_VALUES is set, and flags if HAS_FLAGS is set.
inline constexpr std::string_view tile_gpu_source = R"(
#define COPY_RUN(to, from) \
    UNROLLED for (uint word = 0; word < sizeof (to).words / sizeof (to).words[0]; ++word) \
        (to).words[word] = (from).words[word]

#if HAS_KEYS
typedef union { KEY items[RUN]; KEY_WORD words[RUN * sizeof(KEY) / sizeof(KEY_WORD)]; } cleat_key_run;
#endif
#if HAS_VALUES
typedef union { VALUE items[RUN]; VALUE_WORD words[RUN * sizeof(VALUE) / sizeof(VALUE_WORD)]; } cleat_value_run;
#endif

typedef struct {
#if HAS_KEYS
    union { cleat_key_run runs[GROUP * ROUNDS]; KEY items[TILE]; } keys;
#endif
#if HAS_VALUES
    union { cleat_value_run runs[GROUP * ROUNDS]; VALUE items[TILE]; } values;
#endif
#if HAS_FLAGS
    uchar flags[GROUP * ROUNDS];
#endif
    cleat_slots slots;
} cleat_tile;

typedef struct {
#if HAS_KEYS
    cleat_key_run keys;
#endif
#if HAS_VALUES
    cleat_value_run values;
#endif
    uint flags;
} cleat_fetched;

HELPER void cleat_fetch(cleat_args args, cleat_run run, cleat_fetched* fetched) {
#if HAS_KEYS
    cleat_load_keys_run(args, run, fetched->keys.items);
#endif
#if HAS_VALUES
    cleat_load_values_run(args, run, fetched->values.items);
#endif
#if HAS_FLAGS
    fetched->flags = cleat_flags_of_run(args, run);
#endif
}

HELPER void cleat_stage(local cleat_tile* tile, uint number, const cleat_fetched* fetched) {
#if HAS_KEYS
    COPY_RUN(tile->keys.runs[number], fetched->keys);
#endif
#if HAS_VALUES
    COPY_RUN(tile->values.runs[number], fetched->values);
#endif
#if HAS_FLAGS
    tile->flags[number] = fetched->flags;
#endif
}

HELPER bool cleat_is_whole(cleat_args args, cleat_span span) { return args->aligned && span.end - span.begin == TILE; }

HELPER void cleat_load_tile(cleat_args args, local cleat_tile* tile, cleat_span span) {
    if (cleat_is_whole(args, span)) {
        cleat_fetched fetched[ROUNDS]; // the loads of all these runs are in flight at once
        UNROLLED for (uint round = 0; round < ROUNDS; ++round)
            cleat_fetch(args, cleat_whole_run(span.begin + (round * GROUP + ID) * RUN), fetched + round);
        UNROLLED for (uint round = 0; round < ROUNDS; ++round)
            cleat_stage(tile, round * GROUP + ID, fetched + round);
    } else {
        _Pragma("unroll 1") for (uint number = ID; span.begin + number * RUN < span.end; number += GROUP) {
            cleat_fetched fetched;
            cleat_fetch(args, cleat_partial_run(span.begin + number * RUN, span.end), &fetched);
            cleat_stage(tile, number, &fetched);
        }
    }
    cleat_sync_global();
}

// Returns the number of work-items that own elements, and at least 1.
HELPER uint cleat_active(cleat_span span) { return max((uint)cleat_divide_up(span.end - span.begin, ITEMS), 1U); }

// Returns the number of elements that this work-item owns.
HELPER uint cleat_owned(cleat_span span) {
    const uint count = span.end - span.begin;
    return min(count - min(ID * ITEMS, count), (uint)ITEMS);
}

#if HAS_FLAGS
// Returns a bit for each element that this work-item owns.
HELPER uint cleat_own_flags(local const cleat_tile* tile, cleat_span span) {
    uint flags = 0;
    UNROLLED for (uint round = 0; round < ROUNDS; ++round)
        if (round * RUN < cleat_owned(span))
            flags |= (uint)tile->flags[ID * ROUNDS + round] << round * RUN;
    return flags;
}
#endif

// The kernel's source defines these two functions. The first passes on the tile's total, and the second then returns
// the tile's carry. What a group does between them shortens its wait for the carry.
HELPER void cleat_publish(cleat_args args, cleat_sum total);
HELPER cleat_sum cleat_carry(cleat_args args, local cleat_slots* slots, cleat_sum carry, cleat_sum total);
)";

} // namespace cleat::inline CLEAT_ABI::detail
