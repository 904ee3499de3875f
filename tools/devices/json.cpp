// Prints the devices as JSON, for programs to read.

#include "listing.hpp"

#include <cleat/select/report.hpp>

#include <nlohmann/json.hpp>

#include <iterator>
#include <ostream>
#include <sstream>

namespace {

using Json = nlohmann::ordered_json;

std::vector<std::string> words_of(const std::string& text) {
    std::istringstream in{text};
    return {std::istream_iterator<std::string>{in}, {}};
}

Json json_of(const Entry& entry, bool verbose) {
    const auto& device = entry.verdict;
    const cleat::DeviceFacts& facts = device.facts;
    Json json{{"index", device.index},
              {"name", facts.name},
              {"board_name", facts.board_name},
              {"vendor", facts.vendor},
              {"platform", facts.platform},
              {"type", to_string(facts.type)},
              {"driver", to_string(driver_kind(facts))},
              {"version", dotted(facts.version)},
              {"c_version", dotted(facts.c_version)},
              {"compute_units", facts.compute_units},
              {"clock_mhz", facts.clock_mhz},
              {"memory", facts.memory},
              {"images", facts.images},
              {"pci_address", facts.pci_address},
              {"uuid", facts.uuid},
              {"extensions", words_of(facts.extensions)},
              {"estimate",
               {{"fp32", device.flops.fp32},
                {"fp64", device.flops.fp64},
                {"efficiency", device.flops.efficiency},
                {"guess", device.flops.guess},
                {"confidence", to_string(device.flops.confidence)},
                {"basis", device.flops.basis}}}};
    if (device.accepted) {
        json["rank"] = device.rank;
        json["score"] = device.score;
    } else {
        json["reason"] = device.reason;
    }
    if (!device.doubt.empty())
        json["doubt"] = device.doubt;
    if (const auto& measured = entry.measured)
        json["measured"] = {{"fp32", measured->fp32}, {"fp64", measured->fp64}, {"bandwidth", measured->bandwidth}};
    if (verbose)
        json["report"] = cleat::report(device.device);
    return json;
}

} // namespace

void print_json(std::ostream& out, const Listing& listing, bool verbose) {
    Json json{{"ranked", Json::array()}, {"rejected", Json::array()}};
    for (const Entry& entry : listing)
        json[entry.verdict.accepted ? "ranked" : "rejected"].push_back(json_of(entry, verbose));
    // A driver's strings need not be UTF-8.
    out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}
