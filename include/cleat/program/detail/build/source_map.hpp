/// \file
/// Finds the user's file and line for a place that a compiler names in an expanded source.
#pragma once

#include <cleat/program/detail/source/excerpt.hpp>
#include <cleat/program/detail/source/literal_text.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The name that a driver gives to the text of a program.
struct DriverFileName {
    std::string_view start; ///< How the name starts, without its folder.
    bool counts_all_lines;  ///< Whether a message with this name ignores `#line`.
};

inline constexpr DriverFileName driver_file_names[] = {
    {"<kernel>", true},          // NVIDIA
    {"input.cl", true},          // Oclgrind and Mesa
    {"tempfile_", false},        // PoCL
    {"CompileSource", false},    // AMD's ROCm
    {"OCL", false},              // AMD on Windows, as in OCL1234T1.cl
    {"<program source>", false}, // Apple
    {"program_source", false},   // Apple, on Metal
};

/// Ends a line that cleat writes after a user's text. An error in that line is shown at the end of the user's text.
inline constexpr std::string_view end_of_user_text = " // cleat: the end of the user's text";

/// A line of an expanded source.
struct SourceLine {
    std::string_view file; ///< The string literal of the last `#line`.
    std::size_t number;    ///< The number within that file; 0 for a `#line` itself.
    std::string_view code;
};

struct Place {
    std::string file{};
    std::size_t line = 0, column = 0;  ///< Counted from 1; 0 if not known.
    const SourceLine* found = nullptr; ///< Null unless the source is sure to have this line.
    bool is_moved = false;             ///< The compiler named a place after the end of the user's text.
};

class SourceMap {
public:
    /// `source` must outlive the map.
    CLEAT_SETUP explicit SourceMap(std::string_view source) {
        constexpr std::size_t added_lines = 3; // the driver's text ends in blank lines
        std::string_view file = "\"<source>\"";
        for (std::size_t number = 1, added = 0; added < added_lines; added += source.empty() ? 1U : 0U) {
            const std::string_view code = take_line(source);
            std::string_view rest = code;
            const std::size_t next = take(rest, '#') && take_word(rest) == "line" ? take_number(rest = trim(rest)) : 0;
            lines_.push_back({file, next != 0 ? 0 : number, code});
            number = next != 0 ? next : number + 1;
            if (next != 0 && trim(rest).starts_with('"'))
                file = trim(rest.substr(0, rest.rfind('"') + 1));
        }
    }

    /// Whether a `#line` gives this name to a part of the source.
    [[nodiscard]] CLEAT_SETUP bool has_file(std::string_view name) const {
        const std::string file = string_literal(name);
        for (const SourceLine& line : lines_)
            if (line.file == file)
                return true;
        return false;
    }

    /// Returns a place of a compiler's message in the user's own terms.
    [[nodiscard]] CLEAT_SETUP Place locate(Place place) const {
        const DriverFileName* const driver = has_file(place.file) ? nullptr : driver_file_name(place.file);
        if (driver)
            place.file = "<source>";
        if (!driver || !driver->counts_all_lines)
            place.found = find(place);
        else if (place.line - 1 < lines_.size())
            place.found = &lines_[place.line - 1];
        if (!place.found)
            return place;
        const SourceLine* last = place.found;
        while (is_filler(*last) && last->number > 1 && last[-1].number != 0)
            --last;
        if (last != place.found && !is_filler(*last))
            return {unquoted(last->file), last->number, last->code.find_last_not_of(" \t") + 2, last, true};
        return {unquoted(place.found->file), place.found->number, place.column,
                is_filler(*last) ? nullptr : place.found};
    }

private:
    CLEAT_SETUP static const DriverFileName* driver_file_name(std::string_view path) {
        static constexpr DriverFileName intel{"", false}; // it numbers the programs of a process
        for (const DriverFileName& known : driver_file_names)
            if (path.substr(path.find_last_of("/\\") + 1).starts_with(known.start))
                return &known;
        return take_number(path) != 0 && path.empty() ? &intel : nullptr;
    }

    static bool is_filler(const SourceLine& line) {
        return trim(line.code).empty() || line.code.ends_with(end_of_user_text);
    }

    CLEAT_SETUP static std::string unquoted(std::string_view literal) {
        std::string name;
        for (std::size_t at = 1; at + 1 < literal.size(); ++at)
            name += literal[literal[at] == '\\' ? ++at : at];
        return name;
    }

    /// Returns null if there is no such line, or if two parts of the same name differ in that line.
    [[nodiscard]] CLEAT_SETUP const SourceLine* find(const Place& place) const {
        const std::string file = string_literal(place.file);
        const SourceLine* found = nullptr;
        for (const SourceLine& line : lines_) {
            if (line.number != place.line || line.file != file)
                continue;
            if (found && found->code != line.code)
                return nullptr;
            found = &line;
        }
        return found;
    }

    std::vector<SourceLine> lines_;
};

} // namespace cleat::inline CLEAT_ABI::detail
