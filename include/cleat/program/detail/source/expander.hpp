/// \file
/// Writes a source and all it includes as one text, so that the driver reads no file and the cache sees every byte.
///
/// Conditions are left to the compiler. A fault under one, such as a missing file, becomes an `#error`.
#pragma once

#include <cleat/program/detail/source/directive_walker.hpp>
#include <cleat/program/detail/source/excerpt.hpp>
#include <cleat/program/detail/source/include_graph.hpp>
#include <cleat/program/detail/source/literal_text.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t include_depth_limit = 64;

/// Makes one pass over a source.
class Expander {
public:
    bool has_computed = false; ///< A line that may be compiled names a file through a macro.

    /// `marked` lists the macros that name an include and have several definitions. Each definition of such a macro is
    /// marked for the compiler, so a pass that adds to the list must be repeated. If `marked` is null, the includes
    /// that macros name are left as they are.
    CLEAT_SETUP Expander(IncludeGraph& graph, const Flags& flags, std::string_view options,
                         std::vector<std::string>* marked)
        : graph_{graph}, flags_{flags}, options_{options}, walker_{flags}, marked_{marked} {}

    /// The traits of the options, and of the lines that may be compiled.
    [[nodiscard]] unsigned traits() const noexcept { return walker_.traits; }

    CLEAT_SETUP std::string run() {
        for (const std::string& line : flags_.macros)
            write_mark(parts_of(line));
        // NOLINTNEXTLINE(modernize-loop-convert): headers may be added meanwhile
        for (std::size_t index = 0; index < graph_.files.size(); ++index) {
            const ScannedFile& file = graph_.files[index];
            if (file.header)
                continue;
            const std::string name = !file.name.empty() ? file.name
                                     : ++unnamed_ == 1  ? "<source>"
                                                        : text({"<source ", unnamed_, ">"});
            if (file.scan.fault)
                throw BuildError{CL_BUILD_PROGRAM_FAILURE, "cannot build the program",
                                 fault_message(file, name, "error")};
            write_file({file, name, nullptr, 0}, false);
        }
        return std::move(out_);
    }

private:
    /// A file that is being written, linked to the file that includes it.
    struct Frame {
        const ScannedFile& file;
        std::string_view name;
        const Frame* outer;
        std::size_t depth;
        bool is_guarded = false; ///< The current include is under a condition or guard of this file.
    };

    /// Returns the message for the fault that the scan of a file has found.
    CLEAT_SETUP static std::string fault_message(const ScannedFile& file, std::string_view name, const char* severity) {
        const std::string_view rest = std::string_view{file.text}.substr(file.scan.fault_begin);
        const std::size_t at = rest.find(std::string_view{file.scan.fault}.ends_with("comment") ? "/*" : "#");
        return text({name, ":", file.scan.fault_line, ": ", severity, ": the file ", file.scan.fault, "\n",
                     excerpt(rest, file.scan.fault_line, at)});
    }

    /// Writes a line of cleat's own. A backslash at the end of the user's last line must not continue into that line.
    CLEAT_SETUP void write_line(Pieces pieces) {
        if (!out_.empty() && out_.back() != '\n')
            out_ += '\n';
        if (const std::size_t last = out_.find_last_not_of(" \t\n"); last != out_.npos && out_[last] == '\\')
            out_ += '\n';
        append(out_, pieces);
        out_ += '\n';
    }

    CLEAT_SETUP void write_at(const Frame& frame, const Directive& directive, Pieces line) {
        write_line({"#line ", directive.line, " ", string_literal(frame.name), "\n", text(line)});
    }

    /// Returns the macro of the include guard that a directive opens, or an empty view. A guard counts only if no other
    /// directive or option can define or undefine its macro.
    [[nodiscard]] CLEAT_SETUP std::string_view guard_of(const Scan& scan, const Directive& directive) const {
        const std::string_view guard = directive.guard_end != 0 ? tested_guard(scan.parts(directive)) : "";
        return graph_.is_set_once(guard) && options_.find(guard) == options_.npos ? guard : "";
    }

