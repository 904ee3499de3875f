/// \file
/// Reads a user's snippet, and turns it into the body of a function.
#pragma once

#include <cleat/core/type_info.hpp>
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

/// Returns OpenCL C that defines `_Cleat_result`, which converts a scalar, or any vector with as many lanes, to the
/// type `result`. OpenCL C has no implicit conversion between vector types.
CLEAT_SETUP inline std::string conversions_to(const TypeInfo& result, bool has_int64) {
    const std::string to = type_name(result);
    std::string out = "#if defined(__has_attribute)\n#if __has_attribute(overloadable)\n#define _Cleat_converts\n";
    for (const ScalarRow& row : scalar_rows) {
        if (row.size == 0 || row.name == "half" || (!has_int64 && row.name.ends_with("long")))
            continue;
        const std::string head = text({"__attribute__((overloadable)) ", to, " _Cleat_result(", row.name});
        append(out, {row.name == "double" ? "#ifdef cl_khr_fp64\n" : "", head, " v) { return (", to, ")((",
                     row_of(result.scalar).name, ")v); }\n", head, result.lanes, " v) { return convert_", to,
                     "(v); }\n", row.name == "double" ? "#endif\n" : ""});
    }
    return out + "#endif\n#endif\n#ifndef _Cleat_converts\n#define _Cleat_result\n#endif\n";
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
    bool is_changed = false; ///< Whether more than comments may have been removed.
};

/// Strips a snippet. Throws a `BuildError` for statements that are not in braces.
CLEAT_SETUP inline BareSnippet bare_snippet(std::string_view label, const std::string& lines) {
    BareSnippet bare;
    std::string first;
    std::size_t open = 0;
    bool ended = false;
    for (LineReader reader{lines}; reader.next(); bare.code += '\n') {
        std::string_view rest = reader.line;
        if (!parts_of(rest).word.empty()) { // each branch of a directive may have its own expression
            bare.is_changed = true;
            ended = false;
            bare.code += reader.line;
            continue;
        }
        std::size_t kept = ended ? 0 : rest.size();
        for (Token token = take_token(rest); !token.text.empty(); token = take_token(rest)) {
            if (first.empty())
                first = token.text;
            open = open + has_word("( {", token.text) - has_word(") }", token.text);
            if (ended && token != ";" && first != "{")
                throw BuildError{CL_BUILD_PROGRAM_FAILURE, "cannot build the program",
                                 text({label, ":", reader.number - (lines[reader.at - 1] == '\n' ? 1U : 0U),
                                       ": error: this is more than one expression; write statements as a body in "
                                       "braces, with a return"})};
            if (token == ";" && open == 0 && first != "{" && !std::exchange(ended, true))
                kept = reader.line.size() - rest.size() - 1;
        }
        bare.is_changed |= ended;
        bare.code += reader.line.substr(0, kept);
    }
    bare.is_body = first == "{";
    return bare;
}

/// Rewrites each `return E;` in `body` to return E as a bin. The body must have no comments.
CLEAT_SETUP inline std::string returning_bins(std::string_view body) {
    std::string out;
    bool in_return = false;
    for (std::string_view rest = body; !rest.empty(); body = rest) {
        const Token token = take_token(rest);
        const std::string_view taken = body.substr(0, body.size() - rest.size());
        if (token == "return" || (token == ";" && in_return)) {
            in_return = token == "return";
            append(out, {taken.substr(0, taken.size() - token.text.size()), in_return ? "_Cleat_return_bin((" : "));"});
        } else {
            out += taken;
        }
    }
    return out;
}

/// How a snippet's value is returned.
enum class Returns { nothing, as_is, converted, bin };

/// Returns the text between the braces of a snippet's function.
///
/// A `#line` directive makes the compiler's messages count the snippet's own lines. The blank line after the snippet
/// ends any comment or continued line in the snippet.
CLEAT_SETUP inline std::string function_body(std::string_view label, std::string_view snippet, Returns returns) {
    const std::string lines = plain_text(snippet, label);
    const auto placed = [&](std::string_view before, std::string_view code, std::string_view after) {
        return text({before, "\n#line 1 \"", label, "\"\n", code, "\n\n", after, ";"});
    };
    if (returns == Returns::nothing)
        return placed("{", lines, ";}");
    const BareSnippet bare = bare_snippet(label, lines);
    if (returns == Returns::bin)
        return placed("", bare.is_body ? returning_bins(bare.code) : text({"_Cleat_return_bin((", bare.code, "))"}),
                      "");
    if (bare.is_body || returns == Returns::as_is)
        return placed(bare.is_body ? "" : "return", lines, "");
    return placed("return _Cleat_result((", bare.is_changed ? bare.code : lines, "))");
}

} // namespace cleat::inline CLEAT_ABI::detail
