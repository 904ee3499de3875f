/// \file
/// Whether an empty buffer, which is a null pointer, may be replaced by guards.
#pragma once

#include <cleat/program/detail/launch/null_pointer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether the code tests any name that could be a pointer's.
CLEAT_SETUP inline bool may_test_a_pointer(const BuildInput& input) {
    const std::string code = text({";; ", scan_text(input.text).code, " ", input.options, " ;;"});
    const Tokens tokens = tokens_of(code);
    std::string pointers;
    for (std::size_t at = 2; at + 2 < tokens.size(); ++at)
        if (has_word("* const restrict __restrict __restrict__", tokens[at - 1].text))
            append(pointers, {tokens[at].text, " "});
    for (std::size_t at = 2; at + 2 < tokens.size(); ++at)
        if (is_tested(tokens, at) && has_word(pointers, tokens[at].text))
            return true;
    return input.text.empty();
}

/// Whether the kernel computes the same if this parameter is not null. Needs the kernel's lock.
CLEAT_SETUP inline bool ignores_null(KernelState& kernel, cl_uint index) {
    const PointerUse use = use_of_pointer(kernel, index);
    return use == PointerUse::followed ||
           (use == PointerUse::unclear && !may_test_a_pointer(Internals::state(kernel.program).input));
}

} // namespace cleat::inline CLEAT_ABI::detail
