/// \file
/// Asks a driver for the facts of a device.
#pragma once

#include <cleat/runtime/device.hpp>
#include <cleat/select/facts.hpp>

namespace cleat::inline CLEAT_ABI {

/// Reads a device's facts without creating a context. A failed query leaves its field at the default. Throws an `Error`
/// if `device` is empty.
[[nodiscard]] DeviceFacts device_facts(const Device& device);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/read_facts.ipp>
#endif
