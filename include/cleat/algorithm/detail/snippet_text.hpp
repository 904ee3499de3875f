/// \file
/// Reads a user's snippet, and turns it into the body of a function.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/program/detail/source/excerpt.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns whether any version of OpenCL C reserves the name.
CLEAT_SETUP inline bool is_reserved(std::string_view name) {
    constexpr std::string_view words =
        "auto break case const continue default do else enum extern for goto if inline register restrict return signed "
        "sizeof static struct switch typedef union unsigned void volatile while defined asm typeof bool true false "
        "global local constant private generic kernel read_only write_only read_write uniform pipe vec_step size_t "
        "ptrdiff_t intptr_t uintptr_t sampler_t event_t clk_event_t queue_t reserve_id_t ndrange_t";
    return has_word(words, name) || parse_type(name).size != 0 ||
           (name.starts_with("image") && name.ends_with("_t") && Token::is_digit(name[5])) ||
           (name.size() > 1 && name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')));
}

/// Returns the snippet's tokens with `0` for each number, so that snippets which differ only in numbers are equal.
CLEAT_SETUP inline std::string without_numbers(std::string_view snippet) {
    std::string out;
    for (const Token& token : tokens_of(snippet)) {
        const bool is_number = Token::is_digit(token.text[0]) || (token.text[0] == '.' && token.text.size() > 1);
        append(out, {is_number ? "0" : token == "-" ? "" : token.text, token == "-" ? "" : " "});
    }
    return out;
}

/// A macro that returns a number of any type as a bin. The number is rounded down, and a number out of range becomes a
/// bin that no histogram has.
inline constexpr std::string_view return_bin_source = R"(
#define _Cleat_return_bin(value) do {                                                   \
        const __typeof__(value) _Cleat_bin = value;                                     \
        return _Cleat_bin >= 0 && _Cleat_bin < 0x80000000U ? (uint)_Cleat_bin : ~0U;    \
    } while (0)
)";

/// A snippet without its comments, and without the semicolons that follow an expression.
struct BareSnippet {
    std::string code{};
    bool is_body = false;
};

/// Strips a snippet. Throws a `BuildError` for statements that are not in braces.
CLEAT_SETUP inline BareSnippet bare_snippet(std::string_view label, const std::string& lines) {
    BareSnippet bare;
    std::string first;
    std::size_t open = 0;
    bool ended = false;
    LineReader reader{lines};
    // Each logical line is followed by as many line ends as it had, so that the compiler counts the same lines.
    for (std::size_t number = reader.number; reader.next();
         bare.code.append((std::max)(reader.number - number, std::size_t{1}), '\n'), number = reader.number) {
        std::string_view rest = reader.line;
        if (!parts_of(rest).word.empty()) { // each branch of a directive may have its own expression
            ended = false;
            bare.code += reader.line;
            continue;
        }
        std::size_t kept = ended ? 0 : rest.size();
        for (Token token = take_token(rest); !token.text.empty(); token = take_token(rest)) {
            if (first.empty())
                first = token.text;
            open = open + has_word("( {", token.text) - has_word(") }", token.text);
            if (ended && token != ";" && first != "{") {
                const std::size_t line = reader.number - (lines[reader.at - 1] == '\n' ? 1U : 0U);
                throw BuildError{
                    CL_BUILD_PROGRAM_FAILURE, "cannot build the program",
                    text({label, ":", line, ": error: this is more than one expression; ",
                          "write statements as a body in braces, with a return\n",
                          excerpt(reader.line, line, reader.line.size() - rest.size() - token.text.size())})};
            }
            if (token == ";" && open == 0 && first != "{" && !std::exchange(ended, true))
                kept = reader.line.size() - rest.size() - 1;
        }
        bare.code += reader.line.substr(0, kept);
    }
    bare.is_body = first == "{";
    return bare;
}

/// Rewrites each `return E;` in `body` as `opening((E));`. The body must have no comments.
CLEAT_SETUP inline std::string with_returns(std::string_view body, std::string_view opening) {
    std::string out;
    bool in_return = false;
    int depth = 0;
    for (std::string_view rest = body; !rest.empty(); body = rest) {
        const Token token = take_token(rest);
        // A directive stays as it is, unless it holds a whole statement.
        if (const std::string_view line = rest.substr(0, rest.find('\n')); token == "#" && line.find(';') == line.npos)
            rest.remove_prefix(line.size());
        const std::string_view taken = body.substr(0, body.size() - rest.size());
        depth += in_return ? (token == "(") - (token == ")") : 0;
        if (token == "return" || (token == ";" && in_return && depth == 0)) {
            in_return = token == "return";
            append(out, {taken.substr(0, taken.size() - token.text.size()), in_return ? opening : "",
                         in_return ? "((" : "));"});
        } else {
            out += taken;
        }
    }
    return out;
}

/// Returns `code` between `before` and `after`, as the text between the braces of a snippet's function.
///
/// A `#line` directive makes the compiler's messages count the snippet's own lines. The blank line after the snippet
/// ends any comment or continued line in the snippet.
CLEAT_SETUP inline std::string placed(std::string_view label, std::string_view before, std::string_view code,
                                      std::string_view after) {
    return text({before, "\n#line 1 \"", label, "\"\n", code, "\n\n", after, ";"});
}

/// Returns the body of a function that returns the snippet's value E by the statement `opening((E))`, or as it is if
/// `opening` is empty.
CLEAT_SETUP inline std::string function_body(std::string_view label, std::string_view snippet,
                                             std::string_view opening) {
    const std::string lines = plain_text(snippet, label);
    const BareSnippet bare = bare_snippet(label, lines);
    if (opening.empty())
        return placed(label, bare.is_body ? "" : "return", lines, "");
    if (bare.is_body)
        return placed(label, "", with_returns(bare.code, opening), "");
    return placed(label, text({opening, "(("}), bare.code, "))");
}

} // namespace cleat::inline CLEAT_ABI::detail
