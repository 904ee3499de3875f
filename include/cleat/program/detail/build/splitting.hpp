/// \file
/// Decides for each kernel whether it could tell that `each` ran it in pieces.
///
/// If the text cannot be cut into functions, any telling name in it counts for every kernel.
#pragma once

#include <cleat/program/detail/build/call_graph.hpp>
#include <cleat/program/detail/source/condition.hpp>
#include <cleat/program/detail/source/flags.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class Splitting {
public:
    /// Adds one translation unit: its expanded text, and all the options that it was built with.
    CLEAT_SETUP void read(std::string_view source, std::string_view options) {
        Unit& unit = units_.emplace_back();
        unit.scan = scan_text(source);
        unit.flags = parse_flags(options);
        if (source.empty() || unit.scan.fault)
            unknown_ = "its source is not known";
        if (!unknown_.empty())
            return;
        define_options(unit);
        graph_.sound = graph_.sound && !unit.flags.is_cpp;
        const std::string_view code = unit.scan.code;
        std::size_t at = 0;
        for (const Directive& directive : unit.scan.directives) {
            const std::size_t end = directive.at + directive.size;
            take_code(unit, code.substr(at, (directive.kind == Directive::code ? end : directive.at) - at));
            at = end;
            follow(unit, directive);
        }
        take_code(unit, code.substr(at));
        flush(unit);
        graph_.end_unit();
        if ((unit.flags.traits & hides_includes) != 0)
            unknown_ = hidden_text;
    }

    /// For each kernel, why it must run in one launch; empty where it may be split.
    CLEAT_SETUP std::vector<std::string> reasons(const std::vector<std::string>& kernels) {
        std::vector<std::string> all(kernels.size(), text({unknown_}));
        if (!unknown_.empty() || telling_.empty())
            return all;
        const auto causes = graph_.causes();
        for (std::size_t index = 0; index < kernels.size(); ++index) {
            const auto found = causes.find(kernels[index]);
            if (!graph_.sound || found == causes.end())
                all[index] = text({"cleat cannot follow its calls, and the program holds ", telling_});
            else if (!found->second.empty())
                all[index] = text({"it can reach ", found->second});
        }
        return all;
    }

