/// \file
/// Writes an algorithm's OpenCL C from its `AlgorithmSpec`.
#pragma once

#include <cleat/algorithm/detail/algorithm_spec.hpp>
#include <cleat/algorithm/detail/conversion_text.hpp>
#include <cleat/algorithm/detail/kernels/common.hpp>
#include <cleat/algorithm/detail/snippet_text.hpp>
#include <cleat/core/detail/contains.hpp>
#include <cleat/program/detail/build/source_map.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct PurposeRow {
    const char* macro;
    const char* label;
};

/// One row for each `Purpose`, in the order of that enum.
inline constexpr PurposeRow purpose_rows[] = {{"FUNCTION", "function"},   {"PREDICATE", "predicate"},
                                              {"BIN", "function"},        {"STEP", "statements"},
                                              {"OPERATION", "operation"}, {"COMPARE", "comparison"}};

constexpr const PurposeRow& row_of(Purpose purpose) { return purpose_rows[static_cast<std::size_t>(purpose)]; }

/// Returns the distinct element types that the call uses.
CLEAT_SETUP inline std::vector<ElementType> elements_of(const AlgorithmSpec& spec) {
    std::vector<ElementType> elements;
    const auto add = [&](const ElementType& element) {
        if (element.size != 0 && !contains(elements, element))
            elements.push_back(element);
    };
    for_each_argument(
        spec, [&](const NamedRange& range, const Binding*) { add(range.element); },
        [&](const NamedValue& value, const Binding*) { add(value.element); });
    add(spec.sum);
    return elements;
}

/// Writes the source of one program. The kernels come first, so that the user's macros cannot affect them. The kernels'
/// own macros are undefined before the user's text begins.
class ProgramText {
public:
    ProgramText(const AlgorithmSpec& spec, const Shape& shape) : spec_{spec}, shape_{shape} {}

    /// Throws if a snippet binds a name that is not allowed, and throws a `BuildError` for statements outside braces.
    [[nodiscard]] CLEAT_SETUP Source source() && {
        Source whole;
        std::string head{preamble_source};
        for (const ElementType& element : elements_of(spec_)) {
            if (const std::string declarations = declarations_for(element); head.find(declarations) == head.npos)
                head += declarations;
            if (!element.declared)
                continue;
            SourceAccess::data(whole).structs.add(element.declared().needed);
            for (const Leaf& leaf : element.declared().leaves)
                SourceAccess::data(whole).uses(leaf.type.scalar);
        }
        write_shape();
        write_arguments();
        for (const Function& function : spec_.functions)
            write_function(function);
        kernels_ += common_source;
        for (const char* part : spec_.sources)
            kernels_ += part;
        whole.add(Source::text(text({head, kernels_, undefinitions(), support_}), "cleat"));
        for (const auto& [includes, code] : snippets_) {
            for (const Include& include : includes)
                add_include(whole, include);
            whole.add(Source::text(code, "cleat"));
        }
        return whole;
    }

private:
    [[nodiscard]] const char* offset_name() const { return shape_.has_int64 ? "ulong" : "uint"; }

    CLEAT_SETUP void define(Piece name, Piece value) { append(kernels_, {"#define ", name, " ", value, "\n"}); }

    CLEAT_SETUP void write_shape() {
        define("INDEX", spec_.wide ? "ulong" : "uint");
        define("OFFSET", offset_name());
        define("GROUP", shape_.group);
        const bool stores_total = shape_.quirks.misplaces_casts && spec_.family == Family::reduce; // see FINISH
        define("HIDES_GROUP", shape_.group == 1 && (shape_.quirks.loads_unguarded || stores_total));
        define("CASTS_TO_ARRAYS", shape_.quirks.misplaces_casts);
        define("ITEMS", shape_.items);
        define("DIGIT_BITS", shape_.digit_bits);
        define("WARPS", shape_.strategy == Strategy::nvidia);
        if (spec_.sum.size != 0)
            define("V", held_name(spec_.sum));
        for (const KernelMacro& one : spec_.macros)
            define(one.name, one.value);
    }

    /// Returns the next name for a binding. The kernels number the bindings, so that a user's name cannot clash.
    [[nodiscard]] CLEAT_SETUP static std::string next_name(std::size_t& count) { return text({"cleat_", count++}); }

    CLEAT_SETUP void parameter(std::string_view type, std::string_view name, Pieces suffix) {
        append(parameters_, {type, " ", name, text(suffix), ", "});
        append(pass_, {name, text(suffix), ", "});
    }

