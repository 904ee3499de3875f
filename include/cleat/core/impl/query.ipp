#pragma once

#include <cleat/core/detail/query.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail_query(cl_int code, cl_uint name) {
    fail(code, {"the driver did not answer the query 0x", hex(name)});
}

} // namespace cleat::inline CLEAT_ABI::detail
