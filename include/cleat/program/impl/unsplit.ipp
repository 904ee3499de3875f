#pragma once

#include <cleat/program/detail/build/splitting.hpp>
#include <cleat/program/detail/build/unsplit.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::vector<std::string> find_unsplit(const UnitTexts& units, const std::vector<std::string>& kernels) {
    Splitting splitting;
    for (std::size_t index = 0; index < units.texts.size(); ++index)
        splitting.read(units.texts[index], units.options[index]);
    return splitting.reasons(kernels);
}

} // namespace cleat::inline CLEAT_ABI::detail
