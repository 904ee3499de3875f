/// \file
/// Writes a snippet as a function of OpenCL C.
#pragma once

#include <cleat/algorithm/detail/formula_text.hpp>
#include <cleat/algorithm/detail/snippet_text.hpp>
#include <cleat/program/detail/build/source_map.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The name of each `Purpose` in compiler messages, in the order of that enum.
inline constexpr const char* purpose_labels[] = {"function",   "predicate", "function",
                                                 "statements", "operation", "comparison"};

/// Returns the distinct element types that a formula uses.
CLEAT_SETUP inline std::vector<ElementType> elements_of(const Formula& formula) {
    std::vector<ElementType> elements;
    const auto add = [&](const ElementType& element) {
        if (element.size != 0 && !contains(elements, element))
            elements.push_back(element);
    };
    for (const RangeArgument& range : formula.ranges)
        add(range.element);
    for (const KernelValue& value : formula.values)
        add(value.element);
    for (const Instruction& instruction : formula.instructions)
        add(instruction.type);
    for (const Function& function : formula.functions)
        add(function.parameters[0]);
    return elements;
}

class FunctionText {
public:
    /// Throws if the snippet binds a name that is not allowed.
    CLEAT_SETUP FunctionText(const Formula& formula, std::size_t number)
        : formula_{formula}, function_{formula.functions[number]}, number_{number} {
        const auto add = [&](const std::string& type, std::string_view name) {
            types_.push_back(type);
            parameters_.push_back(text({type, " ", name}));
        };
        const bool takes_pair = function_.purpose >= Purpose::operation;
        std::string seen = function_.purpose != Purpose::statements ? "T" : "";
        for (std::size_t k = 0; k < (takes_pair ? 2U : 4U); ++k) {
            const ElementType position = formula.config.has_int64 ? element_of<cl_long> : element_of<cl_int>;
            const ElementType& element = k == 3 ? position : function_.parameters[takes_pair ? 0 : k];
            const std::string_view name = std::string_view{takes_pair ? "ab" : "xyzi"}.substr(k, 1);
            if (element.size == 0)
                continue;
            add(seen_name(element), name);
            append(seen, {" ", name});
        }
        for (const Binding& binding : SnippetAccess::bindings(function_.snippet)) {
            check_name(binding.name, seen);
            const ElementType& element = binding.range.element;
            add(binding.range.buffer ? text({"global ", binding.writes ? "" : "const ", pointed_name(element), "*"})
                                     : seen_name(element),
                binding.name);
        }
    }

    /// Returns what the kernels need: the function's declaration, and for a snippet that no instruction calls, the
    /// function through which the kernels call it. An operation that the library wrote needs nothing else.
    [[nodiscard]] CLEAT_SETUP std::string declaration() const {
        const ElementType& element = function_.parameters[0];
        if (function_.builtin)
            return text({"HELPER VALUE cleat_operation(cleat_args args, VALUE a, VALUE b) { return ",
                         function_.snippet.code, "; }\n", "#define BY_LANES(a, b) (", function_.snippet.code, ")\n"});
        std::string declared = text({formula_.config.quirks.shares_structs ? "__attribute__((always_inline)) " : "",
                                     head(), join(types_, ", "), ");\n"});
        const auto call = [&](const std::string& own) {
            return text({function_name(number_), "(", own, binding_arguments(formula_, function_), ")"});
        };
        const auto pair = [&](const std::string& convert) {
            return as_seen(element, called(convert, "a")) + ", " + as_seen(element, called(convert, "b"));
        };
        switch (function_.purpose) {
        case Purpose::statements:
            return text({declared, "HELPER void cleat_step(cleat_args args, COUNTER i) { ", call("i"), "; }\n"});
        case Purpose::operation:
            return text({declared, "HELPER VALUE cleat_operation(cleat_args args, VALUE a, VALUE b) { ",
                         "cleat_end_block(args); return ", as_held(element, call(pair(""))), "; }\n"});
        case Purpose::comparison:
            return text({declared, "typedef ", stored_name(element), " cleat_compared;\n",
                         "HELPER bool cleat_comparison(cleat_args args, cleat_compared a, cleat_compared b) { return ",
                         call(pair(converter(element, "from"))), "; }\n"});
        default: return declared;
        }
    }

