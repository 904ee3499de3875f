/// \file
/// The kernel that stores `values` to `out` when the input and the output lie along different axes in memory.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The output's neighbours in memory are in a row of `columns` elements. The input's are in a column of `rows`
/// elements, whose positions are `row_step` apart. A group loads a rectangle of TILE elements by columns, and stores it
/// by rows. The rectangle has 2^`row_bits` rows.
inline constexpr std::string_view transpose_source = R"(
// The gaps avoid bank conflicts.
HELPER uint cleat_spread(uint slot) { return GROUP == 1 ? slot : slot + slot / 32; }

KERNEL cleat_transpose(PARAMETERS) {
    local VALUE tile[TILE + TILE / 32];
    const cleat_arguments args = {ARGUMENTS};
    const uint row_bits = args.row_bits, column_bits = popcount(TILE - 1U) - row_bits;
    const INDEX across = ((args.columns - 1) >> column_bits) + 1, down = ((args.rows - 1) >> row_bits) + 1;
    const INDEX left = cleat_group() % across << column_bits, top = cleat_group() / across % down << row_bits;
    const INDEX matrix = cleat_group() / across / down, interleaved = args.row_step / args.columns;
    const INDEX corner =
        (matrix / interleaved * args.rows + top) * args.row_step + matrix % interleaved * args.columns + left;
    const uint last_row = min(args.rows - top, (INDEX)TILE) - 1,
               last_column = min(args.columns - left, (INDEX)TILE) - 1;

    VALUE values[ITEMS];
    for (uint k = 0; k < ITEMS; ++k) {
        const uint slot = ID + k * GROUP;
        const uint row = min(slot & ((1U << row_bits) - 1), last_row), column = min(slot >> row_bits, last_column);
        values[k] = cleat_load_values(&args, corner + row * args.row_step + column);
    }
    for (uint k = 0; k < ITEMS; ++k)
        tile[cleat_spread(ID + k * GROUP)] = values[k];
    cleat_sync_global();
    for (uint k = 0; k < ITEMS; ++k) {
        const uint slot = ID + k * GROUP;
        const uint row = slot >> column_bits, column = slot & ((1U << column_bits) - 1);
        if (row <= last_row && column <= last_column)
            cleat_store_out(&args, corner + row * args.row_step + column, tile[cleat_spread(column << row_bits | row)]);
    }
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