    CLEAT_SETUP bool is_included(const std::string_view& guard) { return included_[guard] != 0; }

    CLEAT_SETUP void note_included(const std::string_view& guard) {
        if (included_[guard]++ == 0)
            newly_included_.push_back(guard);
    }

    /// Forgets all but the first `count` included guards, at the end of the branch that included the others.
    CLEAT_SETUP void forget_included(std::size_t count) {
        for (; newly_included_.size() > count; newly_included_.pop_back())
            included_[newly_included_.back()] = 0;
    }

    CLEAT_SETUP void write_file(Frame frame, bool conditional) {
        const ScannedFile& file = frame.file;
        const std::vector<Directive>& directives = file.scan.directives;
        const std::string name = string_literal(frame.name);
        if (!file.once.empty()) {
            write_line({"#ifndef ", file.once});
            walker_.follow({.kind = Directive::open}, {"ifndef", file.once});
        }
        if (!out_.empty() || !file.name.empty())
            write_line({"#line 1 ", name});

        std::size_t at = 0;
        std::vector<std::size_t> branches; // for each open branch that is no guard, the guards included before it
        std::size_t guard_end = 0;         // inside an include guard, the index of its #endif
        bool shifted = false;
        for (std::size_t index = 0; index < directives.size(); ++index) {
            const Directive& directive = directives[index];
            out_.append(file.text, at, directive.begin - at);
            const std::string_view guard = guard_of(file.scan, directive);
            const bool ends_branch = directive.kind == Directive::branch || directive.kind == Directive::close;
            bool replaced = true;
            if (is_included(guard)) {
                index = directive.guard_end;
            } else if (directive.kind == Directive::once) {
                write_line({"#define ", file.once});
                walker_.follow({.kind = Directive::macro}, {"define", file.once});
                if (branches.empty())
                    note_included(file.once);
            } else if (directive.kind < Directive::once) {
                frame.is_guarded = !branches.empty() || guard_end != 0 || !file.once.empty();
                replaced = write_include(frame, directive, conditional || !branches.empty());
            } else {
                replaced = write_other(frame, directive);
                if (!guard.empty()) {
                    guard_end = directive.guard_end;
                    note_included(guard);
                } else if (guard_end != 0 && index == guard_end) {
                    guard_end = 0;
                } else if (directive.kind == Directive::open) {
                    branches.push_back(newly_included_.size());
                } else if (ends_branch) {
                    forget_included(branches.back());
                    if (directive.kind == Directive::close)
                        branches.pop_back();
                }
            }
            at = directives[index].end;
            // A #line in a branch that is not taken is skipped, so each later branch needs its own.
            shifted |= replaced;
            if (replaced || (shifted && ends_branch))
                write_line({"#line ", directives[index].next_line, " ", name});
        }
        out_.append(file.text, at);
        if (!file.once.empty()) {
            write_line({"#endif"});
            walker_.follow({.kind = Directive::close}, {});
        }
        if (out_.size() > source_size_limit)
            fail_source_size(frame.name);
    }

    CLEAT_SETUP void copy(const Frame& frame, const Directive& directive) {
        out_.append(frame.file.text, directive.begin, directive.end - directive.begin);
    }

    /// Returns the directive with its macros replaced and its `__has_include` answered. Returns an empty string if the
    /// condition has no `__has_include`, or if the answer is left to the compiler.
    CLEAT_SETUP std::string with_includes_answered(const Frame& frame, const Parts& parts) {
        Tokens tokens = tokens_of(parts.rest);
        for (std::size_t at = 0; at < tokens.size(); ++at)
            tokens[at].painted = is_operand_of_defined(tokens, at);
        Tokens replaced;
        const bool is_known = walker_.substituter.run(tokens, replaced);
        std::string line = text({"#", parts.word, " ", spelling_of(replaced)});
        if (is_known && traits_of(line) == 0)
            return {};
        has_computed = true;
        if (is_known && marked_) {
            line = graph_.answer_has_include(frame.file, line);
            graph_.load();
            if (traits_of(line) == 0)
                return line;
        }
        walker_.traits |= hides_includes;
        return {};
    }

