/// \file
/// The kernels of `nth_value` for scalar keys. They find the rank of the wanted key digit by digit, from the highest
/// digit down.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// The kernel of `histogram` counts the next digit of the keys whose higher digits are those that are known so far. The
/// state of the search follows the counts, and starts as all zeros.
inline constexpr std::string_view next_digit_bins_source = R"(
typedef struct { KEY rank; INDEX before; uint known_bits; } cleat_state;

HELPER global cleat_state* cleat_state_of(cleat_args args) {
    return (global cleat_state*)(args->counts + (1 << SEARCH_BITS));
}
HELPER uint cleat_shift(uint known_bits) { return max((int)(8 * sizeof(KEY) - known_bits) - SEARCH_BITS, 0); }

HELPER uint cleat_bin_of(cleat_args args, KEY key) {
    global const cleat_state* state = cleat_state_of(args);
    const KEY digit = (KEY)(cleat_rank(key) ^ state->rank) >> cleat_shift(state->known_bits);
    return sizeof(KEY) <= 4 || digit < 1 << SEARCH_BITS ? (uint)digit : UINT_MAX;
}

HELPER uint cleat_load_bins(cleat_args args, COUNTER i) { return cleat_bin_of(args, cleat_load_keys(args, i)); }

HELPER void cleat_load_bins_run(cleat_args args, cleat_run run, uint* bins) {
    KEY keys[RUN];
    cleat_load_keys_run(args, run, keys);
    UNROLLED for (uint k = 0; k < RUN; ++k)
        bins[k] = cleat_bin_of(args, keys[k]);
}
)";

/// One group finds the digit that holds the `wanted` position, and clears the counts. It stores the key of the rank
/// that is known so far, so the last launch stores the result.
inline constexpr std::string_view choose_digit_source = R"(
HELPER KEY cleat_key_of_rank(KEY rank) {
    const KEY number = cleat_flipped(rank), infinity = cleat_infinity();
    return FRACTION_BITS == 0 ? number : number < infinity ? cleat_sign_bit() | (infinity - number) : number - infinity;
}

KERNEL cleat_choose_digit(PARAMETERS) {
    enum { each = (1 << SEARCH_BITS) / GROUP };
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    global cleat_state* state = cleat_state_of(&args);
    const KEY known = state->rank;
    const uint shift = cleat_shift(state->known_bits);
    INDEX before = state->before, own = 0;
    for (uint digit = ID * each; digit < (ID + 1) * each; ++digit)
        own += args.counts[digit];
    before += cleat_count_before(&args, &slots, own);
    cleat_sync_global();
    _Pragma("unroll 1") for (uint digit = ID * each; digit < (ID + 1) * each; ++digit) {
        const uint count = args.counts[digit];
        if (args.wanted - before < count) {
            const KEY rank = known | (KEY)digit << shift;
            state->rank = rank;
            state->before = before;
            state->known_bits = 8 * sizeof(KEY) - shift;
            cleat_store_out(&args, 0, cleat_key_of_rank(rank));
        }
        before += count;
        args.counts[digit] = 0;
    }
}
)";

/// The two zeros have the same rank, and so have all NaNs. If the wanted key is one of those, these kernels find it by
/// its position among the keys of that rank. Otherwise they load no key.
inline constexpr std::string_view equal_keys_source = R"(
HELPER cleat_span cleat_searched_chunk(cleat_args args) {
    const KEY rank = cleat_state_of(args)->rank;
    const cleat_span chunk = cleat_chunk(args, cleat_group());
    return (cleat_span){chunk.begin, rank == cleat_rank(0) || rank == cleat_rank(-1) ? chunk.end : chunk.begin};
}

HELPER bool cleat_matches(cleat_args args, INDEX i) {
    return cleat_rank(cleat_load_keys(args, i)) == cleat_state_of(args)->rank;
}

KERNEL cleat_count_equal(PARAMETERS) {
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_searched_chunk(&args);
    INDEX count = 0;
    for (INDEX i = chunk.begin + ID; i < chunk.end; i += GROUP)
        count += cleat_matches(&args, i);
    cleat_scan_group(&args, &slots, count, GROUP, &count);
    if (ID == 0)
        cleat_sums(&args)[cleat_group()] = count;
}

KERNEL cleat_pick_equal(PARAMETERS) {
    local cleat_slots slots;
    const cleat_arguments args = {ARGUMENTS};
    const cleat_span chunk = cleat_searched_chunk(&args);
    INDEX before = cleat_state_of(&args)->before + cleat_combine_sums(&args, &slots, 0, cleat_group());
    const bool is_here = args.wanted - before < cleat_sums(&args)[cleat_group()];
    const INDEX each = is_here ? cleat_divide_up(chunk.end - chunk.begin, GROUP) : 0;
    const cleat_span own = cleat_span_from(chunk.begin + ID * each, each, chunk.end);
    INDEX count = 0;
    for (INDEX i = own.begin; i < own.end; ++i)
        count += cleat_matches(&args, i);
    before += cleat_count_before(&args, &slots, count);
    _Pragma("unroll 1") for (INDEX i = own.begin; i < own.end && args.wanted - before < count; ++i)
        if (cleat_matches(&args, i) && before++ == args.wanted)
            cleat_store_out(&args, 0, cleat_load_keys(&args, i));
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
