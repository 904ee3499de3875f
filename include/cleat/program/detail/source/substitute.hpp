/// \file
/// Replaces the macros in a short run of tokens, or reports that it cannot.
#pragma once

#include <cleat/program/detail/source/macros.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

class Substituter {
public:
    /// For each macro that may be in several states, the state to assume. A state is the index of a definition, or the
    /// number of definitions for a macro that is undefined.
    using Choices = NameTable;

    std::string_view undecided; ///< If `run` failed for lack of a choice, the macro that needs one; otherwise empty.

    explicit Substituter(const Macros& macros) : macros_{macros} {}

    /// Appends the replaced tokens to `out`, and returns whether it succeeded. The tokens are valid as long as this
    /// object. After two million steps in all, every call fails.
    CLEAT_SETUP bool run(const Tokens& tokens, Tokens& out, const Choices& choices = {}) {
        choices_ = &choices;
        undecided = {};
        active_.clear();
        return !macros_.is_unknown && expand(tokens, out, 0);
    }

private:
    struct Call {
        std::vector<std::string_view> parameters{};
        bool variadic = false;
        Tokens tokens{};                 ///< The tokens of all arguments, without the commas between the arguments.
        std::vector<std::size_t> ends{}; ///< For each argument, the index in `tokens` after its last token.

        /// Returns the index of the parameter of this name, or the number of parameters if there is none.
        [[nodiscard]] CLEAT_SETUP std::size_t index_of(const Token& name) const {
            return static_cast<std::size_t>(std::find(parameters.begin(), parameters.end(), name.text) -
                                            parameters.begin());
        }

        /// Returns the argument for a parameter. It is empty if the call has too few arguments.
        [[nodiscard]] CLEAT_SETUP Tokens argument(const Token& parameter) const {
            Tokens out;
            if (const std::size_t index = index_of(parameter); index < ends.size())
                for (std::size_t at = index == 0 ? 0 : ends[index - 1]; at < ends[index]; ++at)
                    out.push_back(tokens[at]);
            return out;
        }
    };

    /// Pops the empty tokens from the stack `input`, each of which ends a macro's expansion. Returns whether a token is
    /// left.
    CLEAT_SETUP bool skip_ends(Tokens& input) {
        for (; !input.empty() && input.back().text.empty(); input.pop_back())
            active_.pop_back();
        return !input.empty();
    }

    CLEAT_SETUP static void push(const Tokens& tokens, Tokens& input) {
        for (std::size_t index = tokens.size(); index-- > 0;)
            input.push_back(tokens[index]);
    }

    CLEAT_SETUP Token pop(Tokens& input) {
        Token token = input.back();
        input.pop_back();
        token.painted = token.painted || (token.is_name() && contains(active_, token.text));
        return token;
    }

    CLEAT_SETUP bool spend(std::size_t steps) { return (steps_ += steps) < 2'000'000; }

    CLEAT_SETUP bool expand(const Tokens& tokens, Tokens& out, std::size_t depth) {
        Tokens input;
        for (push(tokens, input); skip_ends(input);) {
            const Token name = pop(input);
            const Definitions* const found = name.is_name() && !name.painted ? macros_.find(name.text) : nullptr;
            const auto chosen = choices_->find(name.text);
            if (found && found->states() > 1 && chosen == choices_->end())
                undecided = name.text;
            if (!undecided.empty() || !spend(1) || depth + active_.size() > 200)
                return false;
            const std::size_t state = chosen != choices_->end() ? chosen->second : 0;
            if (!found || state >= found->texts.size() ||
                (has_parameters(found->texts[state]) && !(skip_ends(input) && input.back() == "("))) {
                out.push_back(name);
                continue;
            }
            std::string_view body = found->texts[state];
            Call call;
            Tokens result;
            if ((has_parameters(body) && !read_call(body, input, call)) ||
                !replace(tokens_of(body), call, result, depth))
                return false;
            if (!result.empty())
                result.front().spaced = name.spaced;
            active_.push_back(name.text);
            input.push_back({});
            push(result, input);
        }
        return true;
    }

    CLEAT_SETUP bool read_call(std::string_view& body, Tokens& input, Call& call) {
        bool named = false;
        for (Token token = take_token(body); token != ")" && !token.text.empty(); token = take_token(body)) {
            call.variadic = token == "...";
            const std::string_view parameter = call.variadic ? "__VA_ARGS__" : token.text;
            if (token.is_name() || (call.variadic && !named))
                call.parameters.push_back(parameter);
            named = token.is_name();
        }
        input.pop_back();
        for (std::size_t open = 0; skip_ends(input) && spend(1);) {
            const Token token = pop(input);
            if (token == ")" && open-- == 0) {
                call.ends.push_back(call.tokens.size());
                return true;
            }
            open += token == "(" ? 1U : 0U;
            if (token == "," && open == 0 && !(call.variadic && call.ends.size() + 1 == call.parameters.size()))
                call.ends.push_back(call.tokens.size());
            else
                call.tokens.push_back(token);
        }
        return false;
    }

    CLEAT_SETUP bool replace(const Tokens& body, const Call& call, Tokens& out, std::size_t depth) {
        const auto is_parameter = [&](std::size_t at) {
            return at < body.size() && call.index_of(body[at]) < call.parameters.size();
        };
        bool has_left = false; // whether the left operand of a ## here would be non-empty
        for (std::size_t at = 0; at < body.size(); ++at) {
            const bool pastes = body[at] == "##" && at + 1 < body.size();
            at += pastes ? 1 : 0;
            const bool spaced = body[at].spaced && !pastes;
            Tokens piece;
            // Only an include looks into the string that # makes, and an include has no escapes for inner quotes.
            if (body[at] == "#" && is_parameter(at + 1))
                piece = tokens_of(keep(text({"\"", without_quotes(spelling_of(call.argument(body[++at]))), "\""})));
            else if (!is_parameter(at))
                piece.push_back(body[at]);
            else if (pastes || (at + 1 < body.size() && body[at + 1] == "##"))
                piece = call.argument(body[at]);
            else if (!expand(call.argument(body[at]), piece, depth + 1))
                return false;
            if (body[at] == "__VA_OPT__" || !spend(piece.size() + 1))
                return false;
            if (!piece.empty())
                piece.front().spaced = spaced;
            const bool joins = pastes && has_left && !piece.empty();
            if (joins) {
                const Tokens pasted = tokens_of(keep(text({out.back().text, piece.front().text})));
                out.back() = {pasted.front().text, out.back().spaced};
                out.insert(out.end(), pasted.begin() + 1, pasted.end());
            }
            has_left = !piece.empty() || (pastes && has_left);
            out.insert(out.end(), piece.cbegin() + (joins ? 1 : 0), piece.cend());
        }
        return true;
    }

    CLEAT_SETUP std::string_view keep(std::string made) {
        spend(made.size() / 8);
        return made_.emplace_back(std::move(made));
    }

    const Macros& macros_;
    const Choices* choices_ = nullptr;
    std::vector<std::string_view> active_;
    std::list<std::string> made_;
    std::size_t steps_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
