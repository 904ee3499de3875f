/// \file
/// Finds words in the names that drivers give, in any letter case.
#pragma once

#include <cleat/core/text.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_COLD inline bool contains_any_case(std::string_view name, std::string_view part) {
    return lower_case(name).find(lower_case(part)) != std::string::npos;
}

/// Whether a word of `name` starts with one of these lower-case patterns, which `|` separates.
CLEAT_COLD inline bool mentions(std::string_view name, std::string_view patterns) {
    const std::string lower = lower_case(name);
    for (const std::string& pattern : split(patterns, '|'))
        for (std::size_t at = lower.find(pattern); at != std::string::npos; at = lower.find(pattern, at + 1))
            if (at == 0 || lower[at - 1] < 'a' || lower[at - 1] > 'z')
                return true;
    return false;
}

/// The first number after a lower-case `prefix`, as in "Adreno(TM) 530"; 0 where there is none.
CLEAT_COLD inline unsigned number_after(std::string_view name, std::string_view prefix, int base = 10) {
    const std::string lower = lower_case(name);
    const std::size_t at = lower.find_first_of("0123456789", lower.find(prefix));
    unsigned number = 0;
    if (at != std::string::npos)
        std::from_chars(lower.data() + at, lower.data() + lower.size(), number, base);
    return number;
}

} // namespace cleat::inline CLEAT_ABI::detail
