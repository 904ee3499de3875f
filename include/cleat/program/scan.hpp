/// \file
/// Reads OpenCL C as the preprocessor's first phases do, to find its directives. It evaluates no condition.
#pragma once

#include <cleat/core/error.hpp>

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

/// Takes the word that comes next, after any blanks; empty when something else does.
CLEAT_COLD constexpr std::string_view take_word(std::string_view& rest) {
    skip_blanks(rest);
    std::size_t length = 0;
    while (length < rest.size() && is_word_letter(rest[length]))
        ++length;
    const std::string_view word = rest.substr(0, length);
    rest.remove_prefix(length);
    return word;
}

/// Takes `token` if it comes next, after any blanks.
CLEAT_COLD constexpr bool take(std::string_view& rest, char token) {
    skip_blanks(rest);
    const bool found = rest.starts_with(token);
    rest.remove_prefix(found ? 1 : 0);
    return found;
}

constexpr bool is_identifier(std::string_view name) {
    std::string_view rest = name;
    return !name.empty() && take_word(rest) == name && name.front() > '9';
}

/// How often `word` stands whole in `code`.
CLEAT_COLD constexpr std::size_t count_word(std::string_view code, std::string_view word) {
    std::size_t count = 0;
    for (std::size_t at = code.find(word); at != code.npos; at = code.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_word_letter(code[at - 1])) && (end == code.size() || !is_word_letter(code[end])))
            ++count;
    }
    return count;
}

/// Drops a byte-order mark and trailing NULs, and makes every line end LF. Throws for what is not 8-bit text.
CLEAT_COLD inline std::string plain_text(std::string_view bytes, std::string_view name) {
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
    std::string line{};        ///< The line last read.

    CLEAT_COLD bool next() {
        line.clear();
        if (at == text.size())
            return false;
        char quote = 0; // a literal ends with its line, closed or not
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
    CLEAT_COLD char peek() {
        while (at < text.size() && text[at] == '\\') {
            std::string_view rest = text.substr(at + 1);
            if (!take(rest, '\n')) // compilers allow blanks after the backslash
                break;
            at = text.size() - rest.size();
            ++number;
        }
        return at < text.size() ? text[at] : '\0';
    }

    CLEAT_COLD char get() {
        const char letter = peek();
        at += at < text.size() ? 1U : 0U;
        number += letter == '\n' ? 1U : 0U;
        return letter;
    }

    CLEAT_COLD void skip_comment() {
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

/// A directive that bears on includes.
struct Directive {
    enum Kind : unsigned char { include, system_include, once, open, branch, close } kind = include;
    std::size_t begin = 0, end = 0;         ///< Its bytes, with the line end.
    std::size_t line = 0, next_line = 0;    ///< Its first physical line, and the one after its last.
    std::size_t name_at = 0, name_size = 0; ///< The included file's name, in `Scan::code`.
    std::size_t file = 0;                   ///< For the expander: the file found, counted from 1.
};

struct Scan {
    std::vector<Directive> directives{};
    std::string code{};           ///< The logical lines that are not blank.
    std::string guard{};          ///< The macro of an include guard around the whole text.
    const char* fault = nullptr;  ///< What the text leaves unbalanced.
    bool hidden_includes = false; ///< It may read files in a way that only the compiler can follow.
};

/// G, where the directive is `ifndef G` or `if !defined(G)`.
CLEAT_COLD constexpr std::string_view tested_guard(std::string_view word, std::string_view rest) {
    if (word != "ifndef" && !(word == "if" && take(rest, '!') && take_word(rest) == "defined"))
        return {};
    take(rest, '(');
    const std::string_view macro = take_word(rest);
    take(rest, ')');
    return trim(rest).empty() ? macro : std::string_view{};
}

/// Fills in the kind and name. False for a directive that the expander leaves alone.
CLEAT_COLD inline bool classify(std::string_view word, std::string_view rest, Directive& directive, Scan& scan) {
    if (word == "include") {
        const char closer = take(rest, '"') ? '"' : take(rest, '<') ? '>' : '\n';
        directive.kind = closer == '"' ? Directive::include : Directive::system_include;
        directive.name_at = scan.code.size() - 1 - rest.size();
        directive.name_size = rest.find(closer);
        scan.hidden_includes |= directive.name_size == rest.npos;
        return directive.name_size != rest.npos;
    }
    scan.hidden_includes |= has_word("include_next import embed __include_macros", word);
    directive.kind = word == "pragma"         ? Directive::once
                     : word == "endif"        ? Directive::close
                     : word.starts_with("if") ? Directive::open
                                              : Directive::branch;
    return word == "pragma" ? take_word(rest) == "once"
                            : has_word("if ifdef ifndef elif elifdef elifndef else endif", word);
}

/// `source` comes from `plain_text`.
CLEAT_COLD inline Scan scan_text(std::string_view source) {
    Scan scan;
    LineReader reader{source};
    std::size_t depth = 0;
    std::size_t count = 0; // of lines that are not blank
    for (Directive directive; directive.begin = reader.at, directive.line = reader.number, reader.next();) {
        std::string_view rest = reader.line;
        if (trim(rest).empty())
            continue;
        append(scan.code, {rest, "\n"});
        const std::string_view word = take(rest, '#') ? take_word(rest) : "";
        directive.end = reader.at;
        directive.next_line = reader.number;
        const bool kept = !word.empty() && classify(word, rest, directive, scan);
        if (kept)
            scan.directives.push_back(directive);
        if (kept && directive.kind == Directive::once && depth == 0)
            continue;

        if (++count == 1)
            scan.guard = tested_guard(word, rest);
        else if (depth == 0 || (count == 2 && (word != "define" || take_word(rest) != scan.guard)) ||
                 (kept && directive.kind == Directive::branch && depth == 1))
            scan.guard.clear();

        if (kept && directive.kind >= Directive::branch && depth == 0)
            scan.fault = "has an #else or #endif with no #if";
        else if (kept)
            depth = depth + (directive.kind == Directive::open) - (directive.kind == Directive::close);
    }
    if (reader.open_comment || depth != 0)
        scan.fault = reader.open_comment ? "ends inside a comment" : "has an #if with no #endif";
    return scan;
}

} // namespace cleat::inline CLEAT_ABI::detail
