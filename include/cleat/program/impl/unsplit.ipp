#pragma once

#include <cleat/program/detail/build/splitting.hpp>
#include <cleat/program/detail/build/unsplit.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::vector<std::string> find_unsplit(const std::vector<UnitText>& units,
                                                   const std::vector<std::string>& kernels) {
    Splitting splitting;
    for (const UnitText& unit : units)
        splitting.read(unit.text, unit.options);
    return splitting.reasons(kernels);
}

} // namespace cleat::inline CLEAT_ABI::detail
