/// \file
/// Ranges that learn their fastest work-group.
#pragma once

#include <cleat/program/range.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

void enqueue_tuned(const KernelLaunch& given);

} // namespace detail

/// Returns a range of exactly these work-items, which learns the fastest work-groups: `tuned(n)` or `tuned({w, h})`.
///
/// Each of the first launches tries one shape of work-group. The search adds no launch, and never blocks. The fastest
/// shape is kept for the device, the kernel and similar sizes, in the disk cache too. A kernel that requires a group
/// size or uses local memory is launched without a search. If the driver does not time commands, the range is launched
/// as by `each`. `tuned(n).group(64)` gives the work-group to beat, which is also used wherever there is no search.
///
/// \snippet program.cpp tuned
[[nodiscard]] constexpr Range tuned(const Extent& items) {
    return detail::RangeAccess::make(items, detail::enqueue_tuned, false);
}

/// Returns a range that learns the fastest work-groups, in two or three dimensions: `tuned(w, h)`.
template <std::convertible_to<Size>... Sizes>
[[nodiscard]] constexpr Range tuned(Size x, Size y, Sizes... z) {
    return tuned(Extent{x, y, z...});
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/tuned.ipp>
#endif
