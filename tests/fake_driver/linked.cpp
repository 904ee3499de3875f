// Compiled into each program that links to the fake driver: points the loader at it, and hides its unused platforms.

#include "fake_driver.hpp"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>

namespace {

[[gnu::constructor(101)]] void choose_fake_driver() {
    setenv("OCL_ICD_VENDORS", CLEAT_FAKE_VENDORS, 1);
    setenv("OCL_ICD_PLATFORM_SORT", "none", 1);
    unsetenv("OCL_ICD_FILENAMES");
    unsetenv("CLEAT_DEVICE");
}

} // namespace

extern "C" cl_int CL_API_CALL clGetPlatformIDs(cl_uint num_entries, cl_platform_id* platforms, cl_uint* num_platforms) {
    static const auto loader = reinterpret_cast<decltype(&clGetPlatformIDs)>(dlsym(RTLD_NEXT, "clGetPlatformIDs"));
    const int in_use = fake::list_platforms();
    const auto number = static_cast<cl_uint>(std::max(in_use, 0));
    if (num_platforms != nullptr)
        *num_platforms = number;
    if (in_use < 0)
        return in_use;
    cl_uint all = 0;
    return loader(std::min(num_entries, number), platforms, &all);
}
