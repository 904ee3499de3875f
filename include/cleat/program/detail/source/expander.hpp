/// \file
/// Writes a source and all it includes as one text, so that the driver reads no file and the cache sees every byte.
///
/// Conditions are left to the compiler. A fault under one, such as a missing file, becomes an `#error`.
#pragma once

#include <cleat/core/error.hpp>
#include <cleat/program/detail/source/condition.hpp>
#include <cleat/program/detail/source/flags.hpp>
#include <cleat/program/detail/source/include_graph.hpp>
#include <cleat/program/detail/source/literal_text.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::size_t include_depth_limit = 64;

/// One pass.
class Expander {
public:
    unsigned traits = 0;       ///< Of the lines that may be compiled.
    bool has_computed = false; ///< One of them is an include that a macro names.

    /// `marked` lists the macros of several definitions that name an include, which an earlier line needs to know. The
    /// pass adds to it. Without it, such includes are left as they are.
    CLEAT_SETUP Expander(IncludeGraph& graph, const Flags& flags, std::string_view options,
                         std::vector<std::string>* marked)
        : graph_{graph}, files_{graph.files}, options_{options}, marked_{marked} {
        flags.define_in(macros_);
        traits = flags.traits;
    }

    CLEAT_SETUP std::string run() {
        // NOLINTNEXTLINE(modernize-loop-convert): headers may be added meanwhile
        for (std::size_t index = 0; index < files_.size(); ++index) {
            const ScannedFile& file = files_[index];
            if (file.header)
                continue;
            const std::string name = !file.name.empty() ? file.name
                                     : ++unnamed_ == 1  ? "<source>"
                                                        : text({"<source ", unnamed_, ">"});
            if (file.scan.fault)
                throw BuildError{CL_BUILD_PROGRAM_FAILURE, "cannot build the program",
                                 text({name, ": error: the file ", file.scan.fault})};
            write_file({file, name, nullptr, 0}, false);
        }
        return std::move(out_);
    }

private:
    /// The chain of files being written.
    struct Frame {
        const ScannedFile& file;
        std::string_view name;
        const Frame* outer;
        std::size_t depth;
        bool gated = false; ///< The include being followed is under a condition or a guard of this file.
    };

    /// Starts a line of cleat's own, which the user's last line must not continue into.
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

    /// A guard counts only if nothing else can set or clear its macro.
    [[nodiscard]] CLEAT_SETUP std::string_view guard_of(const Scan& scan, const Directive& directive) const {
        const std::string_view guard = directive.guard_end != 0 ? tested_guard(scan.parts(directive)) : "";
        return graph_.is_set_once(guard) && options_.find(guard) == options_.npos ? guard : "";
    }

    CLEAT_SETUP bool is_in(const std::string_view& guard) { return included_[guard] != 0; }

    CLEAT_SETUP void note_included(std::string_view guard) {
        if (included_[guard]++ == 0)
            newly_included_.push_back(guard);
    }

    void open_branch() { branch_starts_.push_back(newly_included_.size()); }

    CLEAT_SETUP void close_branch() {
        for (; newly_included_.size() > branch_starts_.back(); newly_included_.pop_back())
            included_[newly_included_.back()] = 0;
        branch_starts_.pop_back();
    }

    CLEAT_SETUP void note_traits(unsigned more) {
        traits |= macros_.is_dead() ? 0U : more;
        macros_.blind = macros_.blind || (traits & (hides_includes | hides_macros)) != 0;
    }

    CLEAT_SETUP void write_file(Frame frame, bool conditional) {
        const ScannedFile& file = frame.file;
        const std::vector<Directive>& directives = file.scan.directives;
        const std::string name = string_literal(frame.name);
        if (!file.once.empty()) {
            write_line({"#ifndef ", file.once});
            macros_.open();
            macros_.branch([&] { return Condition::of("ifndef", file.once, macros_, substituter_); });
        }
        if (!out_.empty() || !file.name.empty())
            write_line({"#line 1 ", name});

        std::size_t at = 0;
        std::size_t depth = 0;     // of conditionals that are no guard
        std::size_t guard_end = 0; // of the guard that it is in
        bool shifted = false;
        for (std::size_t index = 0; index < directives.size(); ++index) {
            const Directive& directive = directives[index];
            out_.append(file.text, at, directive.begin - at);
            const std::string_view guard = guard_of(file.scan, directive);
            bool replaced = true;
            if (is_in(guard)) {
                index = directive.guard_end;
            } else if (directive.kind == Directive::once) {
                write_line({"#define ", file.once});
                macros_.apply("define", file.once);
                if (depth == 0)
                    note_included(file.once);
            } else if (directive.kind < Directive::once) {
                frame.gated = depth > 0 || guard_end != 0 || !file.once.empty();
                replaced = write_include(frame, directive, conditional || depth > 0);
            } else {
                replaced = write_other(frame, directive);
                if (!guard.empty()) {
                    guard_end = directive.guard_end;
                    note_included(guard);
                } else if (guard_end != 0 && index == guard_end) {
                    guard_end = 0;
                } else {
                    follow_nesting(directive.kind, depth);
                }
            }
            at = directives[index].end;
            // A #line in a branch that is not taken is skipped, so each later branch needs its own.
            shifted |= replaced;
            if (replaced || (shifted && (directive.kind == Directive::branch || directive.kind == Directive::close)))
                write_line({"#line ", directives[index].next_line, " ", name});
        }
        out_.append(file.text, at);
        if (!file.once.empty()) {
            write_line({"#endif"});
            macros_.close();
        }
        if (out_.size() > source_size_limit)
            fail_source_size(frame.name);
    }

