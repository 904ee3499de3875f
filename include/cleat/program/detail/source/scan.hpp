/// \file
/// Finds the directives in OpenCL C, without evaluating any condition.
#pragma once

#include <cleat/program/detail/source/traits.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A directive, or a line of code that has traits.
struct Directive {
    enum Kind : unsigned char { include, system_include, computed, once, open, branch, close, macro, other, code };
    Kind kind = code;
    std::size_t begin = 0, end = 0;      ///< Its range of bytes in the text, including the line end.
    std::size_t line = 0, next_line = 0; ///< Its first physical line, and the line after its last.
    std::size_t at = 0, size = 0;        ///< Its logical line, in `Scan::code`.
    unsigned traits = 0;
    std::size_t guard_end = 0; ///< If it opens an include guard, the index of the guard's `#endif`.

    // `IncludeGraph` sets these two for the expander.
    std::size_t file = 0;    ///< The number of the included file, counted from 1; 0 if it is not found.
    std::string rewritten{}; ///< A condition with its `__has_include` answered.

    /// Whether the compiler may read text that cleat has not seen, if it is given this line.
    [[nodiscard]] bool hides_text() const noexcept { return kind <= computed || (traits & hides_includes) != 0; }
};

/// A directive's word, such as "include", and all that follows.
struct Parts {
    std::string_view word, rest;
};

/// Divides a directive into its parts. The word is empty for a line that is no directive.
CLEAT_SETUP inline Parts parts_of(std::string_view line) {
    if (take_token(line) != "#")
        return {};
    const std::string_view word = take_word(line);
    return {word.empty() ? "#" : word, line};
}

struct Scan {
    std::vector<Directive> directives{};
    std::string code{};          ///< The logical lines that are not blank.
    const char* fault = nullptr; ///< Describes an unclosed comment or an unbalanced conditional; null if there is none.
    std::size_t whole_guard = 0; ///< The directive, counted from 1, that opens a guard around the whole text, or 0.
    std::size_t fault_begin = 0, fault_line = 0; ///< The first byte and the number of the line that `fault` is about.

    [[nodiscard]] std::string_view line(const Directive& directive) const {
        return directive.rewritten.empty() ? std::string_view{code}.substr(directive.at, directive.size)
                                           : directive.rewritten;
    }
    [[nodiscard]] Parts parts(const Directive& directive) const { return parts_of(line(directive)); }
};

/// Returns G if the directive is `#ifndef G` or `#if !defined(G)`, and otherwise an empty view.
CLEAT_SETUP constexpr std::string_view tested_guard(Parts parts) {
    auto& [word, rest] = parts;
    if (word != "ifndef" && !(word == "if" && take(rest, '!') && take_word(rest) == "defined"))
        return {};
    take(rest, '(');
    const std::string_view macro = take_word(rest);
    take(rest, ')');
    return trim(rest).empty() ? macro : std::string_view{};
}

struct HeaderName {
    std::string_view name{};
    char closer = 0; ///< The closing quote or angle bracket; 0 if there is no header name.
};

/// Removes `"name"` or `<name>` from the start of `rest`, and returns it.
CLEAT_SETUP constexpr HeaderName take_header_name(std::string_view& rest) {
    const char closer = take(rest, '"') ? '"' : take(rest, '<') ? '>' : '\0';
    const std::size_t size = rest.find(closer);
    if (closer == 0 || size == rest.npos)
        return {};
    const HeaderName header{rest.substr(0, size), closer};
    rest.remove_prefix(size + 1);
    return header;
}

