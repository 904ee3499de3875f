#pragma once

#include <cleat/core/detail/query.hpp>

#include <charconv>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail_query(cl_int code, cl_uint name) {
    char digits[8];
    const auto length = static_cast<std::size_t>(std::to_chars(digits, digits + sizeof digits, name, 16).ptr - digits);
    fail(code, {"the driver did not answer the query 0x", std::string_view{digits, length}});
}

} // namespace cleat::inline CLEAT_ABI::detail
