/// \file
/// Shows a line of source in a message, with a caret under one column.
#pragma once

#include <cleat/program/detail/source/words.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The most bytes of a line that an excerpt shows. A kernel made of adjacent string literals may be a single line.
inline constexpr std::size_t excerpt_width = 120;

/// Removes the first line from `rest`, and returns the line without its line end.
CLEAT_SETUP constexpr std::string_view take_line(std::string_view& rest) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix((std::min)(line.size() + 1, rest.size()));
    return line;
}

/// Returns two lines in Clang's style: the first line of `code` after its `number`, and a caret under byte `at`.
CLEAT_SETUP inline std::string excerpt(std::string_view code, std::size_t number, std::size_t at) {
    const std::string_view line = take_line(code);
    at = (std::min)(at, line.size());
    const std::size_t first = line.size() > excerpt_width && at > excerpt_width / 2 ? at - excerpt_width / 2 : 0;
    std::string shown = first == 0 ? "" : "...";
    std::size_t indent = shown.size();
    bool is_shown = false;
    for (std::size_t index = first; index < line.size(); ++index) {
        if ((static_cast<unsigned char>(line[index]) & 0xc0) != 0x80) { // a UTF-8 character starts here
            is_shown = index < first + excerpt_width;
            indent += index < at ? 1U : 0U;
        }
        if (is_shown)
            shown += is_blank(line[index]) ? ' ' : line[index];
    }
    std::string margin = text({number});
    margin.insert(0, 5 - (std::min)(margin.size(), std::size_t{5}), ' ');
    return text({margin, " | ", shown, is_shown || line.empty() ? "\n" : "...\n", std::string(margin.size(), ' '),
                 " | ", std::string(indent, ' '), "^\n"});
}

} // namespace cleat::inline CLEAT_ABI::detail
