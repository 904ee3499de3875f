/// \file
/// Reads lists of platforms and devices from the driver.
#pragma once

#include <cleat/core/object.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Calls a function that fills a list the way `clGetPlatformIDs` does.
template <class Raw, class Function>
cl_int enumerate(std::vector<Raw>& found, Function function) {
    cl_uint count = 0;
    if (const cl_int code = function(0U, nullptr, &count); code != CL_SUCCESS || count == 0)
        return code;
    found = std::vector<Raw>(count);
    return function(count, found.data(), nullptr);
}

} // namespace cleat::inline CLEAT_ABI::detail
