/// \file
/// What the tokens of a line say about caching its program.
#pragma once

#include <cleat/program/detail/source/tokens.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Bits. Each errs on the safe side.
enum Trait : unsigned {
    uses_clock = 1,     ///< Two builds may differ.
    hides_includes = 2, ///< The compiler may read files that cleat has not seen.
    hides_macros = 4,   ///< Macros may change in a way that cleat does not follow.
    asks_includes = 8,  ///< `__has_include`, which may yet be answered.
};

/// `line` has no comments.
CLEAT_SETUP inline unsigned traits_of(std::string_view line) {
    // A trigraph may stand for a backslash even in a string, and a pragma may be in one.
    unsigned traits = line.find("?\?/") != line.npos ? hides_includes : 0U;
    traits |= line.find("pop_macro") != line.npos ? hides_macros : 0U;
    if (line.find("__") == line.npos && line.find("?\?") == line.npos)
        return traits;
    const Tokens tokens = tokens_of(line);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const auto is = [&](std::size_t ahead, std::string_view wanted) {
            return at + ahead < tokens.size() && tokens[at + ahead] == wanted;
        };
        const std::string_view word = tokens[at].text;
        if (has_word("__DATE__ __TIME__ __TIMESTAMP__", word))
            traits |= uses_clock;
        // Asking whether the operator exists reads no file.
        const bool is_tested = at > 0 && (has_word("defined ifdef ifndef define undef", tokens[at - 1].text) ||
                                          (at > 1 && tokens[at - 2] == "defined" && tokens[at - 1] == "("));
        if (has_word("__has_include __has_include_next __has_embed", word) && !is_tested)
            traits |= word == "__has_include" ? asks_includes : hides_includes;
        if (is(0, "?") && is(1, "?"))
            traits |= hides_includes;
    }
    return traits;
}

constexpr bool may_cache(unsigned traits) { return (traits & (uses_clock | hides_includes)) == 0; }

} // namespace cleat::inline CLEAT_ABI::detail
