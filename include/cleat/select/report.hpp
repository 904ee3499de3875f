/// \file
/// A readable description of a device.
#pragma once

#include <cleat/select/estimate.hpp>
#include <cleat/select/read_facts.hpp>

namespace cleat::inline CLEAT_ABI {

/// Returns a description of a device in many lines: identity, versions, units and clock, work sizes, vector widths,
/// timer, memory, image limits and extensions. A line is left out if the driver does not answer its query. The layout
/// is meant for people, and may change.
[[nodiscard]] std::string report(const Device& device);

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/report.ipp>
#endif
