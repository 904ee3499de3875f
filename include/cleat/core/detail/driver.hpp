/// \file
/// The one file through which every driver call passes, as `detail::api::clName(...)`.
#pragma once

#include <cleat/core/detail/fail.hpp>

#if defined(CLEAT_DYNAMIC) || defined(__APPLE__)
#include <atomic>
#endif

// Declares the entry points from after OpenCL 1.2, which Apple's header lacks and CL_TARGET_OPENCL_VERSION may hide.
extern "C" {
#ifndef CL_VERSION_2_0
cl_command_queue CL_API_CALL clCreateCommandQueueWithProperties(cl_context, cl_device_id, const cl_ulong*, cl_int*);
void* CL_API_CALL clSVMAlloc(cl_context, cl_bitfield, size_t, cl_uint);
void CL_API_CALL clSVMFree(cl_context, void*);
cl_int CL_API_CALL clEnqueueSVMMap(cl_command_queue, cl_bool, cl_map_flags, void*, size_t, cl_uint, const cl_event*,
                                   cl_event*);
cl_int CL_API_CALL clEnqueueSVMUnmap(cl_command_queue, void*, cl_uint, const cl_event*, cl_event*);
cl_int CL_API_CALL clEnqueueSVMMemcpy(cl_command_queue, cl_bool, void*, const void*, size_t, cl_uint, const cl_event*,
                                      cl_event*);
cl_int CL_API_CALL clEnqueueSVMMemFill(cl_command_queue, void*, const void*, size_t, size_t, cl_uint, const cl_event*,
                                       cl_event*);
cl_int CL_API_CALL clSetKernelArgSVMPointer(cl_kernel, cl_uint, const void*);
#endif
#ifndef CL_VERSION_2_1
cl_program CL_API_CALL clCreateProgramWithIL(cl_context, const void*, size_t, cl_int*);
cl_int CL_API_CALL clGetKernelSubGroupInfo(cl_kernel, cl_device_id, cl_uint, size_t, const void*, size_t, void*,
                                           size_t*);
#endif
#ifndef CL_VERSION_3_0
cl_mem CL_API_CALL clCreateBufferWithProperties(cl_context, const cl_ulong*, cl_mem_flags, size_t, void*, cl_int*);
cl_mem CL_API_CALL clCreateImageWithProperties(cl_context, const cl_ulong*, cl_mem_flags, const cl_image_format*,
                                               const cl_image_desc*, void*, cl_int*);
#endif
// Every loader exports the calls for OpenGL sharing. Their header is not included, as Apple's includes OpenGL's header.
cl_mem CL_API_CALL clCreateFromGLBuffer(cl_context, cl_mem_flags, unsigned, cl_int*);
cl_mem CL_API_CALL clCreateFromGLTexture(cl_context, cl_mem_flags, unsigned, int, unsigned, cl_int*);
cl_int CL_API_CALL clEnqueueAcquireGLObjects(cl_command_queue, cl_uint, const cl_mem*, cl_uint, const cl_event*,
                                             cl_event*);
cl_int CL_API_CALL clEnqueueReleaseGLObjects(cl_command_queue, cl_uint, const cl_mem*, cl_uint, const cl_event*,
                                             cl_event*);
}