CLEAT_SETUP inline Directive::Kind kind_of(std::string_view line) {
    auto [word, rest] = parts_of(line);
    if (word.empty())
        return line.find("_Pragma") != line.npos && take_word(line) == "_Pragma" && take(line, '(') &&
                       take_token(line) == "\"once\"" && trim(line) == ")"
                   ? Directive::once
                   : Directive::code;
    if (word == "include") {
        const char closer = take_header_name(rest).closer;
        return closer == 0 ? Directive::computed : closer == '"' ? Directive::include : Directive::system_include;
    }
    if (word == "pragma" && take_word(rest) == "once")
        return Directive::once;
    return has_word("if ifdef ifndef", word)              ? Directive::open
           : has_word("elif elifdef elifndef else", word) ? Directive::branch
           : word == "endif"                              ? Directive::close
           : word == "define" || word == "undef"          ? Directive::macro
                                                          : Directive::other;
}

/// Finds the include guards. A guard is an outermost `#ifndef G` that has no other branch, and that defines G before it
/// includes anything.
CLEAT_SETUP inline void find_guards(Scan& scan) {
    std::size_t depth = 0;
    std::size_t opening = 0;
    std::string_view guard;
    bool defined = false;
    for (std::size_t index = 0; index < scan.directives.size(); ++index) {
        const Directive& directive = scan.directives[index];
        Parts parts = scan.parts(directive);
        if (directive.kind == Directive::open && depth++ == 0) {
            opening = index;
            guard = tested_guard(parts);
            defined = false;
        } else if ((directive.kind == Directive::branch && depth == 1) ||
                   (directive.kind <= Directive::computed && !defined)) {
            guard = {};
        } else if (parts.word == "define" && depth == 1 && !guard.empty()) {
            defined = defined || take_token(parts.rest) == guard;
        } else if (directive.kind == Directive::close && --depth == 0 && defined && !guard.empty()) {
            scan.directives[opening].guard_end = index;
        }
    }
    std::size_t at = 0; // the end of the leading part that holds only `#pragma once` and one guard
    std::size_t whole = 0;
    for (std::size_t index = 0; index < scan.directives.size() && scan.directives[index].at == at; ++index) {
        if (scan.directives[index].guard_end != 0 && whole == 0) {
            whole = index + 1;
            index = scan.directives[index].guard_end;
        } else if (scan.directives[index].kind != Directive::once) {
            break;
        }
        at = scan.directives[index].at + scan.directives[index].size + 1;
    }
    scan.whole_guard = at == scan.code.size() ? whole : 0;
}

/// Scans a text that `plain_text` returned.
CLEAT_SETUP inline Scan scan_text(std::string_view source) {
    Scan scan;
    LineReader reader{source};
    std::size_t depth = 0;
    for (Directive directive; directive.begin = reader.at, directive.line = reader.number, reader.next();) {
        directive.kind = kind_of(reader.line);
        // A fault is in the line that opens a comment, or else in the last line that is outside every conditional.
        if (reader.open_comment || (depth == 0 && !scan.fault)) {
            scan.fault_begin = directive.begin;
            scan.fault_line = directive.line;
        }
        if (trim(reader.line).empty())
            continue;
        directive.end = reader.at;
        directive.next_line = reader.number;
        directive.at = scan.code.size();
        directive.size = reader.line.size();
        directive.traits = traits_of(reader.line);
        append(scan.code, {reader.line, "\n"});
        if (directive.kind == Directive::other) {
            const std::string_view word = parts_of(reader.line).word;
            directive.traits = has_word("include_next import embed __include_macros", word) ? hides_includes
                               : has_word("error warning line", word)                       ? 0U
                                                                                            : directive.traits;
        }
        if (directive.kind != Directive::code || directive.traits != 0)
            scan.directives.push_back(directive);
        if ((directive.kind == Directive::branch || directive.kind == Directive::close) && depth == 0)
            scan.fault = "has an #else or #endif with no #if";
        else
            depth = depth + (directive.kind == Directive::open) - (directive.kind == Directive::close);
    }
    if (reader.open_comment || depth != 0)
        scan.fault = reader.open_comment ? "ends inside a comment" : "has an #if with no #endif";
    if (!scan.fault)
        find_guards(scan);
    return scan;
}

} // namespace cleat::inline CLEAT_ABI::detail
