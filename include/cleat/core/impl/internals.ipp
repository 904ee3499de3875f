#pragma once

#include <cleat/core/detail/internals.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail_empty(const char* class_name) {
    fail(CL_INVALID_VALUE, {"this ", class_name, " is empty: it was default-constructed, moved from or reset"});
}

} // namespace cleat::inline CLEAT_ABI::detail