private:
    static constexpr std::string_view hidden_text = "the compiler may read text that cleat does not see";

    struct Unit {
        Scan scan;
        Flags flags;
        Macros macros;
        Substituter substituter{macros};
        Tokens pending; ///< The code since the macros last changed.
    };

    /// Drivers differ on whether the quotes of `-DN="..."` are a part of the value.
    CLEAT_SETUP void define_options(Unit& unit) {
        unit.flags.define_in(unit.macros);
        for (std::string_view rest : unit.flags.macros) {
            take_word(rest);
            const std::string_view name = take_token(rest).text;
            std::string& bare = kept_.emplace_back(rest);
            const bool quoted = std::erase(bare, '"') != 0;
            look_at(tokens_of(bare));
            if (const Meaning* const meaning = unit.macros.find(name); meaning && quoted)
                unit.macros.set(name, {{meaning->definitions.front(), {bare, 2}}, false});
        }
    }

    CLEAT_SETUP void look_at(const Tokens& tokens) {
        for (const Token& token : tokens)
            if (token == "##" ? telling_.empty()
                              : token.is_name() && (shows_range(token.text) || is_intrinsic(token.text)))
                telling_ = token.text;
    }

    CLEAT_SETUP void take_code(Unit& unit, std::string_view code) {
        if (unit.macros.is_dead())
            return;
        const Tokens tokens = tokens_of(code);
        look_at(tokens);
        unit.pending.insert(unit.pending.end(), tokens.begin(), tokens.end());
    }

    CLEAT_SETUP void follow(Unit& unit, const Directive& directive) {
        Macros& macros = unit.macros;
        const Parts parts = unit.scan.parts(directive);
        if (directive.kind == Directive::open)
            macros.open();
        if (directive.kind == Directive::open || directive.kind == Directive::branch) {
            const bool was_forked = macros.is_forked();
            if (was_forked)
                flush(unit);
            if (macros.branch([&] { return Condition::of(parts.word, parts.rest, macros, unit.substituter); }) !=
                Truth::maybe)
                return;
            if (!was_forked) {
                flush(unit);
                graph_.fork();
            }
            graph_.way();
        } else if (directive.kind == Directive::close) {
            if (macros.is_forked()) {
                flush(unit);
                if (!macros.is_taken())
                    graph_.way();
                graph_.join();
            }
            macros.close();
        } else if (!macros.is_dead()) {
            if (directive.kind <= Directive::computed || (directive.traits & hides_includes) != 0)
                unknown_ = hidden_text;
            if (directive.kind == Directive::macro) {
                flush(unit);
                look_at(tokens_of(parts.rest));
                macros.apply(parts.word, parts.rest);
            }
            macros.blind = macros.blind || (directive.traits & hides_macros) != 0;
        }
    }

    CLEAT_SETUP void flush(Unit& unit) {
        const Tokens tokens = std::exchange(unit.pending, {});
        graph_.sound = graph_.sound && !unit.macros.blind;
        for (std::size_t at = 0; at < tokens.size() && graph_.sound;) {
            if (tokens[at].is_name() && unit.macros.find(tokens[at].text))
                at = take_macro(unit, tokens, at);
            else
                graph_.feed(tokens[at++]);
        }
    }

    /// Takes the macro at `first`, with as many lists of arguments as it uses, and returns where those end.
    CLEAT_SETUP std::size_t take_macro(Unit& unit, const Tokens& tokens, std::size_t first) {
        Tokens use{tokens[first]};
        std::vector<Tokens> ways;
        const auto wants_arguments = [&](const Tokens& way) {
            const Meaning* const last = way.empty() || way.back().painted ? nullptr : unit.macros.find(way.back().text);
            return last && std::any_of(last->definitions.begin(), last->definitions.end(),
                                       [](const Definition& one) { return one.has_parameters(); });
        };
        for (std::size_t at = first + 1;; ways.clear()) {
            graph_.sound = list_ways(unit, use, {}, ways);
            if (!graph_.sound || std::none_of(ways.begin(), ways.end(), wants_arguments) ||
                (at < tokens.size() && tokens[at] != "("))
                break;
            std::size_t open = 0;
            do {
                if (at == tokens.size()) { // a directive stands in the way
                    graph_.sound = false;
                    return at;
                }
                open = open + (tokens[at] == "(") - (tokens[at] == ")");
                use.push_back(tokens[at++]);
            } while (open != 0);
        }
        graph_.fork();
        for (const Tokens& way : ways) {
            graph_.way();
            for (const Token& token : way)
                graph_.feed(token);
        }
        graph_.join();
        return first + use.size();
    }

    CLEAT_SETUP static bool list_ways(Unit& unit, const Tokens& use, Substituter::Choices choices,
                                      std::vector<Tokens>& ways) {
        constexpr std::size_t most = 256;
        if (std::optional<Tokens> way = unit.substituter.run(use, choices)) {
            ways.push_back(std::move(*way));
            return ways.size() <= most;
        }
        const std::string_view name = unit.substituter.undecided;
        const Meaning* const meaning = unit.macros.find(name);
        bool listed = meaning && choices.size() < 16;
        for (std::size_t way = 0; listed && way < meaning->ways(); ++way) {
            choices[name] = way;
            listed = list_ways(unit, use, choices, ways);
        }
        return listed;
    }

    std::list<Unit> units_;
    std::list<std::string> kept_;
    CallGraph graph_;
    std::string_view unknown_; ///< Why nothing can be said.
    std::string_view telling_; ///< A token, anywhere, that may show the range.
};

} // namespace cleat::inline CLEAT_ABI::detail