    /// Writes a directive that is no include, and returns whether that changed the line numbers.
    CLEAT_SETUP bool write_other(const Frame& frame, const Directive& directive) {
        const Parts parts = frame.file.scan.parts(directive);
        std::string rewritten = directive.rewritten;
        const auto answer_includes = [&] {
            if (((walker_.traits | directive.traits) & asks_includes) != 0 && has_word("if elif", parts.word))
                if (std::string line = with_includes_answered(frame, parts); !line.empty())
                    return parts_of(rewritten = std::move(line));
            return parts;
        };
        // A source defines `__has_include` only as a fallback for old compilers. cleat answers the operator regardless.
        if (std::string_view rest = parts.rest;
            directive.kind == Directive::macro && take_word(rest) == "__has_include")
            walker_.add_traits(directive.traits);
        else
            walker_.follow(directive, parts, answer_includes);
        if (rewritten.empty())
            copy(frame, directive);
        else
            write_line({rewritten});
        return !rewritten.empty() || write_mark(parts);
    }

    /// The number by which `CLEAT_WHICH_NAME` tells the compiler which definition the macro NAME has. It is never 0.
    static std::uint64_t id_of(std::string_view definition) { return checksum(definition) >> 2 | 1; }

    /// Sets `CLEAT_WHICH_NAME` if the directive defines a marked macro, and returns whether it wrote anything.
    CLEAT_SETUP bool write_mark(Parts directive) {
        const std::string_view name = take_token(directive.rest).text;
        if (!marked_ || directive.word != "define" || !contains(*marked_, name))
            return false;
        write_line({"#undef CLEAT_WHICH_", name, "\n#define CLEAT_WHICH_", name, " ", id_of(directive.rest)});
        return true;
    }

    /// Writes an include, and returns whether the directive was replaced.
    CLEAT_SETUP bool write_include(const Frame& from, const Directive& directive, bool conditional) {
        std::string_view rest = from.file.scan.parts(directive).rest;
        if (directive.kind != Directive::computed) {
            write_named(from, directive, take_header_name(rest), directive.file, conditional);
        } else if (marked_ && !walker_.macros.is_dead()) {
            std::size_t branches_left = 64;
            write_computed(from, directive, conditional, branches_left);
        } else {
            has_computed = has_computed || !walker_.macros.is_dead();
            walker_.add_traits(hides_includes);
            copy(from, directive);
            return false;
        }
        return true;
    }

    /// Writes an include that a macro names. If the macro has several definitions, each gets a branch of a new
    /// conditional, so that the compiler picks the file.
    CLEAT_SETUP void write_computed(Frame from, const Directive& directive, bool conditional,
                                    std::size_t& branches_left) {
        Tokens tokens;
        const bool is_known = walker_.substituter.run(tokens_of(from.file.scan.parts(directive).rest), tokens);
        const std::string_view undecided = walker_.substituter.undecided;
        if (const Definitions* const found = walker_.macros.find(undecided);
            !is_known && found && found->states() <= branches_left) {
            const Definitions definitions = *found;
            branches_left -= definitions.states();
            if (!contains(*marked_, undecided))
                marked_->push_back(text({undecided}));
            from.is_guarded = true;
            walker_.macros.open();
            for (std::size_t state = 0; state < definitions.states(); ++state) {
                const bool last = state + 1 == definitions.states();
                if (last)
                    write_line({"#else"});
                else
                    write_line({state == 0 ? "#if" : "#elif", " defined(", undecided, ") && CLEAT_WHICH_", undecided,
                                " == ", id_of(definitions.texts[state])});
                walker_.macros.branch(last ? Truth::yes : Truth::maybe);
                walker_.macros.set(undecided, state < definitions.texts.size()
                                                  ? Definitions{{definitions.texts[state]}, false}
                                                  : Definitions{});
                const std::size_t included = newly_included_.size();
                write_computed(from, directive, true, branches_left);
                forget_included(included);
            }
            walker_.macros.close();
            return write_line({"#endif"});
        }
        const std::string spelling = is_known ? spelling_of(tokens) : "";
        std::string_view rest = spelling;
        const HeaderName header = take_header_name(rest);
        const std::size_t file = header.closer != 0 ? graph_.find_computed(from.file, header.name) : 0;
        // A file that seems to be missing may be named by one of the driver's macros.
        const bool is_missing =
            header.closer != 0 ? spelling.find("__") == spelling.npos : is_known && !may_be_predefined(spelling);
        if (file != 0 || (is_missing && conditional))
            return write_named(from, directive, header.closer != 0 ? header : HeaderName{spelling}, file, conditional);
        walker_.add_traits(hides_includes);
        write_at(from, directive, {from.file.scan.line(directive)});
    }

