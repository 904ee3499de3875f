/// \file
/// Environment variables.
#pragma once

#include <cleat/core/detail/os/windows.hpp>

#include <cstdlib>
#include <string_view>

#ifdef _WIN32
#include <mutex>
#include <set>
#endif

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the variable's value, or "" if it is not set. The text is followed by a NUL, and on Windows it is UTF-8.
inline std::string_view environment(const char* name) {
#ifdef _WIN32
    const std::wstring key = wide(name);
    const std::wstring value = wide_result(
        [&](wchar_t* buffer, unsigned long size) { return GetEnvironmentVariableW(key.c_str(), buffer, size); });
    if (value.empty())
        return "";
    struct KeptValues { // holds each distinct value until the process ends, since callers get views
        std::mutex mutex;
        std::set<std::string> values;
    };
    static auto* const kept = new KeptValues;
    const std::lock_guard lock{kept->mutex};
    return *kept->values.insert(narrow(value)).first;
#else
    const char* value = std::getenv(name);
    return value ? value : "";
#endif
}

} // namespace cleat::inline CLEAT_ABI::detail
