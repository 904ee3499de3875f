/// \file
/// Whether a kernel could tell a null pointer from a buffer that stands in for it.
#pragma once

#include <cleat/program/detail/launch/kernel_state.hpp>
#include <cleat/program/detail/source/scan.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether the name at token `at` is used as a condition or in a comparison.
CLEAT_SETUP inline bool is_tested(const Tokens& tokens, std::size_t at) {
    const std::string_view before = tokens[at - 1].text, after = tokens[at + 1].text;
    if (before == "!" || has_word("? == != && ||", after))
        return true;
    return has_word(") ;", after) &&
           (has_word("== != && ||", before) || (before == "(" && has_word("if while", tokens[at - 2].text)));
}

/// Whether the name at token `at` begins the address that an atomic function is given.
CLEAT_SETUP inline bool is_atomic_operand(const Tokens& tokens, std::size_t at) {
    const std::size_t bracket = tokens[at - 1] == "&" ? at - 2 : at - 1;
    return bracket != 0 && tokens[bracket] == "(" && has_word("[ + , )", tokens[at + 1].text) &&
           (tokens[bracket - 1].text.starts_with("atomic_") || tokens[bracket - 1].text.starts_with("atom_"));
}

/// Finds how the source uses a pointer parameter. It looks for the name in the whole source and the build options,
/// without regard to scopes, so it may return `tested` because of another variable of the same name.
CLEAT_SETUP inline PointerUse use_of_pointer(std::string_view source, std::string_view options, std::string_view name) {
    const std::string code = text({";; ", scan_text(source).code, " ", options, " ;;"});
    const Tokens tokens = tokens_of(code);
    bool declared = false, unclear = code.find("##") != code.npos;
    for (std::size_t at = 2; at + 2 < tokens.size(); ++at) {
        if (tokens[at] != name)
            continue;
        declared = true;
        if (is_atomic_operand(tokens, at))
            continue;
        if (tokens[at + 1] == "[" || (tokens[at + 1] == "-" && tokens[at + 2] == ">")) {
            unclear |= tokens[at - 1] == "&";
        } else if (!has_word("* const restrict __restrict __restrict__", tokens[at - 1].text)) {
            if (is_tested(tokens, at))
                return PointerUse::tested;
            unclear = true;
        }
    }
    return declared && !unclear ? PointerUse::followed : PointerUse::unclear;
}

/// Returns how a kernel uses the pointer parameter at `index`, and remembers the answer. The caller holds the kernel's
/// lock.
CLEAT_SETUP inline PointerUse use_of_pointer(KernelState& kernel, cl_uint index) {
    if (kernel.pointer_uses.empty())
        kernel.pointer_uses = std::vector<PointerUse>(kernel.signature.parameters.size());
    PointerUse& use = kernel.pointer_uses[index];
    if (const BuildInput& input = Internals::state(kernel.program).input; use == PointerUse::unknown)
        use = use_of_pointer(input.text, input.options, kernel.signature.parameters[index].name);
    return use;
}

} // namespace cleat::inline CLEAT_ABI::detail
