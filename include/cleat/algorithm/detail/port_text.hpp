/// \file
/// Writes the functions through which kernels load their inputs and store their outputs.
#pragma once

#include <cleat/algorithm/detail/formula_text.hpp>
#include <cleat/algorithm/detail/recipe.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the widest type of which `count` elements consist.
CLEAT_SETUP inline std::string_view word_for(const Tiling& tiling, const ElementType& element, std::size_t count) {
    // A compiler may use 128-bit integers to split 16 bytes into lanes of another size, and Oclgrind lacks them.
    const bool is_whole = tiling.strategy == Strategy::nvidia || row_of(element.scalar).size == sizeof(cl_uint);
    return word_name(count * (element.size != 0 ? element.size : sizeof(cl_uint)) | (is_whole ? 0 : sizeof(cl_uint2)));
}

/// Writes the functions of the ports of one name.
class PortText {
public:
    CLEAT_SETUP PortText(const Recipe& recipe, const Tiling& tiling, const char* name)
        : recipe_{recipe}, tiling_{tiling}, name_{name} {
        for (const Port& port : recipe.ports) {
            if (port.name != name_)
                continue;
            ports_.push_back(port);
            terms_.push_back(port.term);
        }
        type_ = ports_.size() > 1 ? "cleat_tuple" : held_name(ports_[0].type);
    }

    [[nodiscard]] CLEAT_SETUP std::string source() const {
        return ports_[0].is_output != 0 ? store_source() : load_source();
    }

private:
    [[nodiscard]] CLEAT_SETUP std::string member(std::string_view value, std::size_t k) const {
        return ports_.size() > 1 ? text({value, ".member", k}) : text({value});
    }

    /// Declares a variable, named after a range, that holds one run of the range both as `items` and as `words`.
    [[nodiscard]] CLEAT_SETUP std::string declare_run(std::size_t range) const {
        const ElementType& element = recipe_.ranges[range].element;
        return text({"    union { ", stored_name(element), " items[RUN]; ", word_for(tiling_, element, tiling_.run),
                     " words[", words_in_run(range), "]; } ", range_name(recipe_, range), ";\n"});
    }

    [[nodiscard]] CLEAT_SETUP std::size_t words_in_run(std::size_t range) const {
        const ElementType& element = recipe_.ranges[range].element;
        return tiling_.run * element.size / parse_type(word_for(tiling_, element, tiling_.run)).size;
    }

    /// Copies the run that starts at `first` between a range and its variable.
    [[nodiscard]] CLEAT_SETUP std::string copy_run(std::size_t range, std::string_view first, bool stores) const {
        const std::string name = range_name(recipe_, range);
        const std::string_view word = word_for(tiling_, recipe_.ranges[range].element, tiling_.run);
        const std::string address = text({"(args->", name, " + ", first, ")"});
        const std::string in_memory =
            recipe_.config.quirks.misplaces_casts
                ? text({"(*(global ", word, "(*)[", words_in_run(range), "])", address, ")[k]"})
                : text({"((global ", word, "*)", address, ")[k]"});
        const std::string in_variable = name + ".words[k]";
        return text({"    UNROLLED for (uint k = 0; k < ", words_in_run(range), "; ++k)\n        ",
                     stores ? in_memory : in_variable, " = ", stores ? in_variable : in_memory, ";\n"});
    }

    [[nodiscard]] CLEAT_SETUP std::string loaded(const FormulaText& formula, const Port& port) const {
        const ElementType& own = recipe_.type_of(port.term);
        if (port.type == own)
            return as_held(own, formula.name(port.term));
        const bool is_same = stored_name(own) == stored_name(port.type);
        return called(is_same ? "" : "as_" + stored_name(port.type), formula.stored(port.term));
    }

