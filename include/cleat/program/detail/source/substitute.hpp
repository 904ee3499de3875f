/// \file
/// Replaces the macros in a few tokens, or says that it cannot.
#pragma once

#include <cleat/core/detail/contains.hpp>
#include <cleat/program/detail/source/macros.hpp>

#include <list>
#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

class Substituter {
public:
    /// Which way each name of several meanings is taken: the index of a definition, or past those for none.
    using Choices = NameTable;

    std::string_view undecided; ///< After a failure: the name that needs a choice, if that was the cause.

    explicit Substituter(const Macros& macros) : macros_{macros} {}

    /// The tokens last as long as this object. It fails for good once it has done two million steps.
    CLEAT_SETUP std::optional<Tokens> run(const Tokens& tokens, const Choices& choices = {}) {
        choices_ = &choices;
        undecided = {};
        active_.clear();
        Tokens out;
        return !macros_.blind && expand(tokens, out, 0) ? std::optional{std::move(out)} : std::nullopt;
    }

private:
    struct Call {
        std::vector<std::string_view> parameters{};
        bool variadic = false;
        std::vector<Tokens> arguments{};
    };

    /// `input` is a stack, in which an empty token ends a macro's expansion.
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
            const Meaning* const meaning = name.is_name() && !name.painted ? macros_.find(name.text) : nullptr;
            const auto chosen = choices_->find(name.text);
            if (meaning && meaning->ways() > 1 && chosen == choices_->end())
                undecided = name.text;
            if (!undecided.empty() || !spend(1) || depth + active_.size() > 200)
                return false;
            const std::size_t way = chosen != choices_->end() ? chosen->second : 0;
            const Definition* const macro =
                meaning && way < meaning->definitions.size() ? &meaning->definitions[way] : nullptr;
            if (!macro || (macro->has_parameters() && !(skip_ends(input) && input.back() == "("))) {
                out.push_back(name);
                continue;
            }
            std::string_view body = macro->text;
            Call call;
            Tokens result;
            if ((macro->has_parameters() && !read_call(body, input, call)) ||
                !replace(tokens_of(body), call, result, depth))
                return false;
            if (!result.empty())
                result.front().spaced = name.spaced;
            active_.push_back(name.text);
            const Token end;
            input.push_back(end);
            push(result, input);
        }
        return true;
    }

    CLEAT_SETUP bool read_call(std::string_view& body, Tokens& input, Call& call) {
        bool named = false;
        for (Token token = take_token(body); token != ")" && !token.text.empty(); token = take_token(body)) {
            call.variadic = token == "...";
            if (token.is_name() || (call.variadic && !named))
                call.parameters.push_back(call.variadic ? "__VA_ARGS__" : token.text);
            named = token.is_name();
        }
        input.pop_back();
        call.arguments.emplace_back();
        for (std::size_t open = 0; skip_ends(input) && spend(1);) {
            const Token token = pop(input);
            if (token == ")" && open-- == 0) {
                while (call.arguments.size() < call.parameters.size())
                    call.arguments.emplace_back();
                return true;
            }
            open += token == "(" ? 1U : 0U;
            if (token == "," && open == 0 && !(call.variadic && call.arguments.size() == call.parameters.size()))
                call.arguments.emplace_back();
            else
                call.arguments.back().push_back(token);
        }
        return false;
    }

    CLEAT_SETUP bool replace(const Tokens& body, const Call& call, Tokens& out, std::size_t depth) {
        const auto argument = [&](std::size_t at) -> const Tokens* {
            for (std::size_t index = 0; at < body.size() && index < call.parameters.size(); ++index)
                if (body[at] == call.parameters[index])
                    return &call.arguments[index];
            return nullptr;
        };
        bool has_left = false; // what a ## would paste to is not empty
        for (std::size_t at = 0; at < body.size(); ++at) {
            const bool pastes = body[at] == "##" && at + 1 < body.size();
            at += pastes ? 1 : 0;
            const bool spaced = body[at].spaced && !pastes;
            Tokens piece;
            if (body[at] == "#" && argument(at + 1))
                piece = tokens_of(keep(as_string(spelling_of(*argument(++at)))));
            else if (!argument(at))
                piece.push_back(body[at]);
            else if (pastes || (at + 1 < body.size() && body[at + 1] == "##"))
                piece = *argument(at);
            else if (!expand(*argument(at), piece, depth + 1))
                return false;
            if (body[at] == "__VA_OPT__" || !spend(piece.size() + 1))
                return false;
            if (!piece.empty())
                piece.front().spaced = spaced;
            const bool joins = pastes && has_left && !piece.empty();
            if (joins) {
                const Token left = out.back();
                out.pop_back();
                Tokens pasted = tokens_of(keep(text({left.text, piece.front().text})));
                pasted.front().spaced = left.spaced;
                for (const Token& token : pasted)
                    out.push_back(token);
            }
            has_left = !piece.empty() || (pastes && has_left);
            for (std::size_t index = joins ? 1 : 0; index < piece.size(); ++index)
                out.push_back(piece[index]);
        }
        return true;
    }

    /// As an include reads it. Nothing else looks into a string.
    CLEAT_SETUP static std::string as_string(std::string spelling) {
        std::erase(spelling, '"');
        return text({"\"", spelling, "\""});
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
