#pragma once

#include <cleat/runtime/detail/context_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const ContextState& state) {
    std::string out = "Context on ";
    for (const Device& device : state.devices)
        append(out, {&device == state.devices.data() ? "" : ", ", device.name()});
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
