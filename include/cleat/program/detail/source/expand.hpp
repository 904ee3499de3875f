/// \file
/// Writes a source and all it includes as one text, so that the driver reads no
/// file and the cache sees every byte.
///
/// Conditions are left to the compiler. A fault under one, such as a missing
/// file, becomes an `#error`.
#pragma once

#include <cleat/core/error.hpp>
#include <cleat/program/detail/source/flags.hpp>
#include <cleat/program/detail/source/include_graph.hpp>
#include <cleat/program/detail/source/literal_text.hpp>

#include <utility>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t include_depth_limit = 64;

class Expander {
public:
    CLEAT_SETUP Expander(IncludeGraph& graph, std::string_view flags) : graph_{graph}, files_{graph.files} {
        // A guard counts only if nothing else can set or clear its macro.
        std::string macros;
        for (LineReader reader{graph.code}; reader.next();)
            if (std::string_view rest = reader.line; take(rest, '#') && has_word("define undef", take_word(rest)))
                append(macros, {take_word(rest), " "});
        for (ScannedFile& file : graph.files)
            if (std::string& guard = file.scan.guard;
                !guard.empty() && (count_word(macros, guard) != 1 || flags.find(guard) != flags.npos))
                guard.clear();
    }

    CLEAT_SETUP std::string run() {
        for (std::size_t index = 0; index < files_.size(); ++index) {
            const ScannedFile& file = files_[index];
            if (file.header)
                continue;
            if (file.scan.fault)
                throw BuildError{CL_BUILD_PROGRAM_FAILURE, "cannot build the program",
                                 text({name_of(index), ": error: the file ", file.scan.fault})};
            write_file(index, nullptr, false);
        }
        return std::move(out_);
    }

private:
    /// The chain of files being written.
    struct Frame {
        std::size_t file;
        const Frame* outer;
        std::size_t depth;
        bool gated = false; ///< The include being followed is under a condition or
                            ///< a guard of this file.
    };

    [[nodiscard]] CLEAT_SETUP std::string name_of(std::size_t index) const {
        std::size_t number = 0;
        for (std::size_t before = 0; before <= index; ++before)
            number += files_[before].name.empty() ? 1U : 0U;
        return !files_[index].name.empty() ? files_[index].name
               : number == 1               ? "<source>"
                                           : text({"<source ", number, ">"});
    }

    /// Starts a line of cleat's own, which the user's last line must not continue
    /// into.
    CLEAT_SETUP void write_line(Pieces pieces) {
        if (!out_.empty() && out_.back() != '\n')
            out_ += '\n';
        if (const std::size_t last = out_.find_last_not_of(" \t\n"); last != out_.npos && out_[last] == '\\')
            out_ += '\n';
        append(out_, pieces);
        out_ += '\n';
    }

    CLEAT_SETUP void write_file(std::size_t index, const Frame* outer, bool conditional) {
        const ScannedFile& file = files_[index];
        Frame frame{index, outer, outer ? outer->depth + 1 : 0};
        const std::string name = string_literal(name_of(index));
        const std::size_t guard_depth = file.scan.guard.empty() ? 0 : 1;
        bool has_once = false;
        for (const Directive& directive : file.scan.directives)
            has_once |= directive.kind == Directive::once;

        if (guard_depth != 0)
            append(included_, {" ", index});
        if (has_once)
            write_line({"#ifndef CLEAT_ONCE_", index});
        if (!out_.empty() || !file.name.empty())
            write_line({"#line 1 ", name});
        std::size_t at = 0;
        std::size_t depth = 0;
        bool shifted = false;
        for (const Directive& directive : file.scan.directives) {
            const bool replaced = directive.kind <= Directive::once;
            out_.append(file.text, at, (replaced ? directive.begin : directive.end) - at);
            at = directive.end;
            if (directive.kind == Directive::once) {
                write_line({"#define CLEAT_ONCE_", index});
                if (depth <= guard_depth)
                    append(included_, {" ", index});
            } else if (replaced) {
                frame.gated = depth > 0 || has_once;
                write_include(frame, directive, conditional || depth > guard_depth);
            } else {
                if (directive.kind != Directive::open && depth-- > guard_depth)
                    included_.resize(included_.rfind(" ("));
                if (directive.kind != Directive::close && ++depth > guard_depth)
                    included_ += " (";
            }
            // A #line in a branch that is not taken is skipped, so each later branch
            // needs its own.
            shifted |= replaced;
            if (shifted && directive.kind != Directive::open)
                write_line({"#line ", directive.next_line, " ", name});
        }
        out_.append(file.text, at);
        if (has_once)
            write_line({"#endif"});
        if (out_.size() > source_size_limit)
            fail_source_size(name_of(index));
    }

