/// \file
/// Finds a comparison that was given in the place of an operation. Both are text over `a` and `b`, so both compile.
#pragma once

#include <cleat/algorithm/detail/formula.hpp>
#include <cleat/algorithm/detail/snippet_text.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the index of the first token that is one of `words` and is outside all brackets, or the number of tokens.
CLEAT_SETUP inline std::size_t find_outermost(std::span<const Token> tokens, std::string_view words) {
    std::size_t at = 0;
    for (int depth = 0; at < tokens.size(); ++at) {
        depth -= has_word(") ] }", tokens[at].text);
        const bool is_arrow = at != 0 && tokens[at - 1] == "-" && tokens[at] == ">";
        if (depth == 0 && !is_arrow && has_word(words, tokens[at].text))
            break;
        depth += has_word("( [ {", tokens[at].text);
    }
    return at;
}

/// Returns whether an expression, or a body that only returns one, compares something of `a` with something of `b`.
/// Of several conditions, the first decides. `!=` does not count, because on flags it is an operation: exclusive or.
CLEAT_SETUP inline bool compares_a_with_b(std::span<const Token> tokens) {
    while (!tokens.empty() && has_word("{ return all", tokens.front().text))
        tokens = tokens.subspan(1);
    tokens = tokens.first(find_outermost(tokens, ";"));
    if (tokens.empty() || find_outermost(tokens, "? =") != tokens.size())
        return false;
    tokens = tokens.first(find_outermost(tokens, "&& ||"));
    if (!tokens.empty() && tokens.front() == "(" && find_outermost(tokens, ")") == tokens.size() - 1)
        return compares_a_with_b(tokens.subspan(1, tokens.size() - 2));
    const std::size_t at = find_outermost(tokens, "== < > <= >=");
    const auto names = [](std::span<const Token> side, std::string_view name) {
        for (std::size_t k = 0; k < side.size(); ++k)
            if (side[k] == name && (k == 0 || side[k - 1] != "."))
                return true;
        return false;
    };
    const auto left = tokens.first(at), right = tokens.subspan(at);
    // A difference is compared with a tolerance. `a + b > 0` is an operation on flags.
    const bool has_difference = !right.empty() && names(left, "-") && names(left, "a") && names(left, "b");
    return has_difference || (names(left, "a") && names(right, "b")) || (names(left, "b") && names(right, "a"));
}

/// Returns whether an expression is the sum, the product, the least or the greatest of `a` and `b`, and no more.
CLEAT_SETUP inline bool combines_a_with_b(std::span<const Token> tokens) {
    std::string others;
    for (const Token& token : tokens)
        if (!has_word("a b ( ) , { } ; return", token.text))
            append(others, {token.text});
    return !others.empty() && has_word("+ * min max fmin fmax", others);
}

/// Throws if the call's operation is a comparison, unless its comparison is one too or its values are `bool`. Also
/// throws if its comparison is plainly an operation.
CLEAT_SETUP inline void check_operation(const Formula& formula) {
    const Function *operation = nullptr, *comparison = nullptr;
    for (const Function& function : formula.functions) {
        if (function.purpose == Purpose::operation)
            operation = &function;
        if (function.purpose == Purpose::comparison)
            comparison = &function;
    }
    const auto compares = [](const Function& function, std::string_view label) {
        return compares_a_with_b(tokens_of(bare_snippet(label, plain_text(function.snippet.code, label)).code));
    };
    if (operation && comparison && !operation->builtin && combines_a_with_b(tokens_of(comparison->snippet.code)) &&
        !compares(*operation, "operation"))
        fail(CL_INVALID_VALUE, {formula.algorithm, ": the comparison \"", comparison->snippet.code,
                                "\" is an operation; swap the two, as the operation comes first"});
    if (!operation || !compares(*operation, "operation"))
        return;
    if (comparison && !compares(*comparison, "comparison"))
        fail(CL_INVALID_VALUE, {formula.algorithm, ": the operation \"", operation->snippet.code,
                                "\" is a comparison, and the comparison \"", comparison->snippet.code,
                                "\" is not; swap them, as the operation comes first"});
    if (!comparison && !operation->result.is_bool)
        fail(CL_INVALID_VALUE, {formula.algorithm, ": the operation \"", operation->snippet.code,
                                "\" is a comparison; an operation combines two values, as cleat::plus does, and a "
                                "comparison of keys comes after it"});
}

} // namespace cleat::inline CLEAT_ABI::detail
