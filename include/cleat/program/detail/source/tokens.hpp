/// \file
/// Cuts logical lines into the preprocessor's tokens.
#pragma once

#include <cleat/program/detail/source/words.hpp>

#include <map>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

struct Token {
    std::string_view text{};
    bool spaced = false;  ///< A blank comes before the token.
    bool painted = false; ///< The token names a macro that was being expanded, so it is never replaced.

    bool operator==(std::string_view other) const noexcept { return text == other; }
    [[nodiscard]] bool is_name() const noexcept {
        return !text.empty() && is_name_letter(text.front()) && !is_digit(text.front());
    }

    static constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
    static constexpr bool is_name_letter(char letter) {
        return is_word_letter(letter) || letter == '$' || static_cast<unsigned char>(letter) >= 0x80;
    }
};

using Tokens = std::vector<Token>;

/// Maps names to numbers. It serves many purposes, because each further type of map slows a header-only compile.
using NameTable = std::map<std::string_view, std::size_t>;

/// Returns the length of the name, number or literal that `rest` starts with, or 0 if it starts with something else. A
/// literal that is not closed ends with its line.
CLEAT_SETUP constexpr std::size_t word_length(std::string_view rest) {
    const char first = rest.front();
    const bool number = Token::is_digit(first) || (first == '.' && rest.size() > 1 && Token::is_digit(rest[1]));
    std::size_t length = 1;
    if (first == '"' || first == '\'') {
        while (length < rest.size() && rest[length] != '\n' && rest[length] != first)
            length += rest[length] == '\\' && length + 1 < rest.size() && rest[length + 1] != '\n' ? 2U : 1U;
        return length < rest.size() && rest[length] == first ? length + 1 : length;
    }
    if (!number && !Token::is_name_letter(first))
        return 0;
    for (; length < rest.size(); ++length) {
        const char letter = rest[length];
        const bool sign =
            (letter == '+' || letter == '-') && std::string_view{"eEpP"}.find(rest[length - 1]) != rest.npos;
        if (!Token::is_name_letter(letter) && !(number && (letter == '.' || sign)))
            break;
    }
    return length;
}

/// Removes the next token from `rest` and returns it. The token is empty at the end of the text. An operator that
/// matters to neither macros nor conditions comes as single characters.
CLEAT_SETUP inline Token take_token(std::string_view& rest) {
    struct Spelling {
        std::string_view written, meant;
    };
    static constexpr Spelling operators[] = {{"%:%:", "##"}, {"%:", "#"},  {"<%", "{"},  {"%>", "}"},   {"##", "##"},
                                             {"&&", "&&"},   {"||", "||"}, {"==", "=="}, {"!=", "!="},  {"<=", "<="},
                                             {">=", ">="},   {"<<", "<<"}, {">>", ">>"}, {"...", "..."}};
    Token token;
    for (; !rest.empty() && (is_blank(rest.front()) || rest.front() == '\n'); rest.remove_prefix(1))
        token.spaced = true;
    if (rest.empty())
        return token;
    std::size_t length = word_length(rest);
    token.text = rest.substr(0, std::max<std::size_t>(length, 1));
    if (length == 0 && std::string_view{"%<#&|=!>."}.find(rest.front()) != rest.npos) {
        for (const Spelling& spelling : operators) {
            if (rest.starts_with(spelling.written)) {
                token.text = spelling.meant;
                length = spelling.written.size();
                break;
            }
        }
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
    return token;
}

/// Returns the tokens of `code`, which must have no comments.
CLEAT_SETUP inline Tokens tokens_of(std::string_view code) {
    Tokens tokens;
    for (Token token = take_token(code); !token.text.empty(); token = take_token(code))
        tokens.push_back(token);
    return tokens;
}

/// Whether the token at `at` is the operand of `defined`.
CLEAT_SETUP inline bool is_operand_of_defined(const Tokens& tokens, std::size_t at) {
    return (at > 0 && tokens[at - 1] == "defined") || (at > 1 && tokens[at - 2] == "defined" && tokens[at - 1] == "(");
}

CLEAT_SETUP inline std::string without_quotes(std::string code) {
    std::erase(code, '"');
    return code;
}

/// Returns the text of the tokens, with one blank wherever the source had blanks.
CLEAT_SETUP inline std::string spelling_of(const Tokens& tokens) {
    std::string out;
    for (const Token& token : tokens)
        append(out, {token.spaced && !out.empty() ? " " : "", token.text});
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
