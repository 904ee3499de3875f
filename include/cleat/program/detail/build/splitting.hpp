/// \file
/// Decides for each kernel whether splitting its range could change what it computes.
///
/// If the text cannot be divided into functions, a name that shows the range counts against every kernel.
#pragma once

#include <cleat/program/detail/build/call_graph.hpp>
#include <cleat/program/detail/source/directive_walker.hpp>

#include <utility>

namespace cleat::inline CLEAT_ABI::detail {

class Splitting {
public:
    /// Adds one translation unit: its expanded text, and all the options that it was built with.
    CLEAT_SETUP void read(std::string_view source, std::string_view options) {
        Unit unit{scan_text(source), parse_flags(options)};
        if (source.empty() || unit.scan.fault)
            unknown_ = "its source is not known";
        if (!unknown_.empty())
            return;
        add_unquoted_options(unit);
        graph_.is_reliable = graph_.is_reliable && !unit.flags.is_cpp;
        const std::string_view code = unit.scan.code;
        std::size_t at = 0;
        for (const Directive& directive : unit.scan.directives) {
            const std::size_t end = directive.at + directive.size;
            take_code(unit, code.substr(at, (directive.kind == Directive::code ? end : directive.at) - at));
            at = end;
            take_directive(unit, directive);
        }
        take_code(unit, code.substr(at));
        flush(unit);
        graph_.end_unit();
        if ((unit.walker.traits & hides_includes) != 0)
            unknown_ = "the compiler may read text that cleat does not see";
    }

    /// Returns for each kernel why it must run in one launch, or an empty string if it may be split.
    CLEAT_SETUP std::vector<std::string> reasons(const std::vector<std::string>& kernels) {
        std::vector<std::string> all(kernels.size(), text({unknown_}));
        if (!unknown_.empty() || range_token_.empty())
            return all;
        graph_.find_causes();
        for (std::size_t index = 0; index < kernels.size(); ++index) {
            const CallGraph::Node* const kernel = graph_.function(kernels[index]);
            if (!graph_.is_reliable || !kernel)
                all[index] = text({"cleat cannot follow its calls, and the program holds ", range_token_});
            else if (!kernel->cause.empty())
                all[index] = text({"it can reach ", kernel->cause});
        }
        return all;
    }

private:
    struct Unit {
        Scan scan;
        Flags flags;
        DirectiveWalker walker{flags};
        std::list<std::string> unquoted_options{}; ///< The macros hold views into these.
        Tokens pending{};                          ///< The code since the macros last changed.
    };

    /// The texts that one use of a macro may expand to.
    struct Expansions {
        Tokens tokens{}; ///< An empty token stands before each expansion.
        std::size_t count = 0;
        bool want_arguments = false; ///< An expansion ends in a macro that may take the next brackets as its arguments.

        CLEAT_SETUP void add(const Tokens& expansion, const Macros& macros) {
            tokens.push_back({});
            tokens.insert(tokens.end(), expansion.begin(), expansion.end());
            ++count;
            if (const Definitions* const last = tokens.back().painted ? nullptr : macros.find(tokens.back().text))
                for (const std::string_view definition : last->texts)
                    want_arguments = want_arguments || has_parameters(definition);
        }
    };

    /// Drivers differ on whether the quotes of `-DN="..."` are part of the value, so the macro may have either value.
    CLEAT_SETUP void add_unquoted_options(Unit& unit) {
        for (const std::string& line : unit.flags.macros) {
            const std::string& unquoted_line = unit.unquoted_options.emplace_back(without_quotes(line));
            look_for_range_token(unquoted_line);
            if (unquoted_line == line)
                continue;
            unit.walker.macros.open();
            unit.walker.macros.branch(Truth::maybe);
            unit.walker.macros.apply(parts_of(unquoted_line));
            unit.walker.macros.close();
        }
    }

