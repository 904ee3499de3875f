/// \file
/// Tells hardware drivers from layers, software rasterisers and simulators.
#pragma once

#include <cleat/runtime/driver_kind.hpp>
#include <cleat/select/facts.hpp>

namespace cleat::inline CLEAT_ABI {

/// Returns the kind of a device's driver, judged by the names of the device and its platform.
[[nodiscard]] DriverKind driver_kind(const DeviceFacts& facts);

/// Returns the name of a `DriverKind`, such as "native".
[[nodiscard]] std::string to_string(DriverKind kind);

namespace detail {

/// Whether the host's processor does the work, whichever other kinds the device claims.
bool runs_on_cpu(const DeviceFacts& facts);

} // namespace detail
} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/driver_kind.ipp>
#endif
