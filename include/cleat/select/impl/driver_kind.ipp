#pragma once

#include <cleat/select/detail/names.hpp>
#include <cleat/select/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE DriverKind driver_kind(const DeviceFacts& facts) {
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

CLEAT_INLINE std::string to_string(DriverKind kind) {
    constexpr const char* names[] = {"native", "layer", "software", "simulator"};
    return names[static_cast<int>(kind)];
}

namespace detail {

CLEAT_INLINE bool runs_on_cpu(const DeviceFacts& facts) {
    return (facts.type & DeviceType::cpu) == DeviceType::cpu || driver_kind(facts) >= DriverKind::software;
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
