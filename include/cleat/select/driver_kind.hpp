/// \file
/// Tells hardware from what only looks like it.
#pragma once

#include <cleat/select/facts.hpp>
#include <cleat/select/names.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a driver reaches its hardware. Ranking puts each kind before the next, whatever the estimates.
enum class DriverKind {
    native,    ///< Directly.
    layer,     ///< Through another interface, as OpenCLOn12 and clvk do.
    software,  ///< It is a software rasteriser, even if it calls itself a GPU.
    simulator, ///< It is a simulator or emulator, such as Oclgrind.
};

/// The kind of a device's driver, from its names.
[[nodiscard]] CLEAT_COLD inline DriverKind driver_kind(const DeviceFacts& facts) {
    struct Row {
        DriverKind kind;
        std::string_view patterns;
    };
    constexpr Row rows[] = {
        {DriverKind::simulator, "oclgrind|simulator|emulation|emulator|gpgpu-sim"},
        {DriverKind::software, "llvmpipe|lavapipe|softpipe|swiftshader|microsoft basic render"},
        {DriverKind::layer, "openclon12|d3d12|direct3d12|clvk|zink|virgl|angle platform"},
    };
    for (const Row& row : rows)
        if (detail::mentions(facts.name, row.patterns) || detail::mentions(facts.platform, row.patterns))
            return row.kind;
    return DriverKind::native;
}

/// Such as "native".
[[nodiscard]] CLEAT_COLD inline std::string to_string(DriverKind kind) {
    constexpr const char* names[] = {"native", "layer", "software", "simulator"};
    return names[static_cast<int>(kind)];
}

namespace detail {

/// Whether the host's processor does the work, whichever other kinds the device claims.
CLEAT_COLD inline bool runs_on_cpu(const DeviceFacts& facts) {
    return (facts.type & DeviceType::cpu) == DeviceType::cpu || driver_kind(facts) >= DriverKind::software;
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
