/// \file
/// Decides the conditions that are sure, whatever the driver.
#pragma once

#include <cleat/program/detail/source/substitute.hpp>

#include <charconv>

namespace cleat::inline CLEAT_ABI::detail {

/// Computes with numbers from 0 to 2^31, whose type cannot matter. All else is unknown.
class Condition {
public:
    /// Takes the word of a conditional directive, and what follows it.
    CLEAT_SETUP static Truth of(std::string_view word, std::string_view rest, const Macros& macros,
                                Substituter& substituter) {
        if (word == "else")
            return Truth::yes;
        if (word.ends_with("def")) {
            const Truth defined = macros.is_defined(take_token(rest).text);
            if (word.starts_with("elif")) // not every compiler has these
                return Truth::maybe;
            return word == "ifdef" || defined == Truth::maybe ? defined : defined == Truth::no ? Truth::yes : Truth::no;
        }
        Tokens tokens;
        for (Token token = take_token(rest); !token.text.empty(); token = take_token(rest)) {
            if (token == "defined") {
                const bool bracketed = take(rest, '(');
                const Truth defined = macros.is_defined(take_token(rest).text);
                if (bracketed && !take(rest, ')'))
                    return Truth::maybe;
                token.text = defined == Truth::yes ? "1" : defined == Truth::no ? "0" : "_unknown";
            }
            tokens.push_back(token);
        }
        const std::optional<Tokens> plain = macros.blind ? tokens : substituter.run(tokens);
        if (!plain)
            return Truth::maybe;
        Condition condition{*plain, macros};
        const Value value = condition.binary(0);
        if (!value || !condition.sound_ || condition.at_ != plain->size())
            return Truth::maybe;
        return *value != 0 ? Truth::yes : Truth::no;
    }

private:
    using Value = std::optional<std::int64_t>;

    Condition(const Tokens& tokens, const Macros& macros) : tokens_{tokens}, macros_{macros} {}

    [[nodiscard]] std::string_view peek() const { return at_ < tokens_.size() ? tokens_[at_].text : ""; }

    CLEAT_SETUP static int precedence(std::string_view operation) {
        int rank = 1;
        for (const char* level : {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"}) {
            if (has_word(level, operation))
                return rank;
            ++rank;
        }
        return 0;
    }

    CLEAT_SETUP Value binary(int above) {
        Value left = unary();
        while (sound_ && precedence(peek()) > above) {
            const std::string_view operation = tokens_[at_++].text;
            left = apply(operation, left, binary(precedence(operation)));
            if (left && (*left < 0 || *left > INT32_MAX))
                left.reset();
        }
        return left;
    }

    CLEAT_SETUP static Value apply(std::string_view operation, Value left, Value right) {
        if (operation == "&&" && (left == 0 || right == 0))
            return 0;
        if (operation == "||" && (left > 0 || right > 0))
            return 1;
        if (!left || !right)
            return {};
        const std::int64_t a = *left;
        const std::int64_t b = *right;
        const Value none;
        const std::pair<std::string_view, Value> results[] = {{"||", 0},
                                                              {"&&", 1},
                                                              {"|", a | b},
                                                              {"^", a ^ b},
                                                              {"&", a & b},
                                                              {"==", a == b},
                                                              {"!=", a != b},
                                                              {"<", a < b},
                                                              {">", a > b},
                                                              {"<=", a <= b},
                                                              {">=", a >= b},
                                                              {"+", a + b},
                                                              {"-", a - b},
                                                              {"*", a * b},
                                                              {"/", b != 0 ? a / b : none},
                                                              {"%", b != 0 ? a % b : none},
                                                              {"<<", b < 32 ? a << b : none},
                                                              {">>", b < 32 ? a >> b : none}};
        return std::find_if(std::begin(results), std::end(results),
                            [&](const auto& row) { return row.first == operation; })
            ->second;
    }

    CLEAT_SETUP Value unary() {
        sound_ = sound_ && at_ < tokens_.size() && at_ < 2000; // which also bounds the recursion
        if (!sound_)
            return {};
        const Token& token = tokens_[at_++];
        if (token == "(") {
            const Value inner = binary(0);
            sound_ = sound_ && peek() == ")";
            ++at_;
            return inner;
        }
        if (has_word("! - + ~", token.text)) {
            const Value operand = unary();
            return token == "!" && operand ? Value{*operand == 0} : Value{};
        }
        if (token.is_name())
            return macros_.is_defined(token.text) == Truth::no ? Value{0} : Value{};
        const bool hex = token.text.starts_with("0x") || token.text.starts_with("0X");
        const std::string_view digits =
            token.text.substr(hex ? 2 : 0, token.text.find_last_not_of("uUlL") + 1 - (hex ? 2 : 0));
        std::int32_t number = 0;
        const char* const end = digits.data() + digits.size();
        const auto read = std::from_chars(digits.data(), end, number, hex ? 16 : digits.starts_with('0') ? 8 : 10);
        return read.ec == std::errc{} && read.ptr == end ? Value{number} : Value{};
    }

    const Tokens& tokens_;
    const Macros& macros_;
    std::size_t at_ = 0;
    bool sound_ = true;
};

} // namespace cleat::inline CLEAT_ABI::detail
