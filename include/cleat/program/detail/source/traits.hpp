/// \file
/// The properties of a line that decide whether its program may be cached.
#pragma once

#include <cleat/program/detail/source/tokens.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Bit flags. When in doubt, a flag is set.
enum Trait : unsigned {
    uses_clock = 1,     ///< The line uses the date or the time, so two builds may differ.
    hides_includes = 2, ///< The compiler may read files that cleat has not seen.
    hides_macros = 4,   ///< Macros may change in a way that cleat does not follow.
    asks_includes = 8,  ///< The line uses `__has_include`, which cleat may still be able to answer.
};

/// Returns the `Trait` flags of a line, which must have no comments.
CLEAT_SETUP inline unsigned traits_of(std::string_view line) {
    // These two count even inside a string: the trigraph for a backslash, and a pragma in `_Pragma("...")`.
    unsigned traits = line.find("?\?/") != line.npos ? hides_includes : 0U;
    traits |= line.find("pop_macro") != line.npos ? hides_macros : 0U;
    if (line.find("__") == line.npos && line.find("?\?") == line.npos)
        return traits;
    const Tokens tokens = tokens_of(line);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view word = tokens[at].text;
        if (has_word("__DATE__ __TIME__ __TIMESTAMP__", word))
            traits |= uses_clock;
        // Asking whether the operator exists reads no file.
        const bool is_tested =
            is_operand_of_defined(tokens, at) || (at > 0 && has_word("ifdef ifndef define undef", tokens[at - 1].text));
        if (has_word("__has_include __has_include_next __has_embed", word) && !is_tested)
            traits |= word == "__has_include" ? asks_includes : hides_includes;
        if (at > 0 && word == "?" && tokens[at - 1] == "?")
            traits |= hides_includes;
    }
    return traits;
}

constexpr bool may_cache(unsigned traits) { return (traits & (uses_clock | hides_includes)) == 0; }

} // namespace cleat::inline CLEAT_ABI::detail
