/// \file
/// Writes large numbers for people.
#pragma once

#include <cleat/core/object.hpp>

#include <cmath>

namespace cleat::inline CLEAT_ABI::detail {

/// Formats a value with about three digits and the largest prefix that fits, as in "66.9 TFLOPS" or "48 KiB".
CLEAT_SETUP inline std::string with_prefix(double value, std::string_view unit, bool binary = false) {
    const double step = binary ? 1024 : 1000;
    const std::string_view prefixes = binary ? " KMGTP" : " kMGTP";
    std::size_t power = 0;
    for (; value >= step && power + 1 < prefixes.size(); ++power)
        value /= step;
    const double scale = value < 10 ? 100 : value < 100 ? 10 : 1;
    const auto rounded = std::round(value * scale);
    return text({rounded / scale, " ", trim(prefixes.substr(power, 1)), binary && power > 0 ? "i" : "", unit});
}

} // namespace cleat::inline CLEAT_ABI::detail
