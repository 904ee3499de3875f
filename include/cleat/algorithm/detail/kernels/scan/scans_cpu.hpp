/// \file
/// The four kinds of scan on a CPU. A compaction notes the place of every element, and only a flagged element advances
/// the count, because a branch would be mispredicted.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view tile_cpu_source = R"(
typedef struct { cleat_slots slots; } cleat_tile;
)";

/// Scans a whole tile of scalars in vectors of the type VALUE8, which BY_LANES combines. `args->out` is the output.
inline constexpr std::string_view scan_vectors_source = R"(
#ifdef VALUE8
HELPER void cleat_store8(cleat_args args, COUNTER i, VALUE8 values) {
#if defined(__has_builtin) && defined(__x86_64__)
#if __has_builtin(__builtin_nontemporal_store)
    // An ordinary store first reads the cache line that it overwrites, and a non-temporal store does not.
    if (args->uncached && (size_t)(args->out + i) % sizeof(VALUE8) == 0) {
        __builtin_nontemporal_store(values, (global VALUE8*)(args->out + i));
        return;
    }
#endif
#endif
    vstore8(values, 0, args->out + i);
}

HELPER VALUE cleat_scan_vectors(cleat_args args, COUNTER first, VALUE prefix) {
    VALUE8 sum = 0;
    VALUE8 before = prefix;
    for (COUNTER k = 0; k < TILE; k += 8) {
        VALUE loaded[8];
        UNROLLED for (COUNTER lane = 0; lane < 8; ++lane)
            loaded[lane] = cleat_load_values(args, first + k + lane);
        VALUE8 values = vload8(0, loaded);
        values.s1357 = BY_LANES(values.s0246, values.s1357);
        values.s2367 = BY_LANES(values.s1155, values.s2367);
        values.s4567 = BY_LANES(values.s3333, values.s4567);
        sum = k == 0 ? values : BY_LANES(sum.s77777777, values);
        const VALUE8 after = BY_LANES((VALUE8)prefix, sum);
        cleat_store8(args, first + k, args->exclusive ? (VALUE8)(before.s7, after.s012, after.s3456) : after);
        before = after;
    }
    return sum.s7;
}
#endif
)";

inline constexpr std::string_view scan_cpu_source = R"(
HELPER VALUE cleat_scan_elements(cleat_args args, cleat_span span, VALUE prefix, bool has_prefix) {
#ifdef VALUE8
    if (has_prefix && span.end - span.begin == TILE)
        return cleat_scan_vectors(args, span.begin, prefix);
#endif
    VALUE sum = prefix, before = prefix;
    for (COUNTER i = span.begin; i < span.end; ++i) {
        const VALUE value = cleat_load_values(args, i);
        sum = i == span.begin ? value : cleat_operation(args, sum, value);
        const VALUE after = has_prefix ? cleat_operation(args, prefix, sum) : sum;
        cleat_store_out(args, i, cleat_scanned(args, false, before, after));
        before = after;
    }
    return sum;
}

HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    const VALUE total =
        cleat_scan_elements(args, span, cleat_prefix(args, span, carry), args->exclusive || span.begin != 0);
    return span.begin != 0 ? cleat_join(args, carry, total) : total;
}
)";

inline constexpr std::string_view select_cpu_source = R"(
HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    const COUNTER first = span.begin, count = span.end - span.begin;
    KEY kept[TILE], others[SPLITS ? TILE : 1];
    COUNTER flagged = 0;
    for (COUNTER k = 0; k < count; ++k) {
        kept[flagged] = others[SPLITS ? k - flagged : 0] = cleat_load_keys(args, first + k);
        flagged += cleat_flag(args, first + k);
    }
    const COUNTER fitting = min((INDEX)flagged, args->room - min(args->room, carry));
    for (COUNTER k = 0; k < fitting; ++k)
        cleat_store_kept(args, carry + k, kept[k]);
    for (COUNTER k = 0; SPLITS && k < count - flagged; ++k)
        cleat_reject(args, first - carry + k, others[k]);
    return carry + flagged;
}
)";

inline constexpr std::string_view scan_by_key_cpu_source = R"(
HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    VALUE sum = carry.value, before = carry.value;
    uint flagged = 0;
    for (COUNTER i = span.begin; i < span.end; ++i) {
        const VALUE value = cleat_load_values(args, i);
        const bool is_flagged = cleat_flag(args, i);
        flagged += is_flagged;
        sum = i == span.begin || is_flagged ? value : cleat_operation(args, sum, value);
        const VALUE after = flagged == 0 ? cleat_operation(args, carry.value, sum) : sum;
        cleat_store_out(args, i, cleat_scanned(args, is_flagged, before, after));
        before = after;
    }
    carry.count += flagged;
    carry.value = before;
    return carry;
}
)";

inline constexpr std::string_view reduce_by_key_cpu_source = R"(
HELPER cleat_sum cleat_scan_tile(cleat_args args, local cleat_tile* tile, cleat_span span, cleat_sum carry) {
    const COUNTER first = span.begin, count = span.end - span.begin;
    KEY keys[TILE];
    VALUE totals[TILE];
    const bool starts_flagged = cleat_flag(args, first);
    keys[0] = cleat_load_keys(args, first);
    totals[0] = carry.value;
    COUNTER flagged = starts_flagged;
    VALUE sum = cleat_load_values(args, first);
    _Pragma("unroll 4") for (COUNTER k = 1; k < count; ++k) {
        const VALUE value = cleat_load_values(args, first + k);
        const bool is_flagged = cleat_differs(args, first + k);
        keys[flagged] = cleat_load_keys(args, first + k);
        totals[flagged] = sum;
        flagged += is_flagged;
        sum = is_flagged ? value : cleat_operation(args, sum, value);
    }
    if (flagged != 0 && !starts_flagged)
        totals[0] = cleat_operation(args, carry.value, totals[0]);
    const COUNTER room = args->room - min(args->room, carry.count);
    for (COUNTER k = 0; k < min((INDEX)flagged, (INDEX)room); ++k)
        cleat_store_kept(args, carry.count + k, keys[k]);
    for (COUNTER k = first == 0; k < min((INDEX)flagged, (INDEX)room + (carry.count <= args->room)); ++k)
        cleat_store_out(args, carry.count + k - 1, totals[k]);
    carry.value = flagged == 0 ? cleat_operation(args, carry.value, sum) : sum;
    carry.count += flagged;
    return carry;
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