    CLEAT_SETUP void follow_nesting(Directive::Kind kind, std::size_t& depth) {
        if (kind == Directive::branch || kind == Directive::close) {
            --depth;
            close_branch();
        }
        if (kind == Directive::open || kind == Directive::branch) {
            ++depth;
            open_branch();
        }
    }

    CLEAT_SETUP void copy(const Frame& frame, const Directive& directive) {
        out_.append(frame.file.text, directive.begin, directive.end - directive.begin);
    }

    /// A condition with its macros replaced and its `__has_include` answered; empty where it has none, or that is left
    /// to
    /// the compiler.
    CLEAT_SETUP std::string answered(const Frame& frame, const Parts& parts) {
        Tokens tokens = tokens_of(parts.rest);
        for (std::size_t at = 1; at < tokens.size(); ++at)
            tokens[at].painted =
                tokens[at - 1] == "defined" || (at > 1 && tokens[at - 2] == "defined" && tokens[at - 1] == "(");
        const std::optional<Tokens> plain = substituter_.run(tokens);
        std::string line = plain ? text({"#", parts.word, " ", spelling_of(*plain)}) : "";
        if (plain && traits_of(line) == 0)
            return {};
        has_computed = true;
        if (plain && marked_) {
            line = graph_.answer_has_include(frame.file, line);
            graph_.load();
            if (traits_of(line) == 0)
                return line;
        }
        traits |= hides_includes;
        return {};
    }

    /// Whether the lines have shifted.
    CLEAT_SETUP bool write_other(const Frame& frame, const Directive& directive) {
        Parts parts = frame.file.scan.parts(directive);
        std::string rewritten = directive.rewritten;
        if (directive.kind == Directive::open)
            macros_.open();
        if (directive.kind == Directive::open || directive.kind == Directive::branch) {
            macros_.branch([&] {
                traits |= directive.traits & ~asks_includes;
                if (((traits | directive.traits) & asks_includes) != 0 && has_word("if elif", parts.word)) {
                    if (std::string line = answered(frame, parts); !line.empty())
                        parts = parts_of(rewritten = std::move(line));
                }
                return Condition::of(parts.word, parts.rest, macros_, substituter_);
            });
        } else if (directive.kind == Directive::close) {
            macros_.close();
        } else {
            note_traits(directive.traits);
        }
        rewritten.empty() ? copy(frame, directive) : write_line({rewritten});
        if (std::string_view rest = parts.rest;
            directive.kind != Directive::macro || take_word(rest) == "__has_include") // a fallback for old compilers
            return !rewritten.empty();
        const std::string_view name = macros_.apply(parts.word, parts.rest);
        if (!marked_ || !contains(*marked_, name) || parts.word != "define")
            return false;
        const std::string_view text = parts.rest.substr(parts.rest.find(name) + name.size());
        write_line({"#undef CLEAT_WHICH_", name, "\n#define CLEAT_WHICH_", name, " ", Macros::id_of(text)});
        return true;
    }

    /// Whether the directive was replaced.
    CLEAT_SETUP bool write_include(const Frame& from, const Directive& directive, bool conditional) {
        std::string_view rest = from.file.scan.parts(directive).rest;
        if (directive.kind != Directive::computed) {
            write_named(from, directive, take_header_name(rest), directive.file, conditional);
        } else if (marked_ && !macros_.is_dead()) {
            std::size_t ways = 64;
            write_computed(from, directive, conditional, ways);
        } else {
            has_computed = has_computed || !macros_.is_dead();
            note_traits(hides_includes);
            copy(from, directive);
            return false;
        }
        return true;
    }

