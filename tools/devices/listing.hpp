#pragma once

#include <cleat/select/best_device.hpp>
#include <cleat/select/detail/verdicts.hpp>
#include <cleat/select/measure.hpp>

#include <iosfwd>
#include <optional>

/// One device, with its verdict.
struct Entry {
    cleat::detail::Candidate verdict;
    std::optional<cleat::Measurement> measured;
};

/// Ranked devices first, best first, and then the rejected ones.
using Listing = std::vector<Entry>;

void print_table(std::ostream& out, const Listing& listing, bool verbose);
void print_json(std::ostream& out, const Listing& listing, bool verbose);
