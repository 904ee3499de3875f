/// \file
/// Rewrites a compiler's log, so that each message names the user's own file and shows its line with a caret.
#pragma once

#include <cleat/program/detail/build/source_map.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Parses "file:line:column". The place's line is 0 if the text has another form.
CLEAT_SETUP inline Place parse_place(std::string_view written) {
    const std::size_t colon = written.substr(0, written.rfind(':')).rfind(':');
    if (colon == written.npos)
        return {};
    std::string_view rest = written.substr(colon + 1);
    Place place{text({written.substr(0, colon)}), take_number(rest)};
    place.column = take(rest, ':') ? take_number(rest) : 0;
    if (!rest.empty() || place.column == 0)
        place.line = 0;
    return place;
}

/// A line of a log that is about a place in the source.
struct Diagnostic {
    Place place{};
    Place spelling{}; ///< For an error inside a macro, where PoCL says that the token is written.
    std::string message{};
};

/// Parses Clang's "PLACE: error: text", and PoCL's "error: PLACE <Spelling=PLACE>: text".
CLEAT_SETUP inline Diagnostic parse_diagnostic(std::string_view line) {
    constexpr std::string_view opening = " <Spelling=";
    const bool starts_with_severity = line.starts_with("error: ") || line.starts_with("warning: ");
    const std::string_view severity = line.substr(0, starts_with_severity ? line.find(' ') + 1 : 0);
    line.remove_prefix(severity.size());
    for (std::size_t end = line.find(": "); end != line.npos; end = line.find(": ", end + 1)) {
        const std::size_t at = line[end - (end != 0)] == '>' ? line.rfind(opening, end) : line.npos;
        Diagnostic found{parse_place(line.substr(0, (std::min)(at, end))), {}, text({severity, line.substr(end + 2)})};
        if (at != line.npos)
            found.spelling = parse_place(line.substr(at + opening.size(), end - 1 - at - opening.size()));
        if (found.place.line != 0)
            return found;
    }
    return {};
}

CLEAT_SETUP constexpr bool is_caret_line(std::string_view line) {
    return line.find('^') != line.npos && line.find_first_not_of(" \t\r~^") == line.npos;
}

/// Removes the compiler's own excerpt from the start of `log`, and returns it. The result is empty if there is none.
CLEAT_SETUP inline std::string_view take_excerpt(std::string_view& log) {
    const std::string_view all = log;
    std::string_view rest = log;
    const std::string_view first = take_line(rest);
    const bool is_numbered = first.substr(0, first.find_first_not_of(" 0123456789") + 1).ends_with(" |");
    if (!is_numbered && !is_caret_line(first) && !is_caret_line(take_line(rest))) // Oclgrind omits a blank line
        return {};
    for (log = rest; log.starts_with(' ');) // further lines, and suggested text
        take_line(log);
    return all.substr(0, all.size() - log.size());
}

/// Rewrites the places inside a message, as in "(unnamed struct at FILE:3:1)" and "In file included from FILE:3:".
CLEAT_SETUP inline std::string with_inner_places(std::string_view rest, const SourceMap& map) {
    std::string out;
    for (std::size_t colon = rest.find(':'); colon != rest.npos; colon = rest.find(':', colon + 1)) {
        std::size_t start = 0;
        for (const std::string_view word : {" at ", " from "})
            if (const std::size_t at = rest.substr(0, colon).rfind(word); at != rest.npos)
                start = (std::max)(start, at + word.size());
        std::string_view after = rest.substr(colon + 1);
        const Place given{text({rest.substr(start, colon - start)}), take_number(after)};
        if (given.line == 0 || !after.starts_with(':'))
            continue;
        if (const Place place = map.locate(given); place.file != given.file) {
            append(out, {rest.substr(0, start), place.file, ":", place.line});
            rest = after;
            colon = 0;
        }
    }
    return out += rest;
}

/// Returns the log of a build of the expanded `source`, with every message in Clang's form. The compiler's own excerpt
/// is kept where it suits, because it also marks ranges and suggests corrections.
CLEAT_SETUP inline std::string readable_log(std::string_view log, std::string_view source) {
    if (log.find(':') == log.npos)
        return text({log});
    const SourceMap map{source};
    std::string out, previous;
    const auto write = [&](const Place& place, std::string_view message, std::string_view own) {
        std::string name = text({place.file, ":", place.line, ":", place.column, ": "});
        append(out, {name, with_inner_places(message, map), "\n"});
        if (!place.found || (!own.empty() && !place.is_moved && place.found->code.size() <= excerpt_width))
            out += own;
        else if (name != previous)
            out += excerpt(place.found->code, place.line, place.column - 1);
        previous.swap(name);
    };
    while (!log.empty()) {
        const std::string_view line = take_line(log);
        const Diagnostic diagnostic = parse_diagnostic(line);
        if (diagnostic.place.line == 0) {
            append(out, {with_inner_places(line, map), "\n"});
            continue;
        }
        const Place place = map.locate(diagnostic.place);
        const Place spelling = diagnostic.spelling.line != 0 ? map.locate(diagnostic.spelling) : Place{};
        // A macro's definition comes before the macro's use, and its arguments come after.
        const bool is_argument = spelling.found && (place.found == spelling.found ? spelling.column > place.column
                                                    : place.found                 ? spelling.found > place.found
                                                                                  : map.has_file(place.file));
        write(is_argument ? spelling : place, diagnostic.message, take_excerpt(log));
        if (spelling.found && !is_argument)
            write(spelling, "note: expanded from this macro", {});
    }
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