    CLEAT_SETUP void write_range(const NamedRange& range, const Binding* binding) {
        const std::string name = binding ? next_name(declared_) : range.name;
        const std::string space = range.use == Access::read_only ? "global const " : "global ";
        const std::string type = space + (binding ? pointed_name(range.element) : stored_name(range.element)) + "*";
        parameter(space + "uchar*", name, {"_bytes"});
        parameter("OFFSET", name, {"_offset"});
        append(open_, {type, " ", name, " = (", type, ")(", name, "_bytes + ", name, "_offset); "});
        if (!has_word("x y out", name))
            return;
        const std::string macro = name == "x" ? "X" : name == "y" ? "Y" : "OUT";
        define(macro, stored_name(range.element));
        // A compiler may use 128-bit integers to split 16 bytes into lanes of another size, and Oclgrind lacks them.
        const bool whole = shape_.strategy == Strategy::nvidia || row_of(range.element.scalar).size == sizeof(cl_uint);
        define(macro + "_WORD", word_name(shape_.items * range.element.size | (whole ? 0 : sizeof(cl_uint2))));
        define(macro + "_GET", converter(range.element, "from"));
        define(macro + "_PUT", converter(range.element, "to"));
    }

    CLEAT_SETUP void write_value(const NamedValue& value, const Binding* binding) {
        const std::string name = binding ? next_name(declared_) : value.name;
        if (value.element.size == 0)
            return parameter("INDEX", name, {});
        const std::string type = held_name(value.element);
        append(open_, {"const ", type, " ", name, " = "});
        if (!value.element.declared) {
            parameter(stored_name(value.element), name, {"_bits"});
            append(open_, {converter(value.element, "from"), "(", name, "_bits); "});
        } else if (goes_in_buffer(value.element)) {
            parameter("global const uchar*", name, {"_bytes"});
            append(open_, {"*(global const ", type, "*)", name, "_bytes; "});
        } else {
            append(open_, {"((union { uint8 pieces[", pieces_of(value.element), "]; ", type, " whole; }){{"});
            for (std::size_t piece = 0; piece < pieces_of(value.element); ++piece) {
                parameter("uint8", name, {"_", piece});
                append(open_, {name, "_", piece, ", "});
            }
            open_ += "}}).whole; ";
        }
    }

    CLEAT_SETUP void write_arguments() {
        for_each_argument(
            spec_, [&](const NamedRange& range, const Binding* from) { write_range(range, from); },
            [&](const NamedValue& value, const Binding* from) { write_value(value, from); });
        define("PARAMETERS", parameters_ + "INDEX n, uint aligned");
        define("PASS", pass_ + "n, aligned");
        define("OPEN", open_);
    }

    CLEAT_SETUP void check_name(const std::string& name, std::string_view seen) const {
        const char* const fault = !is_identifier(name)   ? "it is no identifier"
                                  : is_reserved(name)    ? "OpenCL C reserves it"
                                  : has_word(seen, name) ? "the snippet already sees one of that name"
                                                         : nullptr;
        if (fault)
            fail(CL_INVALID_VALUE, {spec_.algorithm, ": a snippet cannot be given the name \"", name, "\": ", fault});
    }

    /// Writes a snippet as a function, and defines the macro that calls it. A function that the library wrote takes a
    /// `bool` as a number, because OpenCL C's built-in functions need numbers.
    CLEAT_SETUP void write_function(const Function& function) {
        const PurposeRow& row = row_of(function.purpose);
        const auto name_of = function.builtin ? held_name : seen_name;
        const auto passed = [&](const ElementType& element, const std::string& name) {
            return function.builtin ? name : as_seen(element, name);
        };
        std::vector<std::string> names, parameters, arguments;
        const auto add = [&](const ElementType& element, const std::string& name) {
            names.push_back(name);
            parameters.push_back(text({name_of(element), " ", name}));
            arguments.push_back(passed(element, name));
        };
        if (function.purpose >= Purpose::operation) {
            add(function.x, "a");
            add(function.x, "b");
        } else {
            for (const auto& [element, name] : {std::pair{function.x, "x"}, std::pair{function.y, "y"}})
                if (element.size != 0)
                    add(element, name);
            add(shape_.has_int64 ? element_of<cl_long> : element_of<cl_int>, "i");
        }
        const std::string seen = join(names, " ") + (function.purpose != Purpose::statements ? " T" : "");
        const std::string own_names = join(names, ", ");
        std::string hide, show;
        for (const Binding& binding : SnippetAccess::bindings(function.snippet)) {
            check_name(binding.name, seen);
            const ElementType& element = binding.range.element;
            const std::string type = binding.range.buffer
                                         ? text({"global ", binding.writes ? "" : "const ", pointed_name(element), "*"})
                                         : seen_name(element);
            parameters.push_back(text({type, " ", binding.name}));
            arguments.push_back(binding.range.buffer ? next_name(passed_) : passed(element, next_name(passed_)));
            append(hide, {"#pragma push_macro(\"", binding.name, "\")\n#undef ", binding.name, "\n"});
            append(show, {"#pragma pop_macro(\"", binding.name, "\")\n"});
        }
        const std::string callee = text({"_Cleat_", row.macro});
        const ElementType& result = function.result;
        const std::string head = text({"static inline ",
                                       result.size == 0 ? "void"
                                       : result.is_bool ? "bool"
                                                        : name_of(result),
                                       " ", callee, "("});
        if (function.builtin) {
            append(kernels_, {head, join(parameters, ", "), ") { return ", builtin_code(function), "; }\n"});
        } else {
            std::vector<std::string> types = parameters;
            for (std::string& type : types)
                type.erase(type.rfind(' '));
            append(kernels_, {shape_.quirks.shares_structs ? "__attribute__((always_inline)) " : "", head,
                              join(types, ", "), ");\n"});
            snippets_.emplace_back(SnippetAccess::includes(function.snippet),
                                   text({hide, head, join(parameters, ", "), ") {\n", user_code(function), "}",
                                         end_of_user_text, "\n", show}));
        }
        const std::string call = text({callee, "(", join(arguments, ", "), ")"});
        define(text({row.macro, "(", own_names, ")"}), function.builtin ? call : as_held(result, call));
        if (function.builtin && function.purpose == Purpose::operation)
            define("BY_LANES(a, b)", text({"(", function.snippet.code, ")"}));
    }

