/// \file
/// Makes a compiler's messages name the user's own files and lines.
#pragma once

#include <cleat/program/detail/source/words.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The file names in the messages of compilers that ignore `#line`: the first is NVIDIA's, and the second is Oclgrind's
/// and Mesa's.
inline constexpr std::string_view driver_source_names[] = {"<kernel>:", "input.cl:"};

/// Removes a decimal number from the start of `rest` and returns it, or 0 if there is none.
CLEAT_SETUP constexpr std::size_t take_number(std::string_view& rest) {
    std::size_t number = 0;
    for (; !rest.empty() && rest.front() >= '0' && rest.front() <= '9'; rest.remove_prefix(1))
        number = number * 10 + static_cast<std::size_t>(rest.front() - '0');
    return number;
}

/// Removes the first line from `rest` and returns it, including its line end.
constexpr std::string_view take_line(std::string_view& rest) {
    const std::string_view line = rest.substr(0, rest.find('\n') == rest.npos ? rest.npos : rest.find('\n') + 1);
    rest.remove_prefix(line.size());
    return line;
}

/// Returns "file:line" for a line of an expanded source, going by the last `#line` above it. Returns an empty string if
/// there is no such `#line`.
CLEAT_SETUP inline std::string original_place(std::string_view source, std::size_t wanted) {
    std::string_view name;
    std::size_t number = 0;
    for (; wanted > 1 && !source.empty(); --wanted, ++number) {
        std::string_view line = trim(take_line(source));
        if (line.starts_with("#line ") && line.ends_with('"')) {
            line.remove_prefix(6);
            number = take_number(line) - 1;
            take(line, '"');
            name = line.substr(0, line.size() - 1);
        }
    }
    std::string place;
    for (std::size_t at = 0; at < name.size(); ++at)
        place += name[name[at] == '\\' && at + 1 < name.size() ? ++at : at];
    return place.empty() ? place : text({place, ":", number});
}

CLEAT_SETUP inline std::string with_original_places(std::string_view log, std::string_view source) {
    std::string out;
    while (!log.empty()) {
        std::string_view line = take_line(log);
        for (const std::string_view name : driver_source_names) {
            if (!line.starts_with(name) ||
                source.find(text({" \"", name.substr(0, name.size() - 1), "\"\n"})) != source.npos)
                continue; // the user's own file may have that name
            std::string_view rest = line.substr(name.size());
            if (const std::string place = original_place(source, take_number(rest)); !place.empty()) {
                out += place;
                line = rest;
            }
        }
        out += line;
    }
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
