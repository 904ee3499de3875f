#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/core/error.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void fail(cl_int code, Pieces message) { throw Error{code, text(message)}; }

} // namespace cleat::inline CLEAT_ABI::detail
