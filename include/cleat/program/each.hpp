/// \file
/// Ranges of independent work-items, which run at full speed for any size.
#pragma once

#include <cleat/program/range.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

void enqueue_each(const KernelLaunch& launch);

} // namespace detail

/// Returns a range of work-items that are independent of one another, and run at full speed for any size: `each(n)` or
/// `each({w, h})`. They run as whole work-groups plus a remainder, unless that could change what the kernel computes.
///
/// \snippet program.cpp each
[[nodiscard]] constexpr Range each(const Extent& items) {
    return detail::RangeAccess::make(items, detail::enqueue_each, true);
}

/// Returns a range of independent work-items in two or three dimensions: `each(w, h)`.
template <std::convertible_to<Size>... Sizes>
[[nodiscard]] constexpr Range each(Size x, Size y, Sizes... z) {
    return each(Extent{x, y, z...});
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/each.ipp>
#endif
