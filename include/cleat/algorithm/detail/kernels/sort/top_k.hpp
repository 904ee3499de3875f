/// \file
/// The kernels of `top_k`, which hold a tournament.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Level 0 is the input. Each key of a higher level is the first in order of a line of 2^`fan_bits` keys of the level
/// below. The `wanted` first keys of a level must all be in the lines of the `wanted` first keys of the level above. So
/// from the top level down, only those candidates are ranked, by counting the candidates that come before each one.
///
/// This sum makes level 1, through the kernel that reduces rows.
inline constexpr std::string_view first_key_sum_source = R"(
typedef KEY cleat_sum;

HELPER cleat_sum cleat_join(cleat_args args, cleat_sum a, cleat_sum b) { return cleat_less(args, b, a) ? b : a; }
HELPER cleat_sum cleat_item(cleat_args args, COUNTER i) { return cleat_load_keys(args, i); }
HELPER void cleat_items(cleat_args args, cleat_run run, cleat_sum* items) { cleat_load_keys_run(args, run, items); }
HELPER void cleat_finish(cleat_args args, COUNTER place, cleat_sum total, bool is_empty) {
    args->levels[place] = total;
}
)";

/// Makes the level that follows the `count` keys at `start` in `levels`. Each group makes `each` keys.
inline constexpr std::string_view next_level_source = R"(
KERNEL cleat_next_level(PARAMETERS, INDEX start, INDEX count, INDEX each) {
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span lines = cleat_span_from(cleat_group() * each, each, ((count - 1) >> args.fan_bits) + 1);
    for (INDEX line = lines.begin + ID; line < lines.end; line += GROUP) {
        const cleat_span span = cleat_span_from(line << args.fan_bits, (INDEX)1 << args.fan_bits, count);
        KEY first = args.levels[start + span.begin];
        for (INDEX i = span.begin + 1; i < span.end; ++i)
            first = cleat_join(&args, first, args.levels[start + i]);
        args.levels[start + count + line] = first;
    }
}
)";

/// Ranks the candidates among a level's `count` keys. `winners` holds the positions of the first keys of two levels in
/// turn. Each group ranks RANKED candidates.
inline constexpr std::string_view rank_candidates_source = R"(
HELPER INDEX cleat_candidate(cleat_args args, uint level, uint number) {
    if (level == args->top_level)
        return number;
    const INDEX line = args->winners[(level + 1) % 2 * args->wanted + (number >> args->fan_bits)];
    return line << args->fan_bits | (number & ((1U << args->fan_bits) - 1));
}

HELPER KEY cleat_level_key(cleat_args args, uint level, INDEX start, INDEX position) {
    return level == 0 ? cleat_load_keys(args, position) : args->levels[start + position];
}

KERNEL cleat_rank_candidates(PARAMETERS, INDEX level, INDEX start, INDEX count, INDEX candidates) {
    local KEY keys[RANKED];
    local INDEX positions[RANKED];
    local uint ranks[RANKED];
    const cleat_arguments args = {ARGUMENTS};
    if (ID < RANKED) {
        const uint number = cleat_group() * RANKED + ID;
        positions[ID] = number < candidates ? cleat_candidate(&args, level, number) : count;
        keys[ID] = cleat_level_key(&args, level, start, min(positions[ID], count - 1));
        ranks[ID] = 0;
    }
    cleat_sync();
    uint before[RANKED] = {0};
    for (uint number = ID; number < candidates; number += GROUP) {
        const INDEX position = cleat_candidate(&args, level, number);
        const KEY other = cleat_level_key(&args, level, start, min(position, count - 1));
        UNROLLED for (uint k = 0; k < RANKED; ++k) {
            const bool is_earlier = position < positions[k]; // it then also comes first if the keys are equal
            before[k] += (position < count) &
                         (cleat_less(&args, is_earlier ? keys[k] : other, is_earlier ? other : keys[k]) != is_earlier);
        }
    }
    UNROLLED for (uint k = 0; k < RANKED; ++k)
        atomic_add(ranks + k, before[k]);
    cleat_sync();
    if (ID >= RANKED || positions[ID] >= count || ranks[ID] >= args.wanted)
        return;
    if (level != 0) {
        args.winners[level % 2 * args.wanted + ranks[ID]] = positions[ID];
        return;
    }
    cleat_store_kept(&args, ranks[ID], keys[ID]);
    cleat_store_indices(&args, ranks[ID], positions[ID]);
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
