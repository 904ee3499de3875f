#pragma once

#include <cleat/core/detail/os/environment.hpp>
#include <cleat/runtime/detail/context_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE CheckMode check_mode() {
    const std::string_view given = environment("CLEAT_CHECK");
    const std::string value = lower_case(trim(given));
    if (!value.empty() && value != "0" && value != "1" && value != "nan")
        fail(CL_INVALID_VALUE, {"CLEAT_CHECK is \"", given, "\", and must be 0, 1 or nan"});
    return value == "nan" ? CheckMode::nan : value == "1" ? CheckMode::bounds : CheckMode::off;
}

CLEAT_INLINE std::string describe(const ContextState& state) {
    std::string out = "Context on ";
    for (const Device& device : state.devices)
        append(out, {&device == state.devices.data() ? "" : ", ", device.name()});
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
