/// \file
/// How a driver reaches its hardware.
#pragma once

#include <cleat/core/config.hpp>

namespace cleat::inline CLEAT_ABI {

/// How a driver reaches its hardware. Ranking puts the last two kinds after all hardware, whatever the estimates.
enum class DriverKind {
    native,    ///< The driver runs the hardware directly.
    layer,     ///< The driver works through another interface, as OpenCLOn12 and clvk do.
    software,  ///< The driver is a software rasteriser, even if it calls itself a GPU.
    simulator, ///< The driver is a simulator or emulator, such as Oclgrind.
};

} // namespace cleat::inline CLEAT_ABI
