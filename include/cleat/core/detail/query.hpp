/// \file
/// Typed answers from the `clGet...Info` functions.
#pragma once

#include <cleat/core/detail/driver.hpp>
#include <cleat/core/detail/query_table.hpp>

#include <optional>
#include <type_traits>

namespace cleat::inline CLEAT_ABI::detail {

/// The subject of a query about one parameter of a kernel.
struct OnParameter {
    cl_kernel kernel;
    cl_uint index;
};

#define CLEAT_GETTER(Subject, function, ...)                                                                           \
    inline cl_int get_info(Subject subject, cl_uint name, std::size_t size, void* value, std::size_t* needed) {        \
        return (function)(__VA_ARGS__, name, size, value, needed);                                                     \
    }
CLEAT_GETTER(cl_platform_id, api::clGetPlatformInfo, subject)
CLEAT_GETTER(cl_device_id, api::clGetDeviceInfo, subject)
CLEAT_GETTER(cl_context, api::clGetContextInfo, subject)
CLEAT_GETTER(cl_command_queue, api::clGetCommandQueueInfo, subject)
CLEAT_GETTER(cl_mem, name >> 4 == CL_IMAGE_FORMAT >> 4 ? api::clGetImageInfo : api::clGetMemObjectInfo, subject)
CLEAT_GETTER(cl_sampler, api::clGetSamplerInfo, subject)
CLEAT_GETTER(cl_program, api::clGetProgramInfo, subject)
CLEAT_GETTER(OnDevice<cl_program>, api::clGetProgramBuildInfo, subject.raw, subject.device)
CLEAT_GETTER(cl_kernel, api::clGetKernelInfo, subject)
CLEAT_GETTER(OnDevice<cl_kernel>, api::clGetKernelWorkGroupInfo, subject.raw, subject.device)
CLEAT_GETTER(OnParameter, api::clGetKernelArgInfo, subject.kernel, subject.index)
CLEAT_GETTER(cl_event,
             name >> 4 == CL_PROFILING_COMMAND_START >> 4 ? api::clGetEventProfilingInfo : api::clGetEventInfo, subject)
#undef CLEAT_GETTER

/// Reads an answer into a plain value, a vector of plain values, or a string, and returns the driver's error code. A
/// string is trimmed, unless it is a program's source.
template <class Subject, class T>
cl_int read_info(Subject subject, cl_uint name, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        cl_bool flag = CL_FALSE;
        const cl_int code = read_info(subject, name, flag);
        value = flag != CL_FALSE;
        return code;
    } else if constexpr (std::is_trivially_copyable_v<T>) {
        return get_info(subject, name, sizeof(T), &value, nullptr);
    } else {
        constexpr std::size_t element = sizeof(typename T::value_type);
        std::size_t bytes = 0;
        if (const cl_int code = get_info(subject, name, 0, nullptr, &bytes); code != CL_SUCCESS || bytes == 0)
            return code;
        value = T((bytes + element - 1) / element, typename T::value_type{});
        const cl_int code = get_info(subject, name, bytes, value.data(), nullptr);
        if constexpr (std::is_same_v<T, std::string>) {
            const std::string_view whole = value.c_str();
            value = std::string{name == CL_PROGRAM_SOURCE ? whole : trim(whole)};
        }
        return code;
    }
}

[[noreturn]] CLEAT_COLD inline void fail_query(cl_int code, cl_uint name) {
    fail(code, {"the driver did not answer the query 0x", hex(name)});
}

template <class T, class Subject>
T query(Subject subject, cl_uint name) {
    T value{};
    if (const cl_int code = read_info(subject, name, value); code != CL_SUCCESS)
        fail_query(code, name);
    return value;
}

/// Returns `fallback` if the query fails.
template <class T, class Subject>
T query_or(Subject subject, cl_uint name, T fallback = {}) {
    T value{};
    if (read_info(subject, name, value) != CL_SUCCESS)
        return fallback;
    return value;
}

template <class Subject, cl_uint Name>
using Answer = typename QueryType<Subject, Name>::type;

/// Makes a standard query, whose result type comes from query_table.hpp.
template <cl_uint Name, class Subject>
auto query(Subject subject) {
    static_assert(
        requires { typename Answer<Subject, Name>; },
        "cleat: not a standard query of this object; for a vendor's query write info<ResultType>(name)");
    return query<Answer<Subject, Name>>(subject, Name);
}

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
