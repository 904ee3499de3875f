/// \file
/// Reads OpenCL C as the preprocessor's first phases do: lines, comments and words.
#pragma once

#include <cleat/core/detail/fail.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

constexpr bool is_word_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_';
}

constexpr bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v'; }

constexpr void skip_blanks(std::string_view& rest) {
    while (!rest.empty() && is_blank(rest.front()))
        rest.remove_prefix(1);
}

/// Removes any blanks and the next word from `rest`, and returns the word. It is empty if something else comes next.
CLEAT_SETUP constexpr std::string_view take_word(std::string_view& rest) {
    skip_blanks(rest);
    std::size_t length = 0;
    while (length < rest.size() && is_word_letter(rest[length]))
        ++length;
    const std::string_view word = rest.substr(0, length);
    rest.remove_prefix(length);
    return word;
}

/// Removes a decimal number from the start of `rest` and returns it, or 0 if there is none.
CLEAT_SETUP constexpr std::size_t take_number(std::string_view& rest) {
    std::size_t number = 0;
    for (; !rest.empty() && rest.front() >= '0' && rest.front() <= '9'; rest.remove_prefix(1))
        number = number * 10 + static_cast<std::size_t>(rest.front() - '0');
    return number;
}

/// Removes any blanks from `rest`, and then `token` if that comes next. Returns whether it came next.
CLEAT_SETUP constexpr bool take(std::string_view& rest, char token) {
    skip_blanks(rest);
    const bool found = rest.starts_with(token);
    rest.remove_prefix(found ? 1 : 0);
    return found;
}

/// Returns the first position in `name` at which a word of the blank-separated list occurs, or `npos`.
CLEAT_SETUP constexpr std::size_t find_any(std::string_view name, std::string_view list) {
    std::size_t first = name.npos;
    while (!list.empty())
        first = (std::min)(first, name.find(take_word(list)));
    return first;
}

constexpr bool is_identifier(std::string_view name) {
    std::string_view rest = name;
    return !name.empty() && take_word(rest) == name && name.front() > '9';
}

/// Counts the occurrences of `word` as a whole word in `code`.
CLEAT_SETUP constexpr std::size_t count_word(std::string_view code, std::string_view word) {
    std::size_t count = 0;
    for (std::size_t at = code.find(word); at != code.npos; at = code.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_word_letter(code[at - 1])) && (end == code.size() || !is_word_letter(code[end])))
            ++count;
    }
    return count;
}

/// Returns the text without its byte-order mark and trailing NULs, and with LF line ends. Throws if it is not 8-bit
/// text.
CLEAT_SETUP inline std::string plain_text(std::string_view bytes, std::string_view name) {
    bytes = bytes.substr(0, bytes.find_last_not_of(std::string_view{"\0\x1a", 2}) + 1);
    if (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    if (bytes.find('\0') != bytes.npos)
        fail(CL_INVALID_VALUE, {"\"", name, "\" holds NUL bytes, as UTF-16 or a binary does: source must be UTF-8"});
    std::string out;
    for (std::size_t at = bytes.find('\r'); at != bytes.npos; at = bytes.find('\r')) {
        append(out, {bytes.substr(0, at), "\n"});
        bytes.remove_prefix(at + (bytes.substr(at + 1, 1) == "\n" ? 2 : 1));
    }
    out += bytes;
    return out;
}

/// Steps through logical lines: continued lines are joined, and each comment becomes a blank.
struct LineReader {
    std::string_view text;
    std::size_t at = 0;        ///< Where the next line begins.
    std::size_t number = 1;    ///< The next line's physical number.
    bool open_comment = false; ///< The text ended inside a block comment.
    std::string line{};        ///< The line that `next` last read.

    CLEAT_SETUP bool next() {
        line.clear();
        if (at == text.size())
            return false;
        char quote = 0; // a literal ends with its line, even if it is not closed
        for (char letter = get(); letter != '\n' && letter != 0; letter = get()) {
            if (quote == 0 && letter == '/' && (peek() == '/' || peek() == '*')) {
                skip_comment();
                letter = ' ';
            } else if (quote != 0 && letter == '\\' && peek() != '\n' && peek() != 0) {
                line += letter;
                letter = get();
            } else if (letter == quote) {
                quote = 0;
            } else if (quote == 0 && (letter == '"' || letter == '\'')) {
                quote = letter;
            }
            line += letter;
        }
        return true;
    }

private:
    CLEAT_SETUP char peek() {
        while (at < text.size() && text[at] == '\\') {
            std::string_view rest = text.substr(at + 1);
            if (!take(rest, '\n')) // compilers allow blanks after the backslash
                break;
            at = text.size() - rest.size();
            ++number;
        }
        return at < text.size() ? text[at] : '\0';
    }

    CLEAT_SETUP char get() {
        const char letter = peek();
        at += at < text.size() ? 1U : 0U;
        number += letter == '\n' ? 1U : 0U;
        return letter;
    }

    CLEAT_SETUP void skip_comment() {
        if (get() == '/') {
            while (peek() != '\n' && peek() != 0)
                get();
            return;
        }
        char letter = get();
        while (letter != 0 && (letter != '*' || peek() != '/'))
            letter = get();
        open_comment = get() == 0;
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
