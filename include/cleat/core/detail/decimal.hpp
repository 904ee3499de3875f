/// \file
/// Writes a `double` as decimal text, whatever the locale.
#pragma once

#include <cleat/core/config.hpp>

#include <charconv>
#include <string>

namespace cleat::inline CLEAT_ABI::detail {

/// Appends the shortest text that reads back as `value`.
CLEAT_SETUP inline void append_decimal(std::string& out, double value) {
    char digits[32];
    out.append(digits, static_cast<std::size_t>(std::to_chars(digits, digits + sizeof digits, value).ptr - digits));
}

/// Returns `value` with `places` digits after the point.
CLEAT_SETUP inline std::string fixed(double value, std::size_t places) {
    constexpr std::size_t longest_whole_part = 311; // a sign, 309 digits and the point
    std::string out(longest_whole_part + places, ' ');
    const char* const end =
        std::to_chars(out.data(), out.data() + out.size(), value, std::chars_format::fixed, static_cast<int>(places))
            .ptr;
    return out.substr(0, static_cast<std::size_t>(end - out.data()));
}

} // namespace cleat::inline CLEAT_ABI::detail