    [[nodiscard]] CLEAT_SETUP static std::string builtin_code(const Function& function) {
        if (!function.snippet.code.empty())
            return text({function.snippet.code});
        const bool as_is = function.result.is_bool || held_name(function.result) == held_name(function.x);
        return as_is ? "x" : converted_to(function.result, "x", function.x.lanes);
    }

    /// Defines what converts the snippet's value, and returns the `opening` for `function_body`.
    [[nodiscard]] CLEAT_SETUP std::string write_conversion(const Function& function) {
        if (function.purpose == Purpose::bin) {
            support_ += return_bin_source;
            return "_Cleat_return_bin";
        }
        const ElementType& result = function.result;
        const bool is_summed = function.purpose == Purpose::function && spec_.sum.size != 0;
        // `i` makes many values `long` that an `int` holds well, so only a snippet that asks for that type is refused.
        const std::string_view code = function.snippet.code;
        const bool asks_for_long = code.find("long") != code.npos;
        const Conversion conversion{.name = text({"_Cleat_result_of_", row_of(function.purpose).label}),
                                    .result = result,
                                    .refuses_reals = is_summed && result.is_integer(),
                                    .refuses_longs = is_summed && result.is_integer() && asks_for_long &&
                                                     row_of(result.scalar).size < 8};
        if (result.lanes <= 1 && !conversion.refuses_reals)
            return "";
        support_ += conversion.source(elements_of(spec_), shape_.has_int64);
        return "return " + conversion.name;
    }

    [[nodiscard]] CLEAT_SETUP std::string user_code(const Function& function) {
        const std::string_view label = row_of(function.purpose).label, code = function.snippet.code;
        if (function.purpose == Purpose::statements)
            return placed(label, "{", plain_text(code, label), ";}");
        const ElementType& subject = function.x.size != 0 ? function.x : function.result;
        return text({"#ifndef T\ntypedef ", seen_name(subject), " T;\n#endif\n",
                     function_body(label, code, write_conversion(function))});
    }

    [[nodiscard]] CLEAT_SETUP std::string undefinitions() const {
        constexpr std::string_view directive = "#define ";
        std::string out;
        for (std::size_t at = kernels_.find(directive); at != kernels_.npos; at = kernels_.find(directive, at + 1)) {
            std::string_view rest = std::string_view{kernels_}.substr(at + directive.size());
            append(out, {"#undef ", take_word(rest), "\n"});
        }
        return out;
    }

    /// Adds an included source once. The source's definitions become a part of the text, because otherwise they would
    /// come before the kernels. They replace an earlier include's definitions of the same names.
    CLEAT_SETUP void add_include(Source& whole, const Include& include) {
        if (contains(included_, include.checksum))
            return;
        included_.push_back(include.checksum);
        Source source = include.source;
        SourceData& data = SourceAccess::data(source);
        const SourceData macros{.macros = std::exchange(data.macros, {})};
        const auto name_of = [](std::string_view macro) { return take_word(macro); };
        const auto may_be_guarded = [](const SourceFile& file) { return file.text.find('#') != file.text.npos; };
        std::string head;
        for (const std::string& macro : macros.macros) {
            for (const std::string& earlier : defined_)
                if (name_of(earlier) == name_of(macro) && !contains(macros.macros, earlier) &&
                    std::any_of(data.files.begin(), data.files.end(), may_be_guarded))
                    fail(CL_INVALID_VALUE, {spec_.algorithm, ": two includes define ", name_of(macro),
                                            " differently, and a guarded header would see only the first"});
            append(head, {"#undef ", name_of(macro), "\n"});
        }
        defined_.insert(defined_.end(), macros.macros.begin(), macros.macros.end());
        whole.add(Source::text(head + macros.definitions(), "<definitions>")).add(std::move(source));
    }

    const AlgorithmSpec& spec_;
    const Shape& shape_;
    std::size_t declared_ = 0, passed_ = 0;
    std::string parameters_, pass_, open_;
    std::string kernels_, support_;
    std::vector<std::pair<std::span<const Include>, std::string>> snippets_;
    std::vector<std::uint64_t> included_;
    std::vector<std::string> defined_;
};

} // namespace cleat::inline CLEAT_ABI::detail
