/// \file
/// How kernels report a bad index.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// REPORT(indices, place) says that an element of `indices` is bad. The three words of `report` end up with
/// `report_stamp` minus the first such place, and with the two halves of that element. Each call's stamp exceeds the
/// stamp before it by the number of places, so the words need no clearing.
///
/// Another work-item may find an earlier place meanwhile, and store its element first. So a work-item that has stored
/// an element looks at the place again, and repeats until the place has stayed the same.
inline constexpr std::string_view report_source = R"(
#define REPORT(indices, place) {                                                                 \
        uint key = report_stamp - (uint)min((INDEX)(place), (INDEX)(UINT_MAX - 1));              \
        for (uint stored = atomic_max(report, key) < key ? 0 : key; stored != key;) {            \
            atomic_xchg(report + 1, (uint)indices[report_stamp - key]);                          \
            atomic_xchg(report + 2, (uint)(indices[report_stamp - key] >> 16 >> 16));            \
            mem_fence(CLK_GLOBAL_MEM_FENCE);                                                     \
            stored = key;                                                                        \
            key = atomic_or(report, 0U);                                                         \
        }                                                                                        \
    }
)";

inline constexpr std::string_view no_report_source = R"(
#define REPORT(indices, place) {}
)";

} // namespace cleat::inline CLEAT_ABI::detail
