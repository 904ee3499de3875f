/// \file
/// What the kernels share that reduce each line along one axis of an array.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// There are `lines` lines of `length` elements. The positions of a line's elements are `inner` apart: a line is a row
/// if `inner` is 1, and otherwise a column. Each line is summed in `parts` parts of `part_length` elements. The last
/// row may be cut short by `n`.
inline constexpr std::string_view lines_source = R"(
HELPER cleat_span cleat_part(cleat_args args, INDEX part) {
    return cleat_span_from(part * args->part_length, args->part_length, args->length);
}

HELPER cleat_span cleat_row_part(cleat_args args, INDEX line, INDEX part) {
    const cleat_span within = cleat_part(args, part);
    return cleat_span_from(line * args->length + within.begin, within.end - within.begin, args->n);
}

HELPER void cleat_store_part(cleat_args args, INDEX line, INDEX part, cleat_sum sum) {
    if (args->parts == 1)
        cleat_finish(args, line, sum, args->length == 0);
    else
        ((global cleat_sum*)args->sums)[part * args->lines + line] = sum;
}
)";

/// A team of 2^`lane_bits` work-items combines the sums of each line's parts.
inline constexpr std::string_view combine_parts_source = R"(
KERNEL cleat_combine_parts(PARAMETERS, INDEX lane_bits) {
    local cleat_sum sums[GROUP];
    const cleat_arguments args = {ARGUMENTS};
    const uint width = GROUP >> lane_bits, lane = ID / width;
    const INDEX line = cleat_group() * width + ID % width;
    const INDEX each = cleat_divide_up(args.parts, 1U << lane_bits);
    const cleat_span own = cleat_span_from(lane * each, each, line < args.lines ? args.parts : 0);
    global const cleat_sum* parts = (global const cleat_sum*)args.sums;
    cleat_sum sum = BLANK(cleat_sum);
    if (own.begin < own.end)
        sum = parts[own.begin * args.lines + line];
    for (INDEX part = own.begin + 1; part < own.end; ++part)
        sum = cleat_join(&args, sum, parts[part * args.lines + line]);
    const uint active = line < args.lines ? cleat_divide_up(args.parts, each) : 0;
    sum = cleat_sum_team(&args, sums, sum, lane, lane_bits, width, active);
    if (lane == 0 && line < args.lines)
        cleat_finish(&args, line, sum, false);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
