#pragma once

#include <cleat/core/detail/driver.hpp>
#include <cleat/core/detail/os/environment.hpp>
#include <cleat/core/detail/os/libraries.hpp>

namespace cleat::inline CLEAT_ABI::detail::api {

#ifdef CLEAT_DYNAMIC

inline const char* library_name() {
    const std::string_view chosen = environment("CLEAT_OPENCL_LIBRARY");
    return chosen.empty() ? system_opencl_library : chosen.data();
}

inline void* library() {
    static void* const handle = open_library(library_name());
    return handle;
}

CLEAT_INLINE std::string unavailable() {
    return library() ? std::string{} : text({"the OpenCL library ", library_name(), " cannot be loaded"});
}

CLEAT_INLINE void* resolve(const char* name) {
    if (!library())
        fail(CL_INVALID_OPERATION, {"cannot call ", name, ": ", unavailable()});
    void* const address = find_symbol(library(), name);
    if (!address)
        fail_missing(library_name(), name);
    return address;
}

#else

CLEAT_INLINE std::string unavailable() { return {}; }

#ifdef __APPLE__
/// Looks in the library that the other calls are linked to, because the process may hold several OpenCL libraries.
CLEAT_INLINE void* resolve(const char* name) {
    Dl_info linked{};
    const bool found = dladdr(reinterpret_cast<void*>(clGetPlatformIDs), &linked) != 0;
    void* const address = found ? find_symbol(open_loaded_library(linked.dli_fname), name) : nullptr;
    if (!address)
        fail_missing("that is linked", name);
    return address;
}
#endif

#endif

} // namespace cleat::inline CLEAT_ABI::detail::api
