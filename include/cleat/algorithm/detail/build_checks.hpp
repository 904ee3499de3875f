/// \file
/// What an algorithm checks before it builds a program, and how it explains a build that has failed.
#pragma once

#include <cleat/algorithm/detail/argument_text.hpp>
#include <cleat/algorithm/detail/function_text.hpp>
#include <cleat/algorithm/detail/plan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Throws unless the device can compute with the element.
CLEAT_SETUP inline void check_supported(const char* algorithm, const Device& device, const ElementType& element) {
    const auto check_one = [&](Scalar scalar, bool is_field) {
        const char* const lacked = scalar == Scalar::f64 ? (device.has_fp64() ? nullptr : "double")
                                   : row_of(scalar).size == 8 && !device.has_int64() ? "64-bit integers"
                                   : scalar == Scalar::f16 && is_field && !device.has_extension("cl_khr_fp16")
                                       ? "half"
                                       : nullptr;
        if (lacked)
            fail(CL_INVALID_OPERATION, {algorithm, ": ", device.name(), " cannot compute with ", lacked,
                                        is_field ? ", which is in " + plain_name(element) : ""});
    };
    check_one(element.scalar, false);
    if (!element.declared)
        return;
    for (const Leaf& leaf : element.declared().leaves) {
        check_one(leaf.type.scalar, true);
        const bool may_start_struct = leaf.offset == 0 || leaf.path.find('.') != leaf.path.npos;
        if (leaf.type.size == 1 && may_start_struct && quirks_of(device).garbles_byte_structs)
            fail(CL_INVALID_OPERATION, {algorithm, ": the driver of ", device.name(), " computes wrongly with ",
                                        plain_name(element), ", because its field ", leaf.path,
                                        " has 8 bits and comes first or is nested; make that field wider"});
    }
}

/// Throws if the kernels' parameters do not fit in the device's limit.
CLEAT_SETUP inline void check_parameter_size(const Recipe& recipe, const Plan& plan, bool reports,
                                             const Device& device) {
    const std::size_t bytes = ArgumentText{recipe, plan, reports}.bytes() + Step::most_numbers * plan.index_bytes;
    if (const std::size_t limit = device.info<CL_DEVICE_MAX_PARAMETER_SIZE>(); bytes > limit)
        fail(CL_OUT_OF_RESOURCES,
             {recipe.algorithm, ": the ranges and values take ", bytes, " bytes of kernel arguments, and ",
              device.name(), " has ", limit, "; assign a part of an expression to a buffer first, ",
              "or put a snippet's values in a buffer"});
}

/// Throws the error of a failed build again, with the call's snippets and with any advice.
[[noreturn]] CLEAT_COLD inline void fail_build(const Recipe& recipe, const BuildError& error) {
    std::string snippets;
    for (const Function& function : recipe.functions) {
        if (function.builtin)
            continue;
        const auto refuse = [&](std::string_view marker, std::string_view kind, std::string_view initial,
                                std::string_view cast) {
            if (function.is_summed && error.log().find(text({"'", marker, "'"})) != snippets.npos)
                fail(CL_INVALID_VALUE,
                     {recipe.algorithm, ": the snippet \"", function.snippet.code, "\" has a ", kind, " value, which ",
                      plain_name(function.result), " would truncate; give the result a ", kind,
                      " type, as with the initial value ", initial, ", or cast the snippet's value to ", cast});
        };
        refuse(refused_long, "64-bit", "0LL", "int");
        refuse(refused_real, "floating-point", "0.0f or 0.0", "an integer");
        append(snippets, {", with the ", function.purpose == Purpose::operation ? "operation" : "snippet", " \"",
                          function.snippet.code, "\""});
    }
    const std::vector<ElementType> elements = elements_of(recipe);
    if (!snippets.empty() && std::any_of(elements.begin(), elements.end(), [](auto& one) { return one.is_complex; }))
        snippets += complex_hint;
    std::string message = text({recipe.algorithm, ": cannot build the kernels"});
    if (!recipe.ranges.empty())
        append(message, {" for ", plain_name(recipe.ranges.front().operand.element)});
    throw BuildError{error.code(), message + snippets, error.log()};
}

} // namespace cleat::inline CLEAT_ABI::detail
