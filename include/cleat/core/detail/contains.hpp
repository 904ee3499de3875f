/// \file
/// `std::ranges::contains`, which C++20 lacks.
#pragma once

#include <cleat/core/config.hpp>

#include <algorithm>
#include <iterator>

namespace cleat::inline CLEAT_ABI::detail {

template <class Range, class T>
CLEAT_SETUP bool contains(const Range& range, const T& value) {
    return std::count(std::begin(range), std::end(range), value) != 0;
}

} // namespace cleat::inline CLEAT_ABI::detail
