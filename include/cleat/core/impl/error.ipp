#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/detail/text.hpp>
#include <cleat/core/error.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Error::Error(cl_int code, std::string_view message) : Error{code, message, {}} {}

CLEAT_INLINE Error::Error(cl_int code, std::string_view message, std::string_view details)
    : std::runtime_error{detail::text({message, " [", error_name(code).empty() ? "OpenCL error " : "",
                                       error_name(code).empty() ? detail::Piece{code} : error_name(code), "]",
                                       details.empty() ? "" : "\n", details})},
      code_{code} {
    detail::keep_module_loaded();
}

CLEAT_INLINE BuildError::BuildError(cl_int code, std::string_view message, std::string_view log)
    : Error{code, message, detail::trim(log)}, log_{detail::share<const std::string>(detail::trim(log))} {}

} // namespace cleat::inline CLEAT_ABI