namespace cleat::inline CLEAT_ABI::detail::api {

/// Returns the reason why the OpenCL library cannot be used, or "" if it can.
std::string unavailable();

[[noreturn]] CLEAT_COLD inline void fail_missing(std::string_view library, const char* name) {
    fail(CL_INVALID_OPERATION, {"the OpenCL library ", library, " has no entry point ", name});
}

#if defined(CLEAT_DYNAMIC) || defined(__APPLE__)

/// Returns the address of an entry point. Throws if the library or the entry point is missing.
void* resolve(const char* name);

template <class Pointer, const char* Name>
struct Entry;

/// An entry point that is looked up at its first call.
template <class Result, class... Args, const char* Name>
struct Entry<Result(CL_API_CALL*)(Args...), Name> {
    static Result CL_API_CALL call(Args... args) {
        static constinit std::atomic<void*> address{nullptr};
        void* function = address.load(std::memory_order_acquire);
        if (!function) [[unlikely]]
            address.store(function = resolve(Name), std::memory_order_release);
        return reinterpret_cast<Result(CL_API_CALL*)(Args...)>(function)(args...);
    }
};

#define CLEAT_LOOKED_UP(name)                                                                                          \
    inline constexpr char name##_name[] = #name;                                                                       \
    inline constexpr auto name = &Entry<decltype(&::name), name##_name>::call;

#endif

// In C++20 mode, GCC 16 wrongly warns about a lambda that only calls an entry point. Give such a lambda an `auto`
// parameter.
#ifdef CLEAT_DYNAMIC
#define CLEAT_ENTRY(name) CLEAT_LOOKED_UP(name)
#else
#define CLEAT_ENTRY(name) inline constexpr auto name = &::name;
#endif

// OpenCL 2.0 deprecates some calls that are the only choice on 1.2, and Apple deprecates every call.
#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4996)
#else
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif

CLEAT_ENTRY(clGetPlatformIDs)
CLEAT_ENTRY(clGetPlatformInfo)
CLEAT_ENTRY(clGetExtensionFunctionAddressForPlatform)
CLEAT_ENTRY(clGetDeviceIDs)
CLEAT_ENTRY(clGetDeviceInfo)
CLEAT_ENTRY(clCreateSubDevices)
CLEAT_ENTRY(clRetainDevice)
CLEAT_ENTRY(clReleaseDevice)
CLEAT_ENTRY(clCreateContext)
CLEAT_ENTRY(clRetainContext)
CLEAT_ENTRY(clReleaseContext)
CLEAT_ENTRY(clGetContextInfo)
CLEAT_ENTRY(clCreateCommandQueue)
CLEAT_ENTRY(clRetainCommandQueue)
CLEAT_ENTRY(clReleaseCommandQueue)
CLEAT_ENTRY(clGetCommandQueueInfo)
CLEAT_ENTRY(clFlush)
CLEAT_ENTRY(clFinish)
CLEAT_ENTRY(clCreateBuffer)
CLEAT_ENTRY(clCreateSubBuffer)
CLEAT_ENTRY(clCreateImage)
CLEAT_ENTRY(clRetainMemObject)
CLEAT_ENTRY(clReleaseMemObject)
CLEAT_ENTRY(clGetSupportedImageFormats)
CLEAT_ENTRY(clGetMemObjectInfo)
CLEAT_ENTRY(clGetImageInfo)
CLEAT_ENTRY(clCreateSampler)
CLEAT_ENTRY(clRetainSampler)
CLEAT_ENTRY(clReleaseSampler)
CLEAT_ENTRY(clGetSamplerInfo)
CLEAT_ENTRY(clCreateProgramWithSource)
CLEAT_ENTRY(clCreateProgramWithBinary)
CLEAT_ENTRY(clCreateProgramWithBuiltInKernels)
CLEAT_ENTRY(clRetainProgram)
CLEAT_ENTRY(clReleaseProgram)
CLEAT_ENTRY(clBuildProgram)
CLEAT_ENTRY(clCompileProgram)
CLEAT_ENTRY(clLinkProgram)
CLEAT_ENTRY(clGetProgramInfo)
CLEAT_ENTRY(clGetProgramBuildInfo)
CLEAT_ENTRY(clCreateKernel)
CLEAT_ENTRY(clRetainKernel)
CLEAT_ENTRY(clReleaseKernel)
CLEAT_ENTRY(clSetKernelArg)
CLEAT_ENTRY(clGetKernelInfo)
CLEAT_ENTRY(clGetKernelArgInfo)
CLEAT_ENTRY(clGetKernelWorkGroupInfo)
CLEAT_ENTRY(clWaitForEvents)
CLEAT_ENTRY(clGetEventInfo)
CLEAT_ENTRY(clCreateUserEvent)
CLEAT_ENTRY(clRetainEvent)
CLEAT_ENTRY(clReleaseEvent)
CLEAT_ENTRY(clSetUserEventStatus)
CLEAT_ENTRY(clSetEventCallback)
CLEAT_ENTRY(clGetEventProfilingInfo)
CLEAT_ENTRY(clEnqueueReadBuffer)
CLEAT_ENTRY(clEnqueueReadBufferRect)
CLEAT_ENTRY(clEnqueueWriteBuffer)
CLEAT_ENTRY(clEnqueueWriteBufferRect)
CLEAT_ENTRY(clEnqueueFillBuffer)
CLEAT_ENTRY(clEnqueueCopyBuffer)
CLEAT_ENTRY(clEnqueueCopyBufferRect)
CLEAT_ENTRY(clEnqueueReadImage)
CLEAT_ENTRY(clEnqueueWriteImage)
CLEAT_ENTRY(clEnqueueFillImage)
CLEAT_ENTRY(clEnqueueCopyImage)
CLEAT_ENTRY(clEnqueueCopyImageToBuffer)
CLEAT_ENTRY(clEnqueueCopyBufferToImage)
CLEAT_ENTRY(clEnqueueMapBuffer)
CLEAT_ENTRY(clEnqueueMapImage)
CLEAT_ENTRY(clEnqueueUnmapMemObject)
CLEAT_ENTRY(clEnqueueMigrateMemObjects)
CLEAT_ENTRY(clEnqueueNDRangeKernel)
CLEAT_ENTRY(clEnqueueMarkerWithWaitList)
CLEAT_ENTRY(clEnqueueBarrierWithWaitList)

// These calls are only for a context that shares with OpenGL.
CLEAT_ENTRY(clCreateFromGLBuffer)
CLEAT_ENTRY(clCreateFromGLTexture)
CLEAT_ENTRY(clEnqueueAcquireGLObjects)
CLEAT_ENTRY(clEnqueueReleaseGLObjects)

// An OpenCL 1.2 library lacks the remaining entry points, and a program must still link against it. On macOS they are
// looked up, because Apple's linker refuses even a weak reference to a symbol that no library has. On ELF systems they
// are weak references, because a look-up would miss a loader that is linked statically.
#if defined(__APPLE__)
#undef CLEAT_ENTRY
#define CLEAT_ENTRY(name) CLEAT_LOOKED_UP(name)
#elif defined(__ELF__) && !defined(CLEAT_DYNAMIC)
#undef CLEAT_ENTRY
#define CLEAT_ENTRY(name)                                                                                              \
    [[gnu::weakref(#name)]] static decltype(::name) name##_weak;                                                       \
    inline constexpr decltype(&::name) name = [](auto... args) {                                                       \
        if (!name##_weak)                                                                                              \
            fail_missing("that is linked", #name);                                                                     \
        return name##_weak(args...);                                                                                   \
    };
#endif

// Check the device's version before making these calls, as a loader may export a call that the platform lacks.
CLEAT_ENTRY(clCreateCommandQueueWithProperties)
CLEAT_ENTRY(clSVMAlloc)
CLEAT_ENTRY(clSVMFree)
CLEAT_ENTRY(clEnqueueSVMMap)
CLEAT_ENTRY(clEnqueueSVMUnmap)
CLEAT_ENTRY(clEnqueueSVMMemcpy)
CLEAT_ENTRY(clEnqueueSVMMemFill)
CLEAT_ENTRY(clSetKernelArgSVMPointer)
CLEAT_ENTRY(clCreateProgramWithIL)
CLEAT_ENTRY(clGetKernelSubGroupInfo)
CLEAT_ENTRY(clCreateBufferWithProperties)
CLEAT_ENTRY(clCreateImageWithProperties)

#ifdef _MSC_VER
#pragma warning(pop)
#else
#pragma GCC diagnostic pop
#endif
#undef CLEAT_ENTRY
#undef CLEAT_LOOKED_UP

} // namespace cleat::inline CLEAT_ABI::detail::api

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/driver.ipp>
#endif