    [[nodiscard]] CLEAT_SETUP std::string load_source() const {
        const FormulaText formula{recipe_, terms_, true};
        std::string parameters, singly, from_runs, runs;
        for (const std::size_t range : formula.preloaded()) {
            const std::string name = range_name(recipe_, range);
            append(parameters, {", ", stored_name(recipe_.ranges[range].element), " ", name});
            append(singly, {", args->", name, "[i]"});
            append(from_runs, {", ", name, ".items[k]"});
            runs += declare_run(range) + copy_run(range, "run.first", false);
        }
        std::vector<std::string> results;
        for (const Port& port : ports_)
            results.push_back(loaded(formula, port));
        const std::string result = ports_.size() > 1 ? text({"(cleat_tuple){", join(results, ", "), "}"}) : results[0];
        const std::string compute = text({"cleat_compute_", name_}), load = text({"cleat_load_", name_});
        // A run reports only after all its loads, because the compiler would move no load past a report.
        const bool reports = formula.has_reports();
        const std::string_view flag = reports ? "    uint has_bad = false;\n" : "",
                               reporting = reports ? ", true, &has_bad" : "",
                               deferring = reports ? ", false, &has_bad" : "";
        std::string out = text({"HELPER ", type_, " ", compute, "(cleat_args args, COUNTER i", parameters,
                                reports ? ", bool reports, uint* has_bad" : "", ") {\n"});
        append(out, {"    cleat_end_block(args);\n", formula.statements(), "    return ", result, ";\n}\n"});
        append(out, {"HELPER ", type_, " ", load, "(cleat_args args, COUNTER i) {\n", flag});
        append(out, {"    return ", compute, "(args, i", singly, reporting, ");\n}\n"});
        append(out, {"HELPER void ", load, "_run(cleat_args args, cleat_run run, ", type_, "* items) {\n", flag});
        append(out, {"    if (run.is_whole) {\n", runs, "    UNROLLED for (uint k = 0; k < RUN; ++k)\n"});
        append(out, {"        items[k] = ", compute, "(args, run.first + k", from_runs, deferring, ");\n"});
        out += "    } else UNROLLED for (uint k = 0; k < RUN; ++k) {\n        const COUNTER i = cleat_place(run, k);\n";
        append(out, {"        items[k] = ", compute, "(args, i", singly, deferring, ");\n    }\n"});
        if (reports)
            append(out, {"    _Pragma(\"unroll 1\") for (uint k = 0; has_bad && k < RUN; ++k)\n        ", load,
                         "(args, cleat_place(run, k));\n"});
        out += "}\n";
        return out;
    }

    [[nodiscard]] CLEAT_SETUP std::string store_source() const {
        const FormulaText formula{recipe_, terms_, false};
        std::string singly, runs;
        bool is_contiguous = true;
        for (std::size_t k = 0; k < ports_.size(); ++k) {
            const std::size_t range = ports_[k].range;
            const std::string to_stored = converter(recipe_.ranges[range].element, "to");
            append(singly, {"    ", element_text(recipe_, range, formula.name(terms_[k])), " = ",
                            called(to_stored, member("value", k)), ";\n"});
            append(runs, {declare_run(range), "    UNROLLED for (uint k = 0; k < RUN; ++k)\n        ",
                          range_name(recipe_, range), ".items[k] = ", called(to_stored, member("items[k]", k)), ";\n",
                          copy_run(range, "first", true)});
            is_contiguous &= terms_[k] == position_term &&
                             recipe_.ranges[range].pitch == recipe_.ranges[range].element.size &&
                             !recipe_.ranges[range].is_packed;
        }
        if (!is_contiguous)
            runs = text(
                {"    for (uint k = 0; k < RUN; ++k)\n        cleat_store_", name_, "(args, first + k, items[k]);\n"});
        return text({"HELPER void cleat_store_", name_, "(cleat_args args, COUNTER i, ", type_, " value) {\n",
                     formula.statements(), singly, "}\n", //
                     "HELPER void cleat_store_", name_, "_run(cleat_args args, INDEX first, const ", type_,
                     "* items) {\n    cleat_end_block(args);\n", runs, "}\n"});
    }

    const Recipe& recipe_;
    const Tiling& tiling_;
    std::string_view name_;
    std::vector<Port> ports_;
    std::vector<Term> terms_;
    std::string type_;
};

} // namespace cleat::inline CLEAT_ABI::detail
