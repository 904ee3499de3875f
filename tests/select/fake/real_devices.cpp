// Scores the estimate and the order on real devices' answers. `test_select_fake [score]` prints the figures.

#include "machine.hpp"

#include <cmath>
#include <fstream>
#include <iostream>

using namespace machine;

namespace {

Json real_devices(const std::string& file = "devices.json") {
    return Json::parse(std::ifstream{CLEAT_TEST_SOURCE_DIR "/data/" + file});
}

/// The entries that have a measured rate, in the files' order.
std::vector<Json> measured_devices(std::initializer_list<const char*> files) {
    std::vector<Json> measured;
    for (const char* file : files)
        for (const Json& entry : real_devices(file))
            if (!entry["measured_gflops"].is_null())
                measured.push_back(entry);
    return measured;
}

/// A platform whose one device fails every query that the entry does not list.
Json real_platform(const Json& entry) {
    Json device = gpu(entry["name"], entry["compute_units"], entry["clock_mhz"], entry["attributes"]);
    std::string extensions;
    for (const auto& [suffix, extension] :
         {std::pair{"_NV\"", "cl_nv"}, {"_AMD\"", "cl_amd"}, {"_INTEL\"", "cl_intel"}})
        if (entry["attributes"].dump().find(suffix) != std::string::npos)
            extensions = extension + std::string{"_device_attribute_query"};
    device.update(Json{{"defaults", false},
                       {"CL_DEVICE_TYPE", entry["type"]},
                       {"CL_DEVICE_VENDOR", entry["vendor"]},
                       {"CL_DEVICE_VENDOR_ID", entry["vendor_id"]},
                       {"CL_DEVICE_EXTENSIONS", extensions}});
    return platform(entry["platform"], {device});
}

double units_by_clock(const Json& entry) {
    return entry["compute_units"].get<double>() * entry["clock_mhz"].get<double>() / 1e3;
}

struct Tally {
    int right = 0, right_by_units = 0, total = 0;

    void add(bool by_cleat, bool by_units) {
        right += by_cleat ? 1 : 0;
        right_by_units += by_units ? 1 : 0;
        ++total;
    }

    /// The figures are those in docs/reference/estimate.md.
    void require(const char* what, int least, int of) const {
        std::cout << what << ": " << right << " of " << total << "; by units x clock, " << right_by_units << '\n';
        CHECK(right >= least);
        CHECK(total == of);
    }
};

/// Presents each pair that was measured 1.5 times apart as a machine of its own.
Tally score_pairs(const std::vector<Json>& measured) {
    Tally tally;
    for (const Json& fast : measured)
        for (const Json& slow : measured) {
            if (fast["measured_gflops"].get<double>() < 1.5 * slow["measured_gflops"].get<double>())
                continue;
            load({real_platform(slow), real_platform(fast)});
            const bool chosen = cleat::best_device() == cleat::devices().back();
            if (!chosen)
                UNSCOPED_INFO("misordered: " << fast["name"] << " is faster than " << slow["name"]);
            tally.add(chosen, units_by_clock(fast) > units_by_clock(slow));
        }
    return tally;
}

int percent_of(int percent, int total) { return (percent * total + 99) / 100; }

} // namespace

TEST_CASE("estimates are within 10% of real devices' peaks", "[score]") {
    Tally close;
    for (const Json& entry : real_devices()) {
        if (entry["peak_gflops"].is_null())
            continue;
        load({real_platform(entry)});
        const double peak = entry["peak_gflops"];
        const auto is_close = [&](double gflops) { return std::abs(gflops - peak) <= 0.1 * peak; };
        close.add(is_close(cleat::estimate_flops(cleat::best_device()).fp32 / 1e9), is_close(units_by_clock(entry)));
    }
    close.require("estimates within 10%", 43, 43);
}

TEST_CASE("of two real devices measured 1.5 times apart, the faster is chosen", "[score]") {
    std::vector<Json> measured = measured_devices({"devices.json"});
    score_pairs(measured).require("devices.json, all pairs in order", 1100, 1101);
    std::erase_if(measured, [](const Json& entry) { return entry["type"] != "gpu"; });
    score_pairs(measured).require("devices.json, GPU pairs in order", 802, 802);
}

TEST_CASE("with the harder devices too, 97% of pairs are in order, and so in each half", "[score]") {
    const std::vector<Json> measured = measured_devices({"devices.json", "more_devices.json"});
    score_pairs(measured).require("both files", percent_of(97, 2133), 2133);

    std::vector<Json> halves[2];
    for (std::size_t i = 0; i < measured.size(); ++i)
        halves[i % 2].push_back(measured[i]);
    score_pairs(halves[0]).require("the first, third and so on", percent_of(97, 526), 526);
    score_pairs(halves[1]).require("the second, fourth and so on", percent_of(97, 536), 536);
}
