/// \file
/// A range of byte offsets.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The byte offsets from `begin` up to, but not including, `end`.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const noexcept { return end - begin; }
};

} // namespace cleat::inline CLEAT_ABI::detail
