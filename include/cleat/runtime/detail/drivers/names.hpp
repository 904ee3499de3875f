/// \file
/// Finds words in the names that drivers give, in any letter case.
#pragma once

#include <cleat/core/config.hpp>

#include <charconv>
#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

constexpr char lower_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Works like `name.find(part, from)`, but ignores letter case.
CLEAT_SETUP inline std::size_t find_any_case(std::string_view name, std::string_view part,
                                             std::size_t from = 0) noexcept {
    for (std::size_t at = from; at + part.size() <= name.size(); ++at) {
        std::size_t same = 0;
        while (same < part.size() && lower_letter(name[at + same]) == lower_letter(part[same]))
            ++same;
        if (same == part.size())
            return at;
    }
    return std::string_view::npos;
}

inline bool contains_any_case(std::string_view name, std::string_view part) noexcept {
    return find_any_case(name, part) != std::string_view::npos;
}

constexpr bool is_ascii_letter(char sign) { return lower_letter(sign) >= 'a' && lower_letter(sign) <= 'z'; }

/// Whether two characters are both letters or both digits.
constexpr bool both_letters_or_digits(char a, char b) {
    return is_ascii_letter(a) ? is_ascii_letter(b) : a >= '0' && a <= '9' && b >= '0' && b <= '9';
}

/// With `whole`, "rx 570" does not match "RX 5700" and "ti" does not match "Titan", but "rx 5700" matches "RX 5700M".
enum class WordMatch { start, whole };

/// Whether a word of `name` starts with one of these patterns, which `|` separates.
CLEAT_SETUP inline bool mentions(std::string_view name, std::string_view patterns,
                                 WordMatch match = WordMatch::start) noexcept {
    for (std::size_t start = 0, end = 0; start < patterns.size(); start = ++end) {
        while (end < patterns.size() && patterns[end] != '|')
            ++end;
        const std::string_view pattern{patterns.data() + start, end - start};
        for (auto at = find_any_case(name, pattern); at != name.npos; at = find_any_case(name, pattern, at + 1)) {
            const std::size_t next = at + pattern.size();
            if ((at == 0 || !is_ascii_letter(name[at - 1])) && (match == WordMatch::start || next == name.size() ||
                                                                !both_letters_or_digits(pattern.back(), name[next])))
                return true;
        }
    }
    return false;
}

/// Returns the first number after `prefix`, such as 530 in "Adreno(TM) 530", or 0 if there is none.
template <int Base = 10>
CLEAT_SETUP unsigned number_after(std::string_view name, std::string_view prefix) noexcept {
    const std::size_t at = name.find_first_of("0123456789", find_any_case(name, prefix));
    unsigned number = 0;
    if (at != std::string_view::npos)
        std::from_chars(name.data() + at, name.data() + name.size(), number, Base);
    return number;
}

} // namespace cleat::inline CLEAT_ABI::detail