    CLEAT_SETUP void write_include(const Frame& from, const Directive& directive, bool conditional) {
        const ScannedFile& file = files_[from.file];
        const std::string_view name = std::string_view{file.scan.code}.substr(directive.name_at, directive.name_size);
        const std::size_t index = directive.file - 1;
        if (directive.file != 0 && has_word(included_, text({index})))
            return;
        if (directive.file == 0 && directive.kind == Directive::system_include && !conditional) {
            graph_.traits |= hides_includes; // it may be one of the compiler's own
            write_line({"#line ", directive.line, " ", string_literal(name_of(from.file)), "\n#include <", name, ">"});
            return;
        }
        // A file may come round again once, under a condition that it has changed.
        // With none on the way it never ends.
        std::size_t rounds = 0;
        bool gated = false;
        bool endless = false;
        for (const Frame* frame = &from; frame; frame = frame->outer) {
            gated |= frame->gated;
            endless |= frame->file == index && !gated;
            rounds += frame->file == index && frame->gated ? 1U : 0U;
        }

        std::string fault;
        if (directive.file == 0)
            fault = text({"is not found in ", file.path.empty() ? "the working folder" : file.folder.c_str(),
                          graph_.folders.empty() ? "" : ", ", join(graph_.folders, ", ")});
        else if (endless || rounds > 1)
            fault = "includes itself, in a cycle that no include guard ends";
        else if (from.depth == include_depth_limit)
            fault = text({"is nested deeper than the limit of ", include_depth_limit});
        else if (files_[index].scan.fault)
            fault = files_[index].scan.fault;
        if (fault.empty())
            return write_file(index, &from, conditional);

        fault = text({"the included file '", name, "' ", fault});
        if (!conditional)
            throw BuildError{CL_BUILD_PROGRAM_FAILURE, "cannot build the program",
                             text({name_of(from.file), ":", directive.line, ": error: ", fault})};
        write_line(
            {"#line ", directive.line, " ", string_literal(name_of(from.file)), "\n#error ", string_literal(fault)});
    }

    IncludeGraph& graph_;
    const std::vector<ScannedFile>& files_;
    std::string out_;
    /// The guarded files that are sure to be in by now, as numbers, with a "("
    /// where each open branch began. Leaving them out keeps headers that include
    /// each other from growing exponentially.
    std::string included_;
};

/// Throws a `BuildError` for an include that is sure to fail, and an `Error`
/// past the size limit.
CLEAT_SETUP inline Expanded expand(IncludeGraph graph, std::string_view options, std::string_view hidden_options = {}) {
    Flags flags = parse_flags(options);
    const Flags hidden = parse_flags(hidden_options);
    for (const Flags* given : {&std::as_const(flags), &hidden})
        for (const std::string& folder : given->folders)
            graph.folders.push_back(text({folder}));
    graph.load();
    std::string out = Expander{graph, text({options, hidden_options})}.run();
    const unsigned traits = graph.traits | flags.traits | hidden.traits;
    if ((traits & hides_includes) != 0) {
        std::string folders;
        const auto add = [&](const std::string& folder) {
            const char* const quote = folder.find(' ') == folder.npos ? "" : "\"";
            const std::string flag = text({"-I ", quote, folder.empty() ? "." : folder.c_str(), quote});
            if (!has_word(folders, flag))
                append(folders, {" ", flag});
        };
        for (const ScannedFile& file : graph.files)
            if (!file.path.empty())
                add(file.folder);
        for (const std::string& folder : graph.folders)
            add(folder);
        flags.others += folders;
    }
    return {std::move(out), std::move(flags.others), traits};
}

} // namespace cleat::inline CLEAT_ABI::detail
