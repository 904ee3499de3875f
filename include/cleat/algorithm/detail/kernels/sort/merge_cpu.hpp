/// \file
/// How a CPU merges a piece, and how it sorts a tile.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view merge_cpu_source = R"(
typedef struct { uint unused; } cleat_tile;

HELPER void cleat_move(cleat_args args, cleat_pair pair, bool is_second, INDEX k, INDEX place, KEY key) {
    cleat_put_key(args, !pair.is_spare, place, key);
#if HAS_VALUES
    cleat_put_value(args, !pair.is_spare, place, cleat_value(args, pair, is_second, k, place));
#endif
}

HELPER void cleat_merge_piece(cleat_args args, local cleat_tile* memory, cleat_pair pair, cleat_piece piece) {
    INDEX a = piece.skipped, b = piece.place - pair.begin - piece.skipped, place = piece.place;
    const INDEX a_end = a + piece.from_first, b_end = b + piece.count - piece.from_first;
    while (a < a_end && b < b_end) {
        const KEY first = cleat_key(args, pair, false, a), second = cleat_key(args, pair, true, b);
        const bool is_second = cleat_less(args, second, first);
        cleat_move(args, pair, is_second, is_second ? b : a, place++, is_second ? second : first);
        b += is_second;
        a += !is_second;
    }
    for (; a < a_end; ++a)
        cleat_move(args, pair, false, a, place++, cleat_key(args, pair, false, a));
    for (; b < b_end; ++b)
        cleat_move(args, pair, true, b, place++, cleat_key(args, pair, true, b));
}
)";

inline constexpr std::string_view sort_tiles_cpu_source = R"(
// Sorts the two elements at `place`, or the one element there, into either copy.
HELPER void cleat_sort_two(cleat_args args, INDEX place, INDEX end, bool to_spare) {
    const INDEX other = min(place + 1, end - 1);
    const bool swaps = other != place && cleat_less(args, args->keys[other], args->keys[place]);
    const KEY low = args->keys[swaps ? other : place], high = args->keys[swaps ? place : other];
    cleat_put_key(args, to_spare, place, low);
    cleat_put_key(args, to_spare, other, high);
#if HAS_VALUES
    const VALUE first = args->values[swaps ? other : place], second = args->values[swaps ? place : other];
    cleat_put_value(args, to_spare, place, first);
    cleat_put_value(args, to_spare, other, second);
#endif
}

HELPER void cleat_sort_span(cleat_args args, local cleat_tile* memory, cleat_span span, bool ends_spare) {
    bool is_spare = ends_spare;
    for (INDEX width = 2; width < span.end - span.begin; width *= 2)
        is_spare = !is_spare;
    for (INDEX place = span.begin; place < span.end; place += 2)
        cleat_sort_two(args, place, span.end, is_spare);
    for (INDEX width = 2; width < span.end - span.begin; width *= 2, is_spare = !is_spare) {
        for (INDEX at = span.begin; at < span.end; at += 2 * width) {
            const cleat_pair pair = {at, min(at + width, span.end), min(at + 2 * width, span.end), is_spare};
            cleat_merge_piece(args, memory, pair, (cleat_piece){at, 0, pair.end - at, pair.middle - at});
        }
    }
}

KERNEL cleat_sort_tiles(PARAMETERS) {
    local cleat_tile memory;
    const cleat_arguments args = {ARGUMENTS};
    if (cleat_gives_up(&args))
        return;
    const cleat_span tile = cleat_span_from(cleat_group() * TILE, TILE, args.n);
    const cleat_span head = cleat_segment_across(&args, cleat_group()),
                     tail = cleat_segment_across(&args, cleat_group() + 1);
    bool is_joined = head.end != 0;
    for (INDEX begin = tile.begin, i = SEGMENTS ? begin + 1 : tile.end; i <= tile.end + 1; ++i) {
        if (i < tile.end && (cleat_edges(&args)[i / 32] >> i % 32 & 1) == 0)
            continue;
        // The last turn is for a segment of which the tile holds only the first element.
        const bool is_sorted_now = i <= tile.end ? is_joined : tail.end != 0 && tail.begin == begin;
        const bool is_tail = i >= tile.end && begin >= tail.begin;
        const bool ends_spare = begin < head.end ? cleat_passes(head) % 2 : is_tail && cleat_passes(tail) % 2;
        if (is_sorted_now)
            cleat_sort_span(&args, &memory, (cleat_span){begin, min(i, tile.end)}, ends_spare);
        begin = i - 1;
        is_joined = !is_joined;
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
