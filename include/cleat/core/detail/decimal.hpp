/// \file
/// Writes a number with a fixed count of decimal places.
#pragma once

#include <cleat/core/config.hpp>

#include <charconv>
#include <string>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns `value` with `places` digits after the point, whatever the locale.
CLEAT_SETUP inline std::string fixed(double value, std::size_t places) {
    constexpr std::size_t longest_whole_part = 311; // a sign, 309 digits and the point
    std::string out(longest_whole_part + places, ' ');
    const char* const end =
        std::to_chars(out.data(), out.data() + out.size(), value, std::chars_format::fixed, static_cast<int>(places))
            .ptr;
    return out.substr(0, static_cast<std::size_t>(end - out.data()));
}

} // namespace cleat::inline CLEAT_ABI::detail
