/// \file
/// Decides the conditions whose value is the same on every driver.
#pragma once

#include <cleat/program/detail/source/substitute.hpp>

#include <charconv>

namespace cleat::inline CLEAT_ABI::detail {

/// Evaluates a condition. It computes only with numbers from 0 to 2^31, for which the integer type makes no difference.
/// Any other value is unknown.
class Condition {
public:
    /// Returns the truth of the condition of an `#if`, `#ifdef`, `#elif`, `#else` or similar directive.
    CLEAT_SETUP static Truth of(Parts directive, const Macros& macros, Substituter& substituter) {
        auto& [word, rest] = directive;
        if (word == "else")
            return Truth::yes;
        if (word.ends_with("def")) { // not every compiler has #elifdef and #elifndef
            const Truth defined = word.starts_with("elif") ? Truth::maybe : macros.is_defined(take_token(rest).text);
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
        Tokens replaced;
        if (!macros.is_unknown && !substituter.run(tokens, replaced))
            return Truth::maybe;
        Condition condition{macros.is_unknown ? tokens : replaced, macros};
        const Value value = condition.binary(0);
        if (value == unknown || !condition.is_well_formed_ || condition.at_ != condition.tokens_.size())
            return Truth::maybe;
        return value != 0 ? Truth::yes : Truth::no;
    }

private:
    using Value = std::int64_t;
    static constexpr Value unknown = -1;

    Condition(const Tokens& tokens, const Macros& macros) : tokens_{tokens}, macros_{macros} {}

    [[nodiscard]] std::string_view peek() const { return at_ < tokens_.size() ? tokens_[at_].text : ""; }

    struct Operation {
        std::string_view spelling;
        int precedence;
        Value result;
    };

    /// Looks up a binary operator and applies it to two known values. Any other token has the precedence 0.
    CLEAT_SETUP static Operation apply(std::string_view spelling, Value a = 1, Value b = 1) {
        const Value quotient = b != 0 ? a / b : unknown, remainder = b != 0 ? a % b : unknown;
        const Value left = b < 32 ? a << b : unknown, right = b < 32 ? a >> b : unknown;
        const Operation rows[] = {{"||", 1, a || b},   {"&&", 2, a && b},   {"|", 3, a | b},   {"^", 4, a ^ b},
                                  {"&", 5, a & b},     {"==", 6, a == b},   {"!=", 6, a != b}, {"<", 7, a < b},
                                  {">", 7, a > b},     {"<=", 7, a <= b},   {">=", 7, a >= b}, {"<<", 8, left},
                                  {">>", 8, right},    {"+", 9, a + b},     {"-", 9, a - b},   {"*", 10, a * b},
                                  {"/", 10, quotient}, {"%", 10, remainder}};
        for (const Operation& row : rows)
            if (row.spelling == spelling)
                return row;
        return {spelling, 0, unknown};
    }

    CLEAT_SETUP Value binary(int above) {
        Value left = unary();
        while (is_well_formed_ && apply(peek()).precedence > above) {
            const std::string_view operation = tokens_[at_++].text;
            const Value right = binary(apply(operation).precedence);
            if (left != unknown && right != unknown)
                left = apply(operation, left, right).result;
            else if (operation == "&&" && (left == 0 || right == 0))
                left = 0;
            else
                left = operation == "||" && (left > 0 || right > 0) ? 1 : unknown;
            if (left < 0 || left > INT32_MAX)
                left = unknown;
        }
        return left;
    }

    CLEAT_SETUP Value unary() {
        is_well_formed_ = is_well_formed_ && at_ < tokens_.size() && at_ < 2000; // the limit bounds the recursion
        if (!is_well_formed_)
            return unknown;
        const Token& token = tokens_[at_++];
        if (token == "(") {
            const Value inner = binary(0);
            is_well_formed_ = is_well_formed_ && peek() == ")";
            ++at_;
            return inner;
        }
        if (has_word("! - + ~", token.text)) {
            const Value operand = unary();
            return token == "!" && operand != unknown ? Value{operand == 0} : unknown;
        }
        if (token.is_name())
            return macros_.is_defined(token.text) == Truth::no ? 0 : unknown;
        const bool hex = token.text.starts_with("0x") || token.text.starts_with("0X");
        const std::string_view digits =
            token.text.substr(hex ? 2 : 0, token.text.find_last_not_of("uUlL") + 1 - (hex ? 2 : 0));
        std::int32_t number = 0;
        const char* const end = digits.data() + digits.size();
        const auto read = std::from_chars(digits.data(), end, number, hex ? 16 : digits.starts_with('0') ? 8 : 10);
        return read.ec == std::errc{} && read.ptr == end ? number : unknown;
    }

    const Tokens& tokens_;
    const Macros& macros_;
    std::size_t at_ = 0;
    bool is_well_formed_ = true;
};

} // namespace cleat::inline CLEAT_ABI::detail
