/// \file
/// The Windows functions that cleat calls, and conversions to the UTF-16 that they take. Empty on other systems.
#pragma once

#include <cleat/core/config.hpp>

#ifdef _WIN32

#include <cstdint>
#include <string>
#include <string_view>

// The functions are declared with the same types as in <windows.h>, to keep that header's macros out of users' code.
#define CLEAT_IMPORT(Result) __declspec(dllimport) Result __stdcall
struct HINSTANCE__;
struct _SECURITY_ATTRIBUTES;
extern "C" {
CLEAT_IMPORT(int) MultiByteToWideChar(unsigned, unsigned long, const char*, int, wchar_t*, int);
CLEAT_IMPORT(int) WideCharToMultiByte(unsigned, unsigned long, const wchar_t*, int, char*, int, const char*, int*);
CLEAT_IMPORT(unsigned long) GetEnvironmentVariableW(const wchar_t*, wchar_t*, unsigned long);

CLEAT_IMPORT(void*)
CreateFileW(const wchar_t*, unsigned long, unsigned long, _SECURITY_ATTRIBUTES*, unsigned long, unsigned long, void*);
CLEAT_IMPORT(int) CloseHandle(void*);
CLEAT_IMPORT(unsigned long) GetFinalPathNameByHandleW(void*, wchar_t*, unsigned long, unsigned long);
CLEAT_IMPORT(unsigned long) GetFullPathNameW(const wchar_t*, unsigned long, wchar_t*, wchar_t**);
CLEAT_IMPORT(int) WriteConsoleW(void*, const void*, unsigned long, unsigned long*, void*);

CLEAT_IMPORT(HINSTANCE__*) LoadLibraryW(const wchar_t*);
CLEAT_IMPORT(HINSTANCE__*) GetModuleHandleW(const wchar_t*);
CLEAT_IMPORT(int) GetModuleHandleExW(unsigned long, const wchar_t*, HINSTANCE__**);
__declspec(dllimport) std::intptr_t(__stdcall* __stdcall GetProcAddress(HINSTANCE__*, const char*))();

CLEAT_IMPORT(void*)
CreateFileMappingW(void*, _SECURITY_ATTRIBUTES*, unsigned long, unsigned long, unsigned long, const wchar_t*);
#ifdef _WIN64
CLEAT_IMPORT(void*) MapViewOfFile(void*, unsigned long, unsigned long, unsigned long, unsigned long long);
#else
CLEAT_IMPORT(void*) MapViewOfFile(void*, unsigned long, unsigned long, unsigned long, unsigned long);
#endif
}
#undef CLEAT_IMPORT

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr unsigned utf8_code_page = 65001;

inline void* invalid_handle() noexcept {
    return reinterpret_cast<void*>(std::intptr_t{-1}); // NOLINT(performance-no-int-to-ptr)
}

/// Converts UTF-8 to UTF-16. Invalid sequences become U+FFFD.
CLEAT_SETUP inline std::wstring wide(std::string_view from) {
    std::wstring out(from.size(), 0);
    out.resize(static_cast<std::size_t>(MultiByteToWideChar(
        utf8_code_page, 0, from.data(), static_cast<int>(from.size()), out.data(), static_cast<int>(out.size()))));
    return out;
}

/// Converts UTF-16 to UTF-8. Invalid sequences become U+FFFD.
CLEAT_SETUP inline std::string narrow(std::wstring_view from) {
    std::string out(3 * from.size(), 0);
    out.resize(
        static_cast<std::size_t>(WideCharToMultiByte(utf8_code_page, 0, from.data(), static_cast<int>(from.size()),
                                                     out.data(), static_cast<int>(out.size()), nullptr, nullptr)));
    return out;
}

/// Returns the text that `call(buffer, size)` writes, or "" if the call fails. `call` returns the text's length, or the
/// size that it needs if the buffer is too small.
template <class Call>
std::wstring wide_result(Call call) {
    std::wstring out(1, 0);
    std::size_t size = 0;
    while ((size = call(out.data(), static_cast<unsigned long>(out.size()))) >= out.size())
        out.resize(size + 1);
    out.resize(size);
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail

#endif
