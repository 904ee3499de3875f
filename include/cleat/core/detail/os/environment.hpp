/// \file
/// Environment variables.
#pragma once

#include <cleat/core/config.hpp>

#include <cstdlib>
#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Empty when it is not set.
inline std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace cleat::inline CLEAT_ABI::detail
