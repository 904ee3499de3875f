/// \file
/// OpenCL version numbers.
#pragma once

#include <cleat/core/detail/text.hpp>

#include <compare>
#include <iosfwd>

namespace cleat::inline CLEAT_ABI {

/// An OpenCL version, such as `Version{1, 2}`.
struct Version {
    int major = 0; ///< The number before the dot.
    int minor = 0; ///< The number after the dot.

    /// Returns the first "major.minor" in a driver's text, such as "OpenCL 3.0 CUDA", or 0.0 if there is none.
    [[nodiscard]] static Version parse(std::string_view text);

    /// Orders versions by `major`, and then by `minor`. Returns a `std::strong_ordering`.
    friend constexpr auto operator<=>(const Version&, const Version&) = default; // NOLINT(modernize-use-nullptr)

    /// Prints the version, as in "1.2".
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Version& version) {
        return out << detail::text({version.major, ".", version.minor});
    }
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/version.ipp>
#endif
