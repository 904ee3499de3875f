#pragma once

#include <cleat/program/detail/build/module_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ModuleState& state) {
    return text({"Module of ", state.units.size(), " sources"});
}

CLEAT_INLINE std::shared_ptr<ModuleState> module_of(Unit&& unit, std::string&& log) {
    const auto own = share<Unit>(std::move(unit));
    return share<ModuleState>(
        ModuleState{own->input.context, Handle<cl_program>::retain(own->handle.get()), std::move(log), {own}});
}

} // namespace cleat::inline CLEAT_ABI::detail
