#pragma once

#include <cleat/core/version.hpp>

#include <charconv>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Version Version::parse(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    const char* const end = text.data() + text.size();
    for (std::size_t at = text.find_first_of(digits); at != text.npos;) {
        Version version;
        const char* const dot = std::from_chars(text.data() + at, end, version.major).ptr;
        if (dot != end && *dot == '.' && std::from_chars(dot + 1, end, version.minor).ec == std::errc{})
            return version;
        at = text.find_first_of(digits, static_cast<std::size_t>(dot - text.data()));
    }
    return {};
}

} // namespace cleat::inline CLEAT_ABI