    /// Prefers a name to `##`, because a name makes the more useful message.
    CLEAT_SETUP void look_for_range_token(std::string_view code) {
        if (range_token_.empty() || range_token_ == "##")
            if (const std::string_view found = find_range_token(code); !found.empty())
                range_token_ = found;
    }

    CLEAT_SETUP void take_code(Unit& unit, std::string_view code) {
        if (unit.walker.macros.is_dead())
            return;
        look_for_range_token(code);
        for (const Token& token : tokens_of(code))
            unit.pending.push_back(token);
    }

    CLEAT_SETUP void take_directive(Unit& unit, const Directive& directive) {
        const Parts parts = unit.scan.parts(directive);
        if (directive.kind == Directive::macro && !unit.walker.macros.is_dead())
            look_for_range_token(parts.rest);
        if (unit.walker.may_change_macros(directive.kind))
            flush(unit);
        const PathChange change = unit.walker.follow(directive, parts);
        if (change.forks) {
            flush(unit);
            graph_.fork();
        }
        if (change.starts_path)
            graph_.start_path();
        if (change.joins)
            graph_.join();
    }

    /// Replaces the macros in the pending code, and feeds the result to the call graph.
    CLEAT_SETUP void flush(Unit& unit) {
        const Tokens tokens = std::exchange(unit.pending, {});
        graph_.is_reliable = graph_.is_reliable && !unit.walker.macros.is_unknown;
        for (std::size_t at = 0; at < tokens.size() && graph_.is_reliable;) {
            if (tokens[at].is_name() && unit.walker.macros.find(tokens[at].text))
                at = take_macro(unit.walker, tokens, at);
            else
                graph_.feed(tokens[at++]);
        }
    }

    /// Feeds each possible expansion of the macro at `first` to the call graph, as a path of its own. Returns the index
    /// after the macro and the argument lists that it used.
    CLEAT_SETUP std::size_t take_macro(DirectiveWalker& walker, const Tokens& tokens, std::size_t first) {
        Tokens use{tokens[first]};
        Expansions expansions;
        for (std::size_t at = first + 1;; expansions = {}) {
            Substituter::Choices choices;
            graph_.is_reliable = list_expansions(walker, use, choices, expansions);
            if (!graph_.is_reliable || !expansions.want_arguments || (at < tokens.size() && tokens[at] != "("))
                break;
            std::size_t open = 0;
            do {
                if (at == tokens.size()) { // a directive interrupts the arguments
                    graph_.is_reliable = false;
                    return at;
                }
                open = open + (tokens[at] == "(") - (tokens[at] == ")");
                use.push_back(tokens[at++]);
            } while (open != 0);
        }
        graph_.fork();
        for (const Token& token : expansions.tokens) {
            if (token.text.empty())
                graph_.start_path();
            else
                graph_.feed(token);
        }
        graph_.join();
        return first + use.size();
    }

    /// Expands `use` under every choice of definitions that extends `choices`. Returns false if an expansion fails, or
    /// if there are too many.
    CLEAT_SETUP static bool list_expansions(DirectiveWalker& walker, const Tokens& use, Substituter::Choices& choices,
                                            Expansions& expansions) {
        constexpr std::size_t most_expansions = 256, most_choices = 16;
        if (Tokens expansion; walker.substituter.run(use, expansion, choices)) {
            expansions.add(expansion, walker.macros);
            return expansions.count <= most_expansions;
        }
        const std::string_view name = walker.substituter.undecided;
        const Definitions* const found = walker.macros.find(name);
        bool listed = found && choices.size() < most_choices;
        for (std::size_t state = 0; listed && state < found->states(); ++state) {
            choices[name] = state;
            listed = list_expansions(walker, use, choices, expansions);
        }
        choices.erase(name);
        return listed;
    }

    CallGraph graph_;
    std::string_view unknown_; ///< Why no kernel can be judged; empty if they can.
    std::string range_token_;  ///< A token that may show the range, from any live part of the program.
};

} // namespace cleat::inline CLEAT_ABI::detail
