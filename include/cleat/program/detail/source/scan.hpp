/// \file
/// Finds the directives in OpenCL C. It evaluates no condition.
#pragma once

#include <cleat/program/detail/source/words.hpp>

namespace cleat::inline CLEAT_ABI::detail {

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
CLEAT_SETUP constexpr std::string_view tested_guard(std::string_view word, std::string_view rest) {
    if (word != "ifndef" && !(word == "if" && take(rest, '!') && take_word(rest) == "defined"))
        return {};
    take(rest, '(');
    const std::string_view macro = take_word(rest);
    take(rest, ')');
    return trim(rest).empty() ? macro : std::string_view{};
}

/// Fills in the kind and name. False for a directive that the expander leaves alone.
CLEAT_SETUP inline bool classify(std::string_view word, std::string_view rest, Directive& directive, Scan& scan) {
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
CLEAT_SETUP inline Scan scan_text(std::string_view source) {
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
