// Imitates macOS on Linux: Clang's Darwin target over glibc's headers, with Apple's integer types and
// libc++'s own record of what each release of macOS lacks. scripts/check-headers has the flags.
#pragma once

#undef __APPLE__
#undef __nonnull

// On macOS, `uint64_t` and `size_t` are different types.
#define _BITS_STDINT_INTN_H
#define _BITS_STDINT_UINTN_H
#define CLEAT_TEST_INTEGERS(bits)                                                                                      \
    using int##bits##_t = __INT##bits##_TYPE__;                                                                        \
    using uint##bits##_t = __UINT##bits##_TYPE__;
CLEAT_TEST_INTEGERS(8)
CLEAT_TEST_INTEGERS(16)
CLEAT_TEST_INTEGERS(32)
CLEAT_TEST_INTEGERS(64)

#include <__config>

#undef _LIBCPP_HAS_NO_VENDOR_AVAILABILITY_ANNOTATIONS
#define __APPLE__ 1
#include <__availability>
#undef __APPLE__

// This libc++ is older than macOS 13.3, and so marks `to_chars` for floating point as missing from every release.
#undef _LIBCPP_AVAILABILITY_TO_CHARS_FLOATING_POINT
#define _LIBCPP_AVAILABILITY_TO_CHARS_FLOATING_POINT __attribute__((availability(macos, strict, introduced = 13.3)))

// These headers must see that the C library is glibc, so they come before `__APPLE__` is defined.
#include <charconv>
#include <filesystem>
#include <thread>

#define __APPLE__ 1
#define st_mtimespec st_mtim // Apple's name for this member of `stat`

#define CLEAT_TEST_QUOTE(...) #__VA_ARGS__
#define CLEAT_TEST_TEXT(...) CLEAT_TEST_QUOTE(__VA_ARGS__)
static_assert(!std::string_view{CLEAT_TEST_TEXT(_LIBCPP_AVAILABILITY_FILESYSTEM)}.empty(),
              "libc++ does not mark what macOS lacks");
static_assert(!std::is_same_v<std::size_t, std::uint64_t>);
