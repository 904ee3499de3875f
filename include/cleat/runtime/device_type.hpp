/// \file
/// The kinds of device.
#pragma once

#include <cleat/core/detail/text.hpp>

#include <iosfwd>

namespace cleat::inline CLEAT_ABI {

/// A kind of device, or several joined with `|`.
enum class DeviceType : cl_device_type {
    cpu = CL_DEVICE_TYPE_CPU,
    gpu = CL_DEVICE_TYPE_GPU,
    accelerator = CL_DEVICE_TYPE_ACCELERATOR,
    custom = CL_DEVICE_TYPE_CUSTOM, ///< Runs built-in kernels only.
    all = cpu | gpu | accelerator | custom,
};

/// Returns the device types that are in `a` or `b`.
constexpr DeviceType operator|(DeviceType a, DeviceType b) noexcept {
    return static_cast<DeviceType>(static_cast<cl_device_type>(a) | static_cast<cl_device_type>(b));
}

/// Returns the device types that are in both `a` and `b`.
constexpr DeviceType operator&(DeviceType a, DeviceType b) noexcept {
    return static_cast<DeviceType>(static_cast<cl_device_type>(a) & static_cast<cl_device_type>(b));
}

/// Returns the names of the device types, such as "gpu" or "cpu|gpu".
CLEAT_SETUP inline std::string to_string(DeviceType type) {
    constexpr const char* names[] = {"cpu", "gpu", "accelerator", "custom"}; // in the order of their bits
    std::string out;
    cl_device_type bit = CL_DEVICE_TYPE_CPU;
    for (const char* name : names) {
        if ((static_cast<cl_device_type>(type) & bit) != 0)
            detail::append(out, {out.empty() ? "" : "|", name});
        bit <<= 1;
    }
    return out;
}

/// Prints the names of the device types, such as "gpu" or "cpu|gpu".
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, DeviceType type) {
    return out << to_string(type);
}

} // namespace cleat::inline CLEAT_ABI
