#pragma once

#include <cleat/core/detail/fail.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail(cl_int code, Pieces message) { throw Error{code, text(message)}; }

CLEAT_INLINE std::string_view without_code(const Error& error) {
    const std::string_view message = error.what();
    return message.substr(0, message.ends_with(']') ? message.rfind(" [") : message.npos);
}

} // namespace cleat::inline CLEAT_ABI::detail