    CLEAT_SETUP void write_named(const Frame& from, const Directive& directive, const HeaderName& header,
                                 std::size_t number, bool conditional) {
        const ScannedFile* const file = number != 0 ? &graph_.files[number - 1] : nullptr;
        if (file && (is_included(file->once) ||
                     (file->scan.whole_guard != 0 &&
                      is_included(guard_of(file->scan, file->scan.directives[file->scan.whole_guard - 1])))))
            return;
        if (!file && header.closer == '>' && !conditional) {
            walker_.add_traits(hides_includes); // it may be one of the compiler's own headers
            return write_at(from, directive, {"#include <", header.name, ">"});
        }
        graph_.note_expanded_size(out_.size());
        if (file && !file->path.empty() && graph_.leaves_files) {
            walker_.add_traits(hides_includes);
            return write_at(from, directive, {"#include \"", with_slashes(file->path), "\""});
        }
        // A file may include itself once, under a condition that it has changed. A cycle with no condition never ends.
        std::size_t rounds = 0;
        bool is_guarded = false;
        bool endless = false;
        for (const Frame* frame = &from; frame; frame = frame->outer) {
            is_guarded |= frame->is_guarded;
            endless |= &frame->file == file && !is_guarded;
            rounds += &frame->file == file && frame->is_guarded ? 1U : 0U;
        }
        std::string fault;
        if (!file)
            fault = text({"is not found in ", graph_.searched_from(from.file),
                          "; add its folder with Source::include_folder or -I"});
        else if (endless || rounds > 1)
            fault = "includes itself, in a cycle that no include guard ends";
        else if (from.depth == include_depth_limit)
            fault = text({"is nested deeper than the limit of ", include_depth_limit});
        else if (file->scan.fault)
            fault = file->scan.fault;
        if (fault.empty())
            return write_file({*file, file->name, &from, from.depth + 1}, conditional);

        fault = text({"the included file '", header.name, "' ", fault});
        if (conditional) // without the working folder's name, which would become a part of the cache's key
            return write_at(from, directive, {"#error ", string_literal(fault)});
        const std::string_view line = std::string_view{from.file.text}.substr(directive.begin);
        std::string log = text({from.name, ":", directive.line, ": error: ", fault, "\n",
                                excerpt(line, directive.line, line.find_first_of("\"<"))});
        if (!file)
            append(log, {"note: the working folder is ", real_path("."), "\n"});
        else if (file->scan.fault)
            log += fault_message(*file, file->name, "note");
        throw BuildError{CL_BUILD_PROGRAM_FAILURE, "cannot build the program", log};
    }

    IncludeGraph& graph_;
    const Flags& flags_;
    std::string_view options_;
    DirectiveWalker walker_;
    std::vector<std::string>* marked_;
    std::string out_;
    std::size_t unnamed_ = 0;
    /// The include guards whose text is sure to have been written. That text is not written again, or headers that
    /// include each other would grow exponentially.
    NameTable included_;
    std::vector<std::string_view> newly_included_; ///< The same guards, in the order of their inclusion.
};

} // namespace cleat::inline CLEAT_ABI::detail
