/// \file
/// Throws an `Error`. The message is formatted only when the error is thrown.
#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/core/error.hpp>

namespace cleat::inline CLEAT_ABI::detail {

[[noreturn]] CLEAT_COLD void fail(cl_int code, Pieces message);

/// Returns the error's message without the " [CODE]" at its end, for use inside another error's message.
std::string_view without_code(const Error& error);

/// Throws "cannot ACTION [CODE]" unless a driver call succeeded.
inline void check(cl_int code, const char* action) {
    if (code != CL_SUCCESS) [[unlikely]]
        fail(code, {"cannot ", action});
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/fail.ipp>
#endif
