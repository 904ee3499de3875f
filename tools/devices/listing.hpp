#pragma once

#include <cleat/select/driver_kind.hpp>
#include <cleat/select/measure.hpp>
#include <cleat/select/survey_devices.hpp>

#include <iosfwd>
#include <optional>

/// One device, with its verdict.
struct Entry {
    cleat::DeviceVerdict verdict;
    std::optional<cleat::Measurement> measured;
};

/// The ranked devices come first, best first, and then the rejected devices.
using Listing = std::vector<Entry>;

inline std::string dotted(cleat::Version version) {
    return std::to_string(version.major) + "." + std::to_string(version.minor);
}

void print_table(std::ostream& out, const Listing& listing, bool verbose);
void print_json(std::ostream& out, const Listing& listing, bool verbose);
