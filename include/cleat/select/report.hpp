/// \file
/// A readable description of a device.
#pragma once

#include <cleat/select/estimate.hpp>
#include <cleat/select/read_facts.hpp>

namespace cleat::inline CLEAT_ABI {

/// Many lines on a device: identity, versions, units and clock, work sizes, vector widths, timer, memory, image limits
/// and extensions. What the driver does not answer is left out. The layout is for people, and may change.
[[nodiscard]] std::string report(const Device& device);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/report.ipp>
#endif
