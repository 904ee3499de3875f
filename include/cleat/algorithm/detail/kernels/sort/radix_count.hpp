/// \file
/// The kernels of the radix sort that count the digits and scan the counts.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// `cleat_count_chunk` adds a chunk's digits to `counts`, and returns the bits in which the keys' ranks differ from
/// `sample`.
inline constexpr std::string_view count_chunk_cpu_source = R"(
HELPER KEY cleat_count_chunk(cleat_args args, global const KEY* keys, cleat_span chunk, uint pass, KEY sample,
                             local uint* counts) {
    KEY differing = 0;
    for (COUNTER i = chunk.begin; i < chunk.end; ++i) {
        differing |= cleat_digits_of(keys[i]) ^ sample;
        ++counts[cleat_digit(keys[i], pass)];
    }
    return differing;
}
)";

inline constexpr std::string_view count_chunk_gpu_source = R"(
HELPER KEY cleat_count_chunk(cleat_args args, global const KEY* keys, cleat_span chunk, uint pass, KEY sample,
                             local uint* counts) {
    KEY differing = 0;
    for (INDEX at = chunk.begin; at < chunk.end; at += TILE) {
        const bool is_whole = args->aligned && chunk.end - at >= TILE;
        union { KEY items[ITEMS]; KEY_WORD words[ITEMS * sizeof(KEY) / sizeof(KEY_WORD)]; } own;
        if (is_whole)
            UNROLLED for (uint k = 0; k < sizeof own.words / sizeof *own.words; ++k)
                own.words[k] = ((global const KEY_WORD*)(keys + at))[ID + k * GROUP];
        if (ID < cleat_digits)
            cleat_tile_counts(args, at / TILE)[ID] = counts[ID];
        cleat_sync();
        if (is_whole) {
            UNROLLED for (uint k = 0; k < ITEMS; ++k) {
                differing |= cleat_digits_of(own.items[k]) ^ sample;
                atomic_inc(counts + cleat_digit(own.items[k], pass));
            }
        } else {
            for (INDEX i = at + ID; i < min(at + TILE, chunk.end); i += GROUP) {
                differing |= cleat_digits_of(keys[i]) ^ sample;
                atomic_inc(counts + cleat_digit(keys[i], pass));
            }
        }
        cleat_sync();
    }
    return differing;
}
)";

inline constexpr std::string_view count_digits_source = R"(
KERNEL cleat_count_digits(PARAMETERS, INDEX pass) {
    local uint counts[cleat_digits];
    local uint passes;
    const cleat_arguments args = {ARGUMENTS};
    if (pass != 0 && !cleat_is_needed(&args, pass))
        return;
    for (uint digit = ID; digit < cleat_digits; digit += GROUP)
        counts[digit] = 0;
    if (ID == 0)
        passes = 0;
    global const KEY* keys = cleat_keys(&args, pass != 0 && cleat_is_spare(&args, pass));
    const KEY differing =
        cleat_count_chunk(&args, keys, cleat_chunk(&args, cleat_group()), pass, cleat_digits_of(keys[0]), counts);
    for (uint digit = ID; digit < cleat_digits; digit += GROUP)
        cleat_counts(&args, cleat_group())[digit] = counts[digit];
    uint own = 0;
    for (uint shift = 0; shift < 8 * sizeof(KEY); shift += DIGIT_BITS)
        own |= (uint)((differing >> shift & (cleat_digits - 1)) != 0) << shift / DIGIT_BITS;
    if (pass == 0)
        atomic_or(&passes, own);
    cleat_sync();
    if (ID == 0)
        cleat_chunk_masks(&args)[cleat_group()] = passes;
}
)";

/// Each group scans the chunks' counts of one digit. In the first pass, the first group also joins the chunks' masks.
inline constexpr std::string_view scan_counts_source = R"(
KERNEL cleat_scan_counts(PARAMETERS, INDEX pass) {
    local cleat_slots slots;
    local uint passes;
    const cleat_arguments args = {ARGUMENTS};
    if (pass != 0 && !cleat_is_needed(&args, pass))
        return;
    const uint digit = cleat_group(), each = cleat_divide_up(args.chunks, GROUP);
    const cleat_span own = cleat_span_from(ID * each, each, args.chunks);
    const bool joins_masks = pass == 0 && digit == 0;
    if (ID == 0)
        passes = 0;
    INDEX sum = 0;
    uint mask = 0;
    _Pragma("unroll 2") for (INDEX chunk = own.begin; chunk < own.end; ++chunk) {
        sum += cleat_counts(&args, chunk)[digit];
        mask |= joins_masks ? cleat_chunk_masks(&args)[chunk] : 0;
    }
    sum = cleat_count_before(&args, &slots, sum);
    _Pragma("unroll 1") for (INDEX chunk = own.begin; chunk < own.end; ++chunk) {
        const INDEX count = cleat_counts(&args, chunk)[digit];
        cleat_counts(&args, chunk)[digit] = sum;
        sum += count;
    }
    if (ID == GROUP - 1)
        cleat_totals(&args)[digit] = sum;
    if (mask != 0)
        atomic_or(&passes, mask);
    cleat_sync();
    if (joins_masks && ID == 0)
        *args.table = passes;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
