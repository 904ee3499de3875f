// The listing for people.

#include "listing.hpp"

#include <cleat/select/detail/units.hpp>
#include <cleat/select/report.hpp>

#include <cmath>
#include <iomanip>
#include <ostream>

namespace {

using cleat::detail::with_prefix;
using Row = std::vector<std::string>;

std::string rate(double flops) { return flops > 0 ? with_prefix(flops, "FLOPS") : "-"; }

Row row_of(const Entry& entry) {
    const auto& device = entry.verdict;
    const cleat::DriverKind kind = driver_kind(device.facts);
    return {std::to_string(device.rank),
            std::to_string(device.index),
            device.facts.title(),
            kind == cleat::DriverKind::native ? to_string(device.facts.type) : to_string(kind),
            rate(device.flops.fp32),
            rate(device.flops.fp64),
            with_prefix(static_cast<double>(device.facts.memory), "B", true),
            device.facts.platform};
}

void print_ranked(std::ostream& out, const Listing& listing) {
    std::vector<Row> rows{{"rank", "device", "name", "type", "fp32 peak", "fp64 peak", "memory", "platform"}};
    for (const Entry& entry : listing)
        if (entry.verdict.rank != 0)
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
        out << indent << entry.verdict.flops.basis << '\n';
        if (const auto& measured = entry.measured)
            out << indent << "measured: fp32 " << rate(measured->fp32) << " ("
                << std::llround(100 * measured->fp32 / entry.verdict.flops.fp32) << "% of the estimate), fp64 "
                << rate(measured->fp64) << ", memory " << with_prefix(measured->bandwidth, "B/s") << '\n';
    }
}

} // namespace

void print_table(std::ostream& out, const Listing& listing, bool verbose) {
    if (!listing.empty() && listing.front().verdict.rank != 0)
        print_ranked(out, listing);
    for (const Entry& entry : listing)
        if (entry.verdict.rank == 0)
            out << "rejected: " << cleat::detail::label(entry.verdict) << ": " << entry.verdict.rejection << '\n';
    if (verbose)
        for (const Entry& entry : listing)
            out << "\ndevice " << entry.verdict.index << ", " << cleat::report(entry.verdict.device);
}
