/// \file
/// The OpenCL C header, the library's version and the macros that every header uses.
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif

#if __has_include(<CL/cl.h>)
#include <CL/cl.h>
#else
#include <OpenCL/cl.h>
#endif

#if CL_TARGET_OPENCL_VERSION < 120
#error "cleat needs CL_TARGET_OPENCL_VERSION 120 or later"
#endif

#define CLEAT_VERSION_MAJOR 0 ///< The first number of cleat's version.
#define CLEAT_VERSION_MINOR 1 ///< The second.
#define CLEAT_VERSION_PATCH 0 ///< The third.

// Linked and run-time-loaded builds get distinct symbols, so one program may hold both.
#ifdef CLEAT_DYNAMIC
#define CLEAT_ABI loaded
#else
#define CLEAT_ABI linked
#endif

// CLEAT_COLD is for code that runs once or on failure: it stays out of hot paths, and compiles faster.
// CLEAT_HOT is for the few steps of a launch whose checks fold away only when they are inlined.
#ifdef __GNUC__
#define CLEAT_COLD [[gnu::cold]]
#define CLEAT_HOT [[gnu::always_inline]]
#else
#define CLEAT_COLD
#define CLEAT_HOT
#endif
