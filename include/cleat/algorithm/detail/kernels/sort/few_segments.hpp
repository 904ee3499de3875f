/// \file
/// The sort of a few segments of scalar keys, in one launch on NVIDIA's devices.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// There are at most GROUP segments, so each group reads all the offsets and needs no earlier step. A segment's tiles
/// start at its first element, so a segment of up to TILE keys is sorted by one group alone.
inline constexpr std::string_view own_tiles_source = R"(
HELPER bool cleat_gives_up(cleat_args args) { return false; }
HELPER uint cleat_origin(cleat_span segment) { return segment.begin; }
)";

/// A radix sort sorts each tile in local memory, and the rank sort's passes merge the tiles of the long segments.
///
/// The steps are all the tiles, and then for each pass all the rows of GROUP elements in the long segments. If no
/// segment is long, each group takes one step. Otherwise the groups take tickets for steps until none is left. The
/// `tally` holds the numbers of tickets and of finished steps, and the group with the last ticket leaves both 0.
inline constexpr std::string_view few_segments_source = R"(
HELPER void cleat_sort_tile(cleat_args args, local cleat_tile* tile, cleat_span segment, uint number) {
    const cleat_span span = cleat_span_from(segment.begin + number * TILE, TILE, segment.end);
    const uint count = span.end - span.begin, rows = cleat_divide_up(count, GROUP);
    KEY keys[ITEMS];
    UNROLLED for (uint k = 0; k < ITEMS; ++k)
        keys[k] = cleat_padded_key(args->keys + span.begin, count, cleat_own_slot(rows, k));
    _Pragma("unroll 1") for (uint pass = 0; pass * DIGIT_BITS < 8 * sizeof(KEY); ++pass) {
        cleat_sync();
        cleat_clear_ranking(tile);
        cleat_sync();
        uint ranks[ITEMS];
        cleat_rank_tile(args, tile, keys, rows, pass, 0, ranks);
        UNROLLED for (uint k = 0; cleat_has_row(rows, k); ++k)
            tile->shared.keys[ranks[k]] = keys[k];
        cleat_sync();
        UNROLLED for (uint k = 0; cleat_has_row(rows, k); ++k)
            keys[k] = tile->shared.keys[cleat_own_slot(rows, k)];
    }
    global KEY* const to = (cleat_passes(segment) % 2 ? args->spare_keys : args->keys) + span.begin;
    _Pragma("unroll 1") for (uint slot = ID; slot < count; slot += GROUP)
        to[slot] = tile->shared.keys[slot];
}

// What the group knows of all the segments, and its current step: the tile or the row `part` of a segment.
typedef struct { uint is_disordered, passes, tiles, rows, step, part; cleat_span segment; } cleat_schedule;

// The segment that this work-item has read, with the numbers of its tiles and of its rows among those of all segments.
typedef struct { cleat_span segment, tiles, rows; } cleat_parts;

HELPER cleat_parts cleat_read_segments(cleat_args args, local cleat_slots* slots, local cleat_schedule* all) {
    if (ID == 0)
        all->is_disordered = all->passes = 0;
    const cleat_segment own = cleat_segment_at(args, ID);
    if (cleat_group() == 0 && ID < args->segments && !own.is_valid)
        cleat_report_segment(args, ID);
    const uint length = own.span.end - own.span.begin;
    const uint tiles = cleat_divide_up(length, TILE), rows = tiles > 1 ? cleat_divide_up(length, GROUP) : 0;
    const uint before = cleat_count_before(args, slots, tiles << 16 | rows), through = before + (tiles << 16 | rows);
    if (ID < args->segments && !own.is_valid && cleat_decreases(args, ID + 1))
        atomic_or(&all->is_disordered, 1U);
    if (tiles > 1)
        atomic_max(&all->passes, cleat_passes(own.span));
    if (ID == GROUP - 1) {
        all->tiles = through >> 16;
        all->rows = through & 0xFFFF;
    }
    cleat_sync();
    return (cleat_parts){own.span, {before >> 16, through >> 16}, {before & 0xFFFF, through & 0xFFFF}};
}

HELPER void cleat_run_step(cleat_args args, local cleat_tile* tile, local cleat_schedule* all, cleat_parts own,
                           uint step) {
    const bool is_tile = step < all->tiles;
    const uint number = is_tile ? step : (step - all->tiles) % all->rows;
    const cleat_span numbers = is_tile ? own.tiles : own.rows;
    if (numbers.begin <= number && number < numbers.end) {
        all->segment = own.segment;
        all->part = number - numbers.begin;
    }
    cleat_await_steps(args->tally + 1, step - number);
    const uint place = all->segment.begin + all->part * GROUP + ID;
    if (is_tile)
        cleat_sort_tile(args, tile, all->segment, all->part);
    else if (place < all->segment.end)
        cleat_move_element(args, (step - all->tiles) / all->rows, place, all->segment);
}

KERNEL cleat_sort_segments(PARAMETERS) {
    local cleat_tile tile;
    local cleat_schedule all;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_parts own = cleat_read_segments(&args, &tile.slots, &all);
    if (all.is_disordered)
        return;
    const uint steps = all.tiles + all.passes * all.rows;
    const bool takes_tickets = all.passes != 0;
    uint step;
    do {
        if (ID == 0)
            all.step = takes_tickets ? atomic_inc(args.tally) : cleat_group();
        cleat_sync();
        step = all.step;
        if (step >= steps)
            break;
        cleat_run_step(&args, &tile, &all, own, step);
        if (takes_tickets)
            cleat_count_step(args.tally + 1);
    } while (takes_tickets);
    if (takes_tickets && step == steps + get_num_groups(0) - 1) {
        cleat_await_steps(args.tally + 1, steps); // another group's last count may still be on its way
        if (ID == 0)
            args.tally[0] = args.tally[1] = 0;
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
