/// \file
/// Throws an `Error`. The message is formatted only when the error is thrown.
#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/core/error.hpp>

namespace cleat::inline CLEAT_ABI::detail {

[[noreturn]] CLEAT_COLD CLEAT_SETUP inline void fail(cl_int code, Pieces message) { throw Error{code, text(message)}; }

/// Returns the error's message without the " [CODE]" at its end, for use inside another error's message.
CLEAT_SETUP inline std::string_view without_code(const Error& error) {
    const std::string_view message = error.what();
    return message.substr(0, message.ends_with(']') ? message.rfind(" [") : message.npos);
}

/// Throws "cannot ACTION [CODE]" unless a driver call succeeded.
inline void check(cl_int code, const char* action) {
    if (code != CL_SUCCESS) [[unlikely]]
        fail(code, {"cannot ", action});
}

} // namespace cleat::inline CLEAT_ABI::detail
