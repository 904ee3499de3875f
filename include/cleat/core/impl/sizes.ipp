#pragma once

#include <cleat/core/detail/sizes.hpp>
#include <cleat/core/detail/text.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string size_text(const Size3& size, std::size_t dimensions) {
    std::string out;
    for (std::size_t axis = 0; axis < dimensions; ++axis)
        append(out, {axis == 0 ? "" : "x", size[axis]});
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
