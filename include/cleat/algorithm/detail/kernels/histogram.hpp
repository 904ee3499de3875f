/// \file
/// The kernel of `histogram`.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// If LOCAL_BINS is not 0, each group counts in that many bins of local memory. A count in global memory has
/// COUNT_WORDS words, and must be 0 at the start.
inline constexpr std::string_view histogram_source = R"(
HELPER void cleat_add(global uint* counts, uint bin, uint more) {
    global uint* words = counts + (size_t)bin * COUNT_WORDS;
#if COUNT_WORDS == 1
    atomic_add(words, more);
#elif defined(__ENDIAN_LITTLE__)
    if (atomic_add(words, more) + more < more)
        atomic_inc(words + 1);
#else
    if (atomic_add(words + 1, more) + more < more)
        atomic_inc(words);
#endif
}

#if !LOCAL_BINS
#define COUNT(bin) cleat_add(totals, bin, 1)
#elif GROUP == 1
#define COUNT(bin) ++own[bin]
#else
#define COUNT(bin) atomic_inc(own + bin)
#endif
#define COUNT_ELEMENT(element, i)                \
    const uint bin = BIN(X_GET(element), i);     \
    if (bin < bins)                              \
        COUNT(bin)

KERNEL cleat_count_bins(PARAMETERS, INDEX chunk, INDEX bins, global uchar* spare) {
    local uint own[LOCAL_BINS + 1];
    OPEN
    OPEN_CHUNK(get_group_id(0))
    global uint* totals = sizeof *counts < 4 ? AT(uint, spare, 0) : AT(uint, counts, 0);
    for (uint bin = ID; LOCAL_BINS && bin < bins; bin += GROUP)
        own[bin] = 0;
    SYNC();
#if GROUP == 1
    for (INDEX i = begin; i < end; ++i) {
        COUNT_ELEMENT(x[i], i);
    }
#else
    for (INDEX at = begin; at < end; at += TILE) {
        OPEN_RUN
        FOR_RUN(k, COUNT_ELEMENT(xs[k], first + k))
    }
#endif
    SYNC();
    for (uint bin = ID; LOCAL_BINS && bin < bins; bin += GROUP)
        if (own[bin] != 0)
            cleat_add(totals, bin, own[bin]);
}

// Copies 32-bit counts to an output whose type is too narrow for atomics.
KERNEL cleat_narrow(PARAMETERS, INDEX chunk, INDEX bins, global const uchar* spare) {
    OPEN
    for (INDEX bin = get_global_id(0); bin < bins; bin += get_global_size(0))
        counts[bin] = AT(const uint, spare, 0)[bin];
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
