/// \file
/// How kernels report a bad index.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Says that the element at `place` of a range of indices is bad. `check` is the number of the `IndexCheck`.
///
/// Word 0 of `report` ends up with `report_stamp` minus the first such place. Each call's stamp exceeds the stamp
/// before it by the number of places, so the words need no clearing. A work-item that has found the first place so far
/// takes a ticket from word 1. It then offers the bytes of the index and of `check` to the other words, each byte below
/// its ticket. The work-item of the very first place has the highest ticket, so its bytes stay.
inline constexpr std::string_view report_source = R"(
HELPER void cleat_report(cleat_args args, uint check, INDEX place, OFFSET index) {
    const uint key = args->report_stamp - (uint)min(place, (INDEX)(UINT_MAX - 1));
#if REPORTS_TO_HOST // atomic operations on the host's memory are slow, and run one at a time
    if (*(global volatile uint*)args->report >= key)
        return;
#endif
    if (atomic_max(args->report, key) >= key)
        return;
    const uint ticket = atomic_inc(args->report + 1) + 1;
    // The test of the ticket orders the two atomic operations. Mesa 22 miscompiles the caller if a fence does so.
    if (ticket == 0 || atomic_or(args->report, 0U) != key)
        return;
    _Pragma("unroll 1") for (uint k = 0; k < 10; ++k) {
        const uint byte = k < 8 ? (uint)(index >> 4 * k >> 4 * k) : (args->first_check + check) >> 8 * (k - 8);
        atomic_max(args->report + 2 + k, ticket << 8 | (byte & 0xFF));
    }
}
)";

inline constexpr std::string_view no_report_source = R"(
HELPER void cleat_report(cleat_args args, uint check, INDEX place, OFFSET index) {}
)";

} // namespace cleat::inline CLEAT_ABI::detail
