/// \file
/// What a program needs of a device.
#pragma once

#include <cleat/runtime/device.hpp>
#include <cleat/select/facts.hpp>

namespace cleat::inline CLEAT_ABI {

/// What a device must offer. The defaults ask for nothing.
struct Requirements {
    DeviceType type = DeviceType::all; ///< The device must have one of these types.
    Version min_version{};             ///< The lowest OpenCL version, for both the device and its platform.
    /// The lowest version of OpenCL C. A device that lists only 3.0 does not meet 2.0.
    Version min_c_version{};
    bool images = false; ///< Whether the device must support images.
    /// Whether the device must support `double`. Devices are then ranked by their fp64 rate.
    bool fp64 = false;
    std::uint64_t min_memory = 0;          ///< The least global memory, in bytes.
    std::vector<std::string> extensions{}; ///< The full names of the extensions that the device must have.
    std::string name{};                    ///< A part of the device's or board's name, in any letter case.
    std::string platform{};                ///< A part of the platform's name, in any letter case.
    /// Your own test, which is called only for devices that meet the other requirements. If it returns false or throws
    /// an `Error`, the device is rejected.
    std::function<bool(const Device&)> predicate{};
    /// Your own score, such as `measured_fp32`, which replaces the estimate. The highest score ranks first. If it
    /// throws an `Error`, the device is rejected.
    std::function<double(const Device&)> score{};
    /// The device's UUID, such as the `deviceUUID` of a Vulkan device. A device that reports no UUID is rejected.
    std::optional<std::array<std::uint8_t, 16>> uuid{};
};

} // namespace cleat::inline CLEAT_ABI
