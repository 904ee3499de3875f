/// \file
/// Reduces a source to its declarations, so that asking the compiler about a type does not compile the code again.
#pragma once

#include <cleat/program/detail/build/driver_program.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Copies lines of code, and empties each pair of braces that follows a `)` at file scope.
///
/// Macros are not expanded, so such braces may belong to a struct or an initializer. They are therefore given a
/// statement, which compiles only in a function.
struct BodyRemover {
    std::size_t depth = 0;      ///< The braces that are open, other than a body's.
    std::size_t body_depth = 0; ///< The braces that are open in a body, with the body's own.
    bool follows_bracket = false;
    bool declares_data = false; ///< The declaration has a `typedef` or an initializer.

    CLEAT_SETUP void copy(std::string_view line, std::string& out) {
        for (Token token = take_token(line); !token.text.empty(); token = take_token(line)) {
            if (body_depth != 0) {
                body_depth = body_depth + (token == "{") - (token == "}");
                out += body_depth == 0 ? "}" : "";
            } else if (token == "{" && depth == 0 && follows_bracket && !declares_data) {
                body_depth = 1;
                out += "{ if (0) {} ";
            } else {
                depth = depth + (token == "{") - (token == "}" && depth != 0);
                if (depth == 0)
                    declares_data = token != ";" && (declares_data || token == "=" || token == "typedef");
                append(out, {token.spaced ? " " : "", token.text});
            }
            follows_bracket = token == ")";
        }
    }

    [[nodiscard]] bool is_at_file_scope() const noexcept { return depth == 0 && body_depth == 0; }
};

/// Whether the directive is a pragma that acts only on a loop or a block, and does not compile without it.
CLEAT_SETUP inline bool is_statement_pragma(Parts directive) {
    constexpr const char* names = "unroll nounroll unroll_and_jam nounroll_and_jam ivdep loop fp FP_CONTRACT omp";
    std::string_view name = take_word(directive.rest);
    if (name == "clang" || name == "GCC" || name == "OPENCL" || name == "STDC")
        name = take_word(directive.rest);
    return directive.word == "pragma" && has_word(names, name);
}

/// Returns the source with empty functions, and with all its directives but the pragmas of the removed statements. The
/// result either has the source's types and signatures, or does not compile. It is empty if the braces do not pair up.
CLEAT_SETUP inline std::string without_bodies(std::string_view source) {
    std::string out;
    BodyRemover code;
    std::vector<std::size_t> depths, body_depths; // those at each open `#if`, from which each of its branches starts
    for (LineReader reader{source}; reader.next(); out += '\n') {
        const Parts directive = parts_of(reader.line);
        const std::string_view word = directive.word;
        if (word.empty()) {
            code.copy(reader.line, out);
            continue;
        }
        if (code.body_depth != 0 && is_statement_pragma(directive))
            continue;
        BodyRemover macro;
        std::string emptied;
        if (word == "define" && reader.line.find(';') != std::string::npos) // it may define whole functions
            macro.copy(reader.line, emptied);
        out += !emptied.empty() && macro.is_at_file_scope() ? emptied : reader.line;
        if (word.starts_with("if")) {
            depths.push_back(code.depth);
            body_depths.push_back(code.body_depth);
        } else if (word.starts_with("el") && !depths.empty()) {
            code.depth = depths.back();
            code.body_depth = body_depths.back();
        } else if (word == "endif" && !depths.empty()) {
            depths.pop_back();
            body_depths.pop_back();
        }
    }
    return code.is_at_file_scope() ? out : std::string{};
}

/// Builds or compiles the source's declarations through `translate`, between `before` and `after`. Returns a null
/// handle if that fails, and the caller must then try the whole source. In C++, a type may depend on a function's body.
CLEAT_SETUP inline Handle<cl_program> try_declarations(const BuildInput& input, std::string_view before,
                                                       std::string_view after, Translate translate) {
    const std::string reduced = input.all_options().find("++") == std::string::npos ? without_bodies(input.text) : "";
    if (!reduced.empty())
        if (Handle<cl_program> probe = try_probe(input, text({before, reduced}), after, translate))
            return probe;
    log(LogLevel::debug, {"a probe needs the program's whole source"});
    return {};
}

/// Like `try_declarations`, but then tries the whole source itself.
CLEAT_SETUP inline Handle<cl_program> build_probe(const BuildInput& input, std::string_view before,
                                                  std::string_view after, Translate translate) {
    Handle<cl_program> probe = try_declarations(input, before, after, translate);
    return probe ? std::move(probe) : try_probe(input, text({before, input.text}), after, translate);
}

} // namespace cleat::inline CLEAT_ABI::detail
