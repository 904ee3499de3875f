/// \file
/// `std::ranges::contains`, which C++20 lacks.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI::detail {

template <class Range, class T>
CLEAT_SETUP bool contains(const Range& range, const T& value) {
    for (const auto& element : range)
        if (element == value)
            return true;
    return false;
}

} // namespace cleat::inline CLEAT_ABI::detail
