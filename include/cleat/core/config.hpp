/// \file
/// The OpenCL C header, the library's version and the macros that every header uses.
#pragma once

// Each check includes a file that does not exist, because compilers continue after an #error and would bury it under
// hundreds of other errors. MSVC's __cplusplus is 199711L unless a flag corrects it.
#if defined(_MSVC_LANG) && _MSVC_LANG < 202002L
#include "cleat needs C++20: compile with /std:c++20 or later"
#elif defined(_MSVC_LANG) && !defined(_CPPUNWIND)
#include "cleat needs exceptions: compile with /EHsc"
#elif defined(__GNUC__) && __cplusplus < 202002L
#include "cleat needs C++20: compile with -std=c++20 or later"
#elif defined(__GNUC__) && !defined(__cpp_exceptions)
#include "cleat needs exceptions: compile without -fno-exceptions"
#elif defined(CL_TARGET_OPENCL_VERSION) && CL_TARGET_OPENCL_VERSION < 120
#include "cleat needs CL_TARGET_OPENCL_VERSION 120 or later"
#endif

#include <cleat/core/detail/abi.hpp>

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif

#if __has_include(<CL/cl.h>)
#include <CL/cl.h>
#else
#include <OpenCL/cl.h>
#endif

#define CLEAT_VERSION_MAJOR 0 ///< cleat's major version.
#define CLEAT_VERSION_MINOR 5 ///< cleat's minor version.
#define CLEAT_VERSION_PATCH 0 ///< cleat's patch version.

// CLEAT_COLD is only for functions that never return, because GCC treats the code after a cold call as cold too.
// CLEAT_HOT is for the few steps of a launch whose checks are optimised away only when they are inlined.
#ifdef __GNUC__
#define CLEAT_COLD [[gnu::cold]]
#define CLEAT_HOT [[gnu::always_inline]]
#else
#define CLEAT_COLD
#define CLEAT_HOT
#endif

// CLEAT_SETUP is for code that is off the launch path. GCC makes it small and leaves out its costly passes, which
// shortens the compile. The options are one string, because GCC allocates memory for each string at each use.
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)
#define CLEAT_SETUP                                                                                                    \
    [[gnu::noinline,                                                                                                   \
      gnu::optimize("Os,no-dse,no-expensive-optimizations,no-forward-propagate,no-gcse,no-rerun-cse-after-loop,"       \
                    "no-schedule-insns2,no-thread-jumps,no-tree-dominator-opts,no-tree-loop-optimize,no-tree-pre,"     \
                    "no-tree-pta,no-tree-vrp")]]
#elif defined(__GNUC__)
#define CLEAT_SETUP [[gnu::noinline]]
#else
#define CLEAT_SETUP
#endif

// CLEAT_PER_MODULE gives each shared library its own copy of a function or variable, whatever the default visibility.
// CLEAT_EXCEPTION marks the types that one shared library may throw and another may catch.
#if defined(__GNUC__) && !defined(_WIN32)
#define CLEAT_PER_MODULE [[gnu::visibility("hidden")]]
#define CLEAT_EXCEPTION [[gnu::visibility("default")]]
#else
#define CLEAT_PER_MODULE
#define CLEAT_EXCEPTION
#endif

// CLEAT_INLINE begins each body in an impl/ folder. CLEAT_INLINE_FAST takes its place where each call of an algorithm
// runs the body before its first launch.
#ifdef CLEAT_SEPARATE_COMPILATION
#define CLEAT_INLINE CLEAT_SETUP
#define CLEAT_INLINE_FAST
#else
#define CLEAT_INLINE CLEAT_SETUP inline
#define CLEAT_INLINE_FAST inline
#endif
