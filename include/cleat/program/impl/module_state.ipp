#pragma once

#include <cleat/program/detail/build/module_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ModuleState& state) {
    return text({"Module of ", state.units.size(), " sources"});
}

} // namespace cleat::inline CLEAT_ABI::detail
