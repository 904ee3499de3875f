/// \file
/// Identifies a driver by the names of its platform and device. No other file tells drivers apart.
#pragma once

#include <cleat/runtime/detail/drivers/names.hpp>
#include <cleat/runtime/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI::detail {

enum class Driver { other, amd, apple, beignet, clover, clvk, intel, nvidia, oclgrind, openclon12, pocl, rusticl };

CLEAT_SETUP inline Driver driver_of(std::string_view platform) {
    struct Row {
        Driver driver;
        std::string_view patterns;
    };
    static constexpr Row rows[] = {
        {Driver::amd, "amd"},
        {Driver::apple, "apple"},
        {Driver::beignet, "intel gen ocl"},
        {Driver::clover, "clover"},
        {Driver::clvk, "clvk"},
        {Driver::intel, "intel"},
        {Driver::nvidia, "nvidia"},
        {Driver::oclgrind, "oclgrind"},
        {Driver::openclon12, "openclon12"},
        {Driver::pocl, "portable computing"},
        {Driver::rusticl, "rusticl"},
    };
    for (const Row& row : rows)
        if (mentions(platform, row.patterns))
            return row.driver;
    return Driver::other;
}

CLEAT_SETUP inline DriverKind kind_of_driver(std::string_view platform, std::string_view device) {
    struct Row {
        DriverKind kind;
        std::string_view patterns;
    };
    static constexpr Row rows[] = {
        {DriverKind::simulator, "oclgrind|simulator|emulation|emulator|gpgpu-sim"},
        {DriverKind::software, "llvmpipe|lavapipe|softpipe|swiftshader|microsoft basic render"},
        {DriverKind::layer, "openclon12|d3d12|direct3d12|clvk|zink|virgl|angle platform"},
    };
    for (const Row& row : rows)
        if (mentions(device, row.patterns) || mentions(platform, row.patterns))
            return row.kind;
    return DriverKind::native;
}

} // namespace cleat::inline CLEAT_ABI::detail
