/// \file
/// `std::ranges::contains`, which C++20 lacks.
#pragma once

#include <cleat/core/config.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

template <class Range, class T>
bool contains(const Range& range, const T& value) {
    return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

} // namespace cleat::inline CLEAT_ABI::detail
