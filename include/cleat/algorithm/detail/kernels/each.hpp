/// \file
/// The kernel of all the algorithms that treat each element independently.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Runs STEP(i) for each i, or STEPS(first, count) for each tile. If neither macro is defined, the kernel sets `out[i]`
/// to the VALUE, and loads several elements at once. A step of a job that checks its `indices` calls NOTE_BAD(i) for a
/// bad index.
inline constexpr std::string_view each_source = R"(
#if HAS_SPARE
#define SPARE , global uchar* spare, INDEX pass
#else
#define SPARE
#endif

#if GROUP == 1
#define COUNTER size_t // a counter that may wrap would keep loops from being vectorised
#else
#define COUNTER INDEX
#endif

KERNEL cleat_each(PARAMETERS, INDEX chunk SPARE) {
    OPEN
    OPEN_CHUNK(get_group_id(0))
#ifdef REPORT
    INDEX first_bad = n;
    #define NOTE_BAD(i) first_bad = min(first_bad, (INDEX)(i))
#endif
#ifdef STEPS
    for (INDEX at = begin; at < end; at += TILE) {
        STEPS(at, min(end - at, (INDEX)TILE));
    }
#elif defined(STEP)
    for (COUNTER i = begin + ID; i < end; i += GROUP) {
        STEP(i);
    }
#elif GROUP == 1
    for (COUNTER i = begin; i < end; ++i)
        out[i] = OUT_PUT(VALUE(x[i], y[i], i));
#else
    for (INDEX at = begin; at < end; at += TILE) {
        if (aligned && end - at >= TILE) {
            OPEN_RUN
            STORE_RUN(OUT, out + first, OUT_PUT(VALUE(xs[k], ys[k], first + k)))
        } else {
            const uint count = min(end - at, (INDEX)TILE);
            const INDEX first = at + ID;
            OUT values[ITEMS];
            FOR_PRESENT(k, ID, GROUP,
                        values[k] = OUT_PUT(VALUE(x[first + k * GROUP], y[first + k * GROUP], first + k * GROUP)))
            FOR_PRESENT(k, ID, GROUP, out[first + k * GROUP] = values[k])
        }
    }
#endif
#ifdef REPORT
    if (first_bad != n)
        REPORT(indices, first_bad)
#endif
}
)";

} // namespace cleat::inline CLEAT_ABI::detail
