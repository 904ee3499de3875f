/// \file
/// What selection knows of a device, as plain data.
#pragma once

#include <cleat/core/version.hpp>
#include <cleat/runtime/device_type.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace cleat::inline CLEAT_ABI {

/// A driver's answers about one device. A query that failed leaves its field at the default.
struct DeviceFacts {
    std::string name{};         ///< The driver's name for the device, such as "gfx1030".
    std::string board_name{};   ///< The product's name, which AMD's driver reports separately.
    std::string vendor{};       ///< The device's maker.
    std::string platform{};     ///< The name of the device's platform.
    std::string version_text{}; ///< `CL_DEVICE_VERSION` in full, where some drivers name the chip.
    std::string extensions{};   ///< The names of the device's extensions, separated by spaces.

    std::uint32_t vendor_id = 0;       ///< A PCI vendor id, or the driver's own.
    DeviceType type = DeviceType::gpu; ///< Every type that the device claims.
    Version version{};                 ///< The lower of the device's and the platform's OpenCL versions.
    Version c_version{};               ///< The version of OpenCL C.
    std::uint32_t compute_units = 0;   ///< The reported count of SMs, CUs, EUs or hardware threads.
    std::uint32_t clock_mhz = 0;       ///< The reported clock, which may be 0 or an idle clock.
    std::uint64_t memory = 0;          ///< Global memory, in bytes.

    bool available = true;   ///< Whether the device can take work.
    bool compiler = true;    ///< Whether the device can build source.
    bool images = false;     ///< Whether the device supports images.
    bool fp64 = false;       ///< Whether kernels can use `double`.
    bool fma = false;        ///< Whether the device claims a fused multiply-add.
    bool sub_device = false; ///< Whether the device is a part of another device.

    std::uint32_t float_vector_width = 0; ///< The `float`s in a native vector.
    std::uint32_t int_vector_width = 0;   ///< The `int`s in a native vector.
    Version compute_capability{};         ///< NVIDIA's compute capability.
    Version gfx_ip{};                     ///< AMD's graphics generation.
    std::uint32_t simd_lanes = 0;         ///< AMD's SIMDs per unit x their width x their instruction width.
    Version intel_ip{};                   ///< Intel's graphics generation, such as 12.55.

    std::string uuid{};        ///< The device's UUID, in hexadecimal.
    std::string pci_address{}; ///< The device's PCI address, such as "0000:01:00.0".

    std::optional<bool> shares_host_memory{}; ///< Whether the device works in the host's memory.
    std::vector<Version> c_versions{};        ///< Every version of OpenCL C, as `Device::c_versions()` gives them.

    /// Returns the name to show to a user, such as "AMD Radeon RX 6800 (gfx1030)".
    [[nodiscard]] CLEAT_SETUP std::string title() const {
        return board_name.empty() || board_name == name ? name : detail::text({board_name, " (", name, ")"});
    }
};

} // namespace cleat::inline CLEAT_ABI