    /// Returns what converts the snippet's value, which must come before the user's includes.
    [[nodiscard]] CLEAT_SETUP std::string support() const {
        if (function_.purpose == Purpose::bin)
            return text({return_bin_source});
        return needs_conversion() ? conversion().source(elements_of(formula_), formula_.config.has_int64) : "";
    }

    /// Returns the function with the user's text. Throws a `BuildError` for statements outside braces.
    [[nodiscard]] CLEAT_SETUP std::string definition() const {
        std::string hide, show;
        for (const Binding& binding : SnippetAccess::bindings(function_.snippet)) {
            append(hide, {"#pragma push_macro(\"", binding.name, "\")\n#undef ", binding.name, "\n"});
            append(show, {"#pragma pop_macro(\"", binding.name, "\")\n"});
        }
        return text({hide, head(), join(parameters_, ", "), ") {\n", body(), "}", end_of_user_text, "\n", show});
    }

    /// Returns the function without what only the compiler needs.
    [[nodiscard]] CLEAT_SETUP std::string outline() const {
        const std::string_view code = trim(function_.snippet.code);
        const bool is_body = bare_snippet(label(), plain_text(code, label())).is_body;
        return text(
            {head(), join(parameters_, ", "), is_body ? ") " : ") {\n    return ", code, is_body ? "\n" : ";\n}\n"});
    }

private:
    [[nodiscard]] std::string_view label() const { return purpose_labels[static_cast<std::size_t>(function_.purpose)]; }

    [[nodiscard]] CLEAT_SETUP std::string head() const {
        return text({"static inline ", function_.result.size == 0 ? "void" : seen_name(function_.result), " ",
                     function_name(number_), "("});
    }

    CLEAT_SETUP void check_name(const std::string& name, std::string_view seen) const {
        const char* const fault = !is_identifier(name)   ? "it is no identifier"
                                  : is_reserved(name)    ? "OpenCL C reserves it"
                                  : has_word(seen, name) ? "the snippet already sees one of that name"
                                                         : nullptr;
        if (fault)
            fail(CL_INVALID_VALUE,
                 {formula_.algorithm, ": a snippet cannot be given the name \"", name, "\": ", fault});
    }

    [[nodiscard]] CLEAT_SETUP Conversion conversion() const {
        const ElementType& result = function_.result;
        const bool refuses_reals = function_.is_summed && result.is_integer();
        // `i` makes many values `long` that an `int` holds well, so only a snippet that asks for that type is refused.
        const bool asks_for_long = function_.snippet.code.find("long") != std::string_view::npos;
        return {.name = text({"_Cleat_result_of_", label(), number_}),
                .result = result,
                .refuses_reals = refuses_reals,
                .refuses_longs = refuses_reals && asks_for_long && row_of(result.scalar).size < 8};
    }

    [[nodiscard]] CLEAT_SETUP bool needs_conversion() const {
        return function_.result.lanes > 1 || conversion().refuses_reals;
    }

    [[nodiscard]] CLEAT_SETUP std::string body() const {
        const std::string_view code = function_.snippet.code;
        if (function_.purpose == Purpose::statements)
            return placed(label(), "{", plain_text(code, label()), ";}");
        const ElementType& subject = function_.parameters[0].size != 0 ? function_.parameters[0] : function_.result;
        const std::string opening = function_.purpose == Purpose::bin ? "_Cleat_return_bin"
                                    : needs_conversion()              ? "return " + conversion().name
                                                                      : "";
        return text(
            {"#ifndef T\ntypedef ", seen_name(subject), " T;\n#endif\n", function_body(label(), code, opening)});
    }

    const Formula& formula_;
    const Function& function_;
    std::size_t number_;
    std::vector<std::string> types_, parameters_;
};

} // namespace cleat::inline CLEAT_ABI::detail