    /// Where a macro has several definitions, each gets a branch, and the compiler tells which holds.
    CLEAT_SETUP void write_computed(Frame from, const Directive& directive, bool conditional, std::size_t& ways) {
        const std::optional<Tokens> tokens = substituter_.run(tokens_of(from.file.scan.parts(directive).rest));
        const std::string_view undecided = substituter_.undecided;
        if (const Meaning* const found = macros_.find(undecided); !tokens && found && found->ways() <= ways) {
            const Meaning meaning = *found;
            ways -= meaning.ways();
            if (!contains(*marked_, undecided))
                marked_->push_back(text({undecided}));
            from.gated = true;
            macros_.open();
            for (std::size_t way = 0; way < meaning.ways(); ++way) {
                const bool last = way + 1 == meaning.ways();
                if (last)
                    write_line({"#else"});
                else
                    write_line({way == 0 ? "#if" : "#elif", " defined(", undecided, ") && CLEAT_WHICH_", undecided,
                                " == ", meaning.definitions[way].id});
                macros_.branch([&] { return last ? Truth::yes : Truth::maybe; });
                macros_.set(undecided,
                            way < meaning.definitions.size() ? Meaning{{meaning.definitions[way]}, false} : Meaning{});
                open_branch();
                write_computed(from, directive, true, ways);
                close_branch();
            }
            macros_.close();
            return write_line({"#endif"});
        }
        const std::string spelling = tokens ? spelling_of(*tokens) : "";
        std::string_view rest = spelling;
        const HeaderName header = take_header_name(rest);
        const std::size_t file = header.closer != 0 ? graph_.find_computed(from.file, header.name) : 0;
        // What looks missing may be named by one of the driver's macros.
        const bool is_missing =
            header.closer != 0 ? spelling.find("__") == spelling.npos : tokens && !may_be_predefined(spelling);
        if (file != 0 || (is_missing && conditional))
            return write_named(from, directive, header.closer != 0 ? header : HeaderName{spelling}, file, conditional);
        note_traits(hides_includes);
        write_at(from, directive, {from.file.scan.line(directive)});
    }

    CLEAT_SETUP void write_named(const Frame& from, const Directive& directive, const HeaderName& header,
                                 std::size_t number, bool conditional) {
        const ScannedFile* const file = number != 0 ? &files_[number - 1] : nullptr;
        if (file &&
            (is_in(file->once) || (file->scan.whole_guard != 0 &&
                                   is_in(guard_of(file->scan, file->scan.directives[file->scan.whole_guard - 1])))))
            return;
        if (!file && header.closer == '>' && !conditional) {
            note_traits(hides_includes); // it may be one of the compiler's own
            return write_at(from, directive, {"#include <", header.name, ">"});
        }
        // A file may come round again once, under a condition that it has changed. With none on the way it never ends.
        std::size_t rounds = 0;
        bool gated = false;
        bool endless = false;
        for (const Frame* frame = &from; frame; frame = frame->outer) {
            gated |= frame->gated;
            endless |= &frame->file == file && !gated;
            rounds += &frame->file == file && frame->gated ? 1U : 0U;
        }
        std::string fault;
        if (!file)
            fault = text({"is not found in ", from.file.path.empty() ? "the working folder" : from.file.folder.c_str(),
                          graph_.folders.empty() ? "" : ", ", join(graph_.folders, ", ")});
        else if (endless || rounds > 1)
            fault = "includes itself, in a cycle that no include guard ends";
        else if (from.depth == include_depth_limit)
            fault = text({"is nested deeper than the limit of ", include_depth_limit});
        else if (file->scan.fault)
            fault = file->scan.fault;
        if (fault.empty())
            return write_file({*file, file->name, &from, from.depth + 1}, conditional);

        fault = text({"the included file '", header.name, "' ", fault});
        if (!conditional)
            throw BuildError{CL_BUILD_PROGRAM_FAILURE, "cannot build the program",
                             text({from.name, ":", directive.line, ": error: ", fault})};
        write_at(from, directive, {"#error ", string_literal(fault)});
    }

    IncludeGraph& graph_;
    const std::deque<ScannedFile>& files_;
    std::string_view options_;
    Macros macros_;
    Substituter substituter_{macros_};
    std::vector<std::string>* marked_;
    std::string out_;
    std::size_t unnamed_ = 0;
    /// The guards whose text is sure to be in by now. Leaving that out keeps headers that include each other from
    /// growing exponentially.
    NameTable included_;
    std::vector<std::string_view> newly_included_;
    std::vector<std::size_t> branch_starts_; ///< In that list.
};

} // namespace cleat::inline CLEAT_ABI::detail
