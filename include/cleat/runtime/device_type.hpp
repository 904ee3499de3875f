/// \file
/// The kinds of device.
#pragma once

#include <cleat/core/config.hpp>

#include <iosfwd>
#include <string>

namespace cleat::inline CLEAT_ABI {

/// A kind of device, or several joined with `|`.
enum class DeviceType : cl_device_type {
    cpu = CL_DEVICE_TYPE_CPU,
    gpu = CL_DEVICE_TYPE_GPU,
    accelerator = CL_DEVICE_TYPE_ACCELERATOR,
    custom = CL_DEVICE_TYPE_CUSTOM, ///< Runs built-in kernels only.
    all = cpu | gpu | accelerator | custom,
};

/// Returns the types that are in `a` or `b`.
constexpr DeviceType operator|(DeviceType a, DeviceType b) noexcept {
    return static_cast<DeviceType>(static_cast<cl_device_type>(a) | static_cast<cl_device_type>(b));
}

/// Returns the types that are in both `a` and `b`.
constexpr DeviceType operator&(DeviceType a, DeviceType b) noexcept {
    return static_cast<DeviceType>(static_cast<cl_device_type>(a) & static_cast<cl_device_type>(b));
}

/// Returns the names of the types, such as "gpu" or "cpu|gpu".
std::string to_string(DeviceType type);

/// Prints `to_string(type)`.
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, DeviceType type) {
    return out << to_string(type);
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/device_type.ipp>
#endif
