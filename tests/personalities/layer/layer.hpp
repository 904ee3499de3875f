// A layer for the OpenCL loader that passes every call on to the real driver, so that kernels really run, while it
// answers and misbehaves as another driver does. CLEAT_PERSONALITY names which.
#pragma once

#include <CL/cl_layer.h>
#include <array>

#include <cstring>
#include <string_view>
#include <tuple>

namespace personality {

using Table = cl_icd_dispatch;

inline Table real;  ///< The driver beneath.
inline Table shown; ///< What the program calls.

/// Puts `function(next, arguments...)`, a lambda with no captures, in front of one entry.
template <auto entry, class Function>
void wrap(Function) {
    static const auto next = shown.*entry;
    shown.*entry = [](auto... arguments) { return Function{}(next, arguments...); };
}

/// The end of a `clGet...Info` call.
struct Reply {
    std::size_t capacity;
    void* out;
    std::size_t* size;

    [[nodiscard]] cl_int bytes(const void* data, std::size_t count) const {
        if (out && capacity < count)
            return CL_INVALID_VALUE;
        if (out)
            std::memcpy(out, data, count);
        if (size)
            *size = count;
        return CL_SUCCESS;
    }
    [[nodiscard]] cl_int text(const char* words) const { return bytes(words, std::strlen(words) + 1); }
    template <class T>
    [[nodiscard]] cl_int value(const T& one) const {
        return bytes(&one, sizeof one);
    }
};

/// Asks the real driver for a plain value.
template <class T, class Getter, class... Subject>
T ask(Getter getter, cl_uint query, Subject... subject) {
    T value{};
    getter(subject..., query, sizeof value, &value, nullptr); // NOLINT(bugprone-sizeof-expression): may be a handle
    return value;
}

inline cl_int status_of(cl_event event) {
    return ask<cl_int>(real.clGetEventInfo, CL_EVENT_COMMAND_EXECUTION_STATUS, event);
}

/// An offset or a size, cut to 32 bits. Null gives zeros.
inline std::array<std::size_t, 3> low_halves(const std::size_t* values, cl_uint dimensions) {
    std::array<std::size_t, 3> cut{};
    for (cl_uint axis = 0; values && axis < dimensions; ++axis)
        cut.at(axis) = static_cast<cl_uint>(values[axis]);
    return cut;
}

/// What a driver says of itself and its device.
struct Disguise {
    const char* platform;
    const char* platform_version;
    const char* device;
    const char* vendor;
    const char* version;
    const char* c_version;
    cl_uint units;
    std::size_t max_group;
    bool unified_memory;
    bool fp64;
    bool svm;
    bool out_of_order;
    const char* more_extensions = "";
};

void wear(const Disguise& disguise);

/// cleat takes the platform for another, and so no longer works around PoCL's own faults.
void hide_pocl();

/// Whether a command of the queue has not ended while a user event is unset. Needs `hide_pocl`.
bool may_be_gated(cl_command_queue queue);

void act_as_amd();
void act_as_apple();
void act_as_clvk();
void act_as_discrete();
void act_as_embedded();
void act_as_intel();
void act_as_openclon12();
void act_as_small();
void act_as_uninformed();

} // namespace personality
