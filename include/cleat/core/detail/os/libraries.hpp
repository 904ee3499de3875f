/// \file
/// Opens shared libraries at run time. The libraries are never closed, because drivers do not survive unloading.
#pragma once

#include <cleat/core/detail/os/windows.hpp>

#ifndef _WIN32
#include <dlfcn.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

#if defined(_WIN32)
inline constexpr const char* system_opencl_library = "OpenCL.dll";
#elif defined(__APPLE__)
inline constexpr const char* system_opencl_library = "/System/Library/Frameworks/OpenCL.framework/OpenCL";
#elif defined(__ANDROID__)
inline constexpr const char* system_opencl_library = "libOpenCL.so";
#else
inline constexpr const char* system_opencl_library = "libOpenCL.so.1";
#endif

/// Returns null if the library cannot be loaded.
inline void* open_library(const char* name) {
#ifdef _WIN32
    std::wstring path = wide(name);
    for (wchar_t& letter : path) // the loader, unlike the file calls, asks for backslashes
        letter = letter == L'/' ? L'\\' : letter;
    return LoadLibraryW(path.c_str());
#else
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
#endif
}

/// Returns null unless the program has already loaded the library.
inline void* open_loaded_library(const char* name) {
#ifdef _WIN32
    return GetModuleHandleW(wide(name).c_str()) ? open_library(name) : nullptr;
#else
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
#endif
}

/// Returns null if `library` is null or lacks the symbol.
inline void* find_symbol(void* library, const char* name) {
#ifdef _WIN32
    return library ? reinterpret_cast<void*>(GetProcAddress(static_cast<HINSTANCE__*>(library), name)) : nullptr;
#else
    return library ? dlsym(library, name) : nullptr;
#endif
}

} // namespace cleat::inline CLEAT_ABI::detail
