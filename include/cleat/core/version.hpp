/// \file
/// OpenCL version numbers.
#pragma once

#include <cleat/core/text.hpp>

#include <compare>
#include <iosfwd>

namespace cleat::inline CLEAT_ABI {

/// An OpenCL version, such as `Version{1, 2}`.
struct Version {
    int major = 0; ///< The number before the dot.
    int minor = 0; ///< The number after it.

    /// The first "major.minor" in a driver's text, such as "OpenCL 3.0 CUDA"; 0.0 when there is none.
    [[nodiscard]] CLEAT_COLD static Version parse(std::string_view text) {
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

    /// Orders by major, then minor.
    friend constexpr auto operator<=>(const Version&, const Version&) = default; // NOLINT(modernize-use-nullptr)

    /// Prints such as "1.2".
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Version& version) {
        return out << detail::text({version.major, ".", version.minor});
    }
};

} // namespace cleat::inline CLEAT_ABI
