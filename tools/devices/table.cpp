// Prints the devices as a table, for people to read.

#include "listing.hpp"

#include <cleat/select/report.hpp>

#include <cmath>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace {

using Row = std::vector<std::string>;

/// Formats a value with about three digits, in the largest of `units` that fits. Each unit is `step` times the last.
std::string scaled(double value, double step, std::initializer_list<const char*> units) {
    const auto* unit = units.begin();
    for (; value >= step && unit + 1 != units.end(); ++unit)
        value /= step;
    std::ostringstream out;
    out << std::setprecision(value < 999.5 ? 3 : 6) << (value < 100 ? value : std::round(value)) << ' ' << *unit;
    return out.str();
}

std::string rate(double flops) {
    return flops > 0 ? scaled(flops, 1000, {"FLOPS", "kFLOPS", "MFLOPS", "GFLOPS", "TFLOPS", "PFLOPS"}) : "-";
}

Row row_of(const Entry& entry) {
    const auto& device = entry.verdict;
    const cleat::DriverKind kind = driver_kind(device.facts);
    return {std::to_string(device.rank),
            std::to_string(device.index),
            device.facts.title(),
            kind == cleat::DriverKind::native ? to_string(device.facts.type) : to_string(kind),
            rate(device.flops.fp32),
            rate(device.flops.fp64),
            scaled(static_cast<double>(device.facts.memory), 1024, {"B", "KiB", "MiB", "GiB", "TiB", "PiB"}),
            device.facts.platform};
}

void print_ranked(std::ostream& out, const Listing& listing) {
    std::vector<Row> rows{{"rank", "device", "name", "type", "fp32 peak", "fp64 peak", "memory", "platform"}};
    for (const Entry& entry : listing)
        if (entry.verdict.accepted)
            rows.push_back(row_of(entry));
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows)
        for (std::size_t column = 0; column + 1 < row.size(); ++column)
            widths[column] = (std::max)(widths[column], row[column].size() + 2);

    const std::string indent(widths[0] + widths[1], ' ');
    for (std::size_t line = 0; line < rows.size(); ++line) {
        for (std::size_t column = 0; column < widths.size(); ++column)
            out << std::left << std::setw(static_cast<int>(widths[column])) << rows[line][column];
        out << '\n';
        if (line == 0)
            continue;
        const Entry& entry = listing[line - 1];
        const cleat::FlopsEstimate& flops = entry.verdict.flops;
        out << indent << flops.basis << (flops.guess ? ", confidence: " + to_string(flops.confidence) : "") << '\n';
        if (const auto& measured = entry.measured)
            out << indent << "measured: fp32 " << rate(measured->fp32) << " ("
                << std::llround(100 * measured->fp32 / flops.fp32) << "% of the estimate), fp64 "
                << rate(measured->fp64) << ", memory "
                << scaled(measured->bandwidth, 1000, {"B/s", "kB/s", "MB/s", "GB/s", "TB/s"}) << '\n';
    }
}

} // namespace

void print_table(std::ostream& out, const Listing& listing, bool verbose) {
    if (!listing.empty() && listing.front().verdict.accepted)
        print_ranked(out, listing);
    for (const Entry& entry : listing)
        if (const cleat::DeviceVerdict& v = entry.verdict; !v.accepted)
            out << "rejected: device " << v.index << ", " << v.facts.title() << " [" << v.facts.platform
                << "]: " << v.reason << '\n';
    if (!listing.empty() && !listing.front().verdict.doubt.empty())
        out << "note: " << listing.front().verdict.doubt << '\n';
    if (verbose)
        for (const Entry& entry : listing)
            out << "\ndevice " << entry.verdict.index << ", " << cleat::report(entry.verdict.device);
}
