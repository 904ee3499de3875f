/// \file
/// How `segmented_reduce` sums a long segment. Each chunk that lies wholly inside a segment is summed first by its own
/// group, so that even one huge segment keeps the device busy.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// An earlier launch leaves each chunk's sum in `sums`, and notes in `summed` whether the chunk is inside a segment.
inline constexpr std::string_view stored_chunks_source = R"(
HELPER void cleat_put_chunk(cleat_args args, bool is_inside, cleat_sum total) {
    args->summed[cleat_group()] = is_inside;
    cleat_sums(args)[cleat_group()] = total;
}

HELPER bool cleat_is_summed(cleat_args args, INDEX chunk) { return args->summed[chunk]; }

HELPER cleat_sum cleat_sum_chunks(cleat_args args, local cleat_slots* slots, INDEX from, uint count) {
    return cleat_combine_sums(args, slots, from, count);
}
)";

/// The first groups of the same launch post the sums on the board. A second slot for each chunk holds the note.
inline constexpr std::string_view posted_chunks_source = R"(
HELPER void cleat_put_chunk(cleat_args args, bool is_inside, cleat_sum total) {
    cleat_posted note = {{is_inside}};
    cleat_post(args, cleat_group(), total);
    cleat_post_words(args, args->inner + cleat_group(), note);
}

HELPER bool cleat_is_summed(cleat_args args, INDEX chunk) {
    return cleat_await(args, args->inner + chunk).words[0];
}

HELPER cleat_sum cleat_sum_chunks(cleat_args args, local cleat_slots* slots, INDEX from, uint count) {
    return cleat_collect(args, slots, 0, from, count);
}
)";

/// Sums the group's chunk if it is inside a long segment.
inline constexpr std::string_view inner_chunk_source = R"(
HELPER bool cleat_is_long(cleat_args args, cleat_span segment) {
    return segment.end - segment.begin > args->longest_short;
}

HELPER void cleat_sum_inner_chunk(cleat_args args, local cleat_slots* slots, local uint* choice) {
    const cleat_span chunk = cleat_chunk(args, cleat_group());
    // Searches for the last segment that begins no later than the chunk. Each step divides the candidates by `ways`.
    const uint ways = GROUP == 1 ? 2 : GROUP, way = GROUP == 1 ? 1 : ID;
    INDEX s = 0;
    for (INDEX left = args->segments; left > 1;) {
        left = cleat_divide_up(left, ways);
        if (ID == 0)
            *choice = 0;
        cleat_sync();
        if (s + way * left < args->segments && cleat_load_offsets(args, s + way * left) <= chunk.begin)
            atomic_max(choice, way);
        cleat_sync();
        s += *choice * left;
        cleat_sync();
    }
    const cleat_span segment = cleat_segment_at(args, s).span;
    const bool is_inside = segment.begin <= chunk.begin && chunk.end <= segment.end && cleat_is_long(args, segment);
    cleat_sum total = BLANK(cleat_sum);
    if (is_inside || !POSTS_CHUNKS) // PoCL would miscompile the barriers under a condition
        total = cleat_sum_span(args, slots, (cleat_span){chunk.begin, is_inside ? chunk.end : chunk.begin});
    if (ID == 0)
        cleat_put_chunk(args, is_inside, total);
}
)";

inline constexpr std::string_view sum_inner_source = R"(
KERNEL cleat_sum_inner(PARAMETERS) {
    local cleat_slots slots;
    local uint choice;
    const cleat_arguments args = {ARGUMENTS};
    cleat_sum_inner_chunk(&args, &slots, &choice);
}
)";

/// Sums segment `s` with the whole group. No barrier is under a condition, which PoCL would miscompile.
inline constexpr std::string_view long_segment_source = R"(
HELPER void cleat_reduce_long_segment(cleat_args args, local cleat_slots* slots, local uint* missing, INDEX s) {
    const cleat_span segment = cleat_segment_at(args, s).span;
    const INDEX length = args->chunk_length;
    const INDEX from = cleat_divide_up(segment.begin, length), to = length < args->n ? segment.end / length : 0;
    // If the offsets are out of order, a chunk's group may have found the wrong segment.
    if (ID == 0)
        *missing = 0;
    cleat_sync();
    for (INDEX number = from + ID; number < to; number += GROUP)
        if (!cleat_is_summed(args, number))
            atomic_or(missing, 1U);
    cleat_sync();
    const uint inner = from < to && !*missing ? to - from : 0;
    const cleat_sum middle = cleat_sum_chunks(args, slots, from, inner);
    cleat_sum total = args->initial;
    _Pragma("unroll 1") for (uint side = 0; side <= (inner != 0); ++side) {
        const cleat_span rest = {side == 0 ? segment.begin : to * length,
                                 side == 0 && inner != 0 ? from * length : segment.end};
        const cleat_sum sum = cleat_sum_span(args, slots, rest);
        if (side != 0)
            total = cleat_join(args, total, middle);
        if (rest.begin < rest.end)
            total = cleat_join(args, total, sum);
    }
    if (ID == 0)
        cleat_store_out(args, s, total);
    cleat_sync();
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
