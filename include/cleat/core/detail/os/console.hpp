/// \file
/// Writes to standard error.
#pragma once

#include <cleat/core/detail/os/windows.hpp>

#include <cstdio>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_SETUP inline bool stderr_is_terminal() {
#ifdef _WIN32
    return ::_fileno(stderr) >= 0 && ::_isatty(::_fileno(stderr)) != 0;
#else
    return ::isatty(STDERR_FILENO) != 0;
#endif
}

/// Prints UTF-8 text. A file or a pipe gets the bytes unchanged. Windows's console gets UTF-16, because it would read
/// the bytes in its own code page.
CLEAT_SETUP inline void print_to_stderr(const std::string& line) {
#ifdef _WIN32
    if (stderr_is_terminal()) {
        const std::wstring letters = wide(line);
        unsigned long written = 0;
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        if (WriteConsoleW(reinterpret_cast<void*>(::_get_osfhandle(::_fileno(stderr))), letters.data(),
                          static_cast<unsigned long>(letters.size()), &written, nullptr) != 0)
            return;
    }
#endif
    std::fwrite(line.data(), 1, line.size(), stderr);
}

} // namespace cleat::inline CLEAT_ABI::detail
