/// \file
/// What `merge` and the merge sort share. Each group writes one tile of the output, and the tiles start STRIDE elements
/// apart.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view merge_types_source = R"(
// Two sorted sequences to merge. Their output has the places from `begin` to `end`, and the first sequence has
// `middle - begin` elements. In a sort, they are in the spare copy or in the range itself.
typedef struct { INDEX begin, middle, end; uint is_spare; } cleat_pair;

// The part of a pair's output in one tile: `count` elements from `place` on. Of those, `from_first` come from the first
// sequence, starting at its element `skipped`.
typedef struct { INDEX place, skipped; uint count, from_first; } cleat_piece;

HELPER INDEX cleat_tiles(cleat_args args) { return cleat_divide_up(args->n, STRIDE); }

// The table holds four counters, each tile's split, the segment that crosses each tile's start, and one bit at the
// second element and at the end of each segment.
enum { cleat_disordered, cleat_most_passes, cleat_tickets, cleat_done };
HELPER global uint* cleat_counter(cleat_args args, uint which) { return (global uint*)args->table + which; }
HELPER global INDEX* cleat_splits(cleat_args args) { return (global INDEX*)(args->table + 16); }
HELPER global INDEX* cleat_crossings(cleat_args args) { return cleat_splits(args) + cleat_tiles(args) + 1; }
HELPER global uint* cleat_edges(cleat_args args) {
    return (global uint*)(cleat_splits(args) + (size_t)3 * (cleat_tiles(args) + 1));
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
