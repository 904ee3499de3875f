/// \file
/// The kernel that sums each column of an array. Neighbouring columns are summed together, so that memory is read in
/// order.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Each work-item sums `each` rectangles, of one part of up to TILE columns.
inline constexpr std::string_view reduce_columns_cpu_source = R"(
KERNEL cleat_reduce_columns(PARAMETERS, INDEX each) {
    const cleat_arguments args = {ARGUMENTS};
    const INDEX across = cleat_divide_up(args.inner, TILE);
    const cleat_span own = cleat_span_from(cleat_group() * each, each, args.lines / args.inner * args.parts * across);
    for (INDEX rectangle = own.begin; rectangle < own.end; ++rectangle) {
        const INDEX matrix = rectangle / across / args.parts, part = rectangle / across % args.parts;
        const cleat_span rows = cleat_part(&args, part),
                         columns = cleat_span_from(rectangle % across * TILE, TILE, args.inner);
        const COUNTER width = columns.end - columns.begin;
        COUNTER first = (matrix * args.length + rows.begin) * args.inner + columns.begin;
        cleat_sum sums[TILE];
        for (COUNTER k = 0; k < width; ++k)
            sums[k] = rows.begin < rows.end ? cleat_item(&args, first + k) : BLANK(cleat_sum);
        for (INDEX row = rows.begin + 1; row < rows.end; ++row) {
            first += args.inner;
            for (COUNTER k = 0; k < width; ++k)
                sums[k] = cleat_join(&args, sums[k], cleat_item(&args, first + k));
        }
        for (COUNTER k = 0; k < width; ++k)
            cleat_store_part(&args, matrix * args.inner + columns.begin + k, part, sums[k]);
    }
}
)";

/// A team of 2^`lane_bits` work-items sums each part. The teams of a group are interleaved.
inline constexpr std::string_view reduce_columns_gpu_source = R"(
HELPER cleat_sum cleat_sum_column(cleat_args args, INDEX top, cleat_share share) {
    enum { batch = sizeof(cleat_sum) <= 8 ? 8 : sizeof(cleat_sum) <= 32 ? 2 : 1 };
    cleat_sum total = BLANK(cleat_sum);
    INDEX row = share.from;
    _Pragma("unroll 1") for (; row + (batch - 1) * share.step < share.to; row += batch * share.step) {
        cleat_sum sum = cleat_item(args, top + row * args->inner);
        UNROLLED for (uint k = 1; k < batch; ++k)
            sum = cleat_join(args, sum, cleat_item(args, top + (row + k * share.step) * args->inner));
        total = row == share.from ? sum : cleat_join(args, total, sum);
    }
    for (; row < share.to; row += share.step) {
        const cleat_sum item = cleat_item(args, top + row * args->inner);
        total = row == share.from ? item : cleat_join(args, total, item);
    }
    return total;
}

KERNEL cleat_reduce_columns(PARAMETERS, INDEX lane_bits) {
    local cleat_sum sums[GROUP];
    const cleat_arguments args = {ARGUMENTS};
    const uint width_bits = popcount(GROUP - 1U) - lane_bits, width = 1U << width_bits, lane = ID >> width_bits;
    const INDEX across = ((args.lines - 1) >> width_bits) + 1;
    const INDEX line = (cleat_group() % across << width_bits) + (ID & (width - 1)), part = cleat_group() / across;
    const cleat_span rows = cleat_part(&args, part);
    const INDEX top = (line / args.inner * args.length + rows.begin) * args.inner + line % args.inner;
    const cleat_share share =
        cleat_share_of(line < args.lines ? rows.end - rows.begin : 0, lane, lane_bits, COMMUTATIVE);
    const cleat_sum sum =
        cleat_sum_team(&args, sums, cleat_sum_column(&args, top, share), lane, lane_bits, width, share.active);
    if (lane == 0 && line < args.lines)
        cleat_store_part(&args, line, part, sum);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
