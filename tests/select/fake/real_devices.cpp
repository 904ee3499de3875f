// Scores the estimate and the order on real devices' answers. `test_select_fake [score]` prints the figures.

#include "machine.hpp"

#include <cmath>
#include <fstream>
#include <iostream>

using namespace machine;

namespace {

Json real_devices() { return Json::parse(std::ifstream{CLEAT_TEST_SOURCE_DIR "/data/devices.json"}); }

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

    /// The figures are those in docs/devices.md.
    void require(const char* what, int least, int of) const {
        std::cout << what << ": " << right << " of " << total << "; by units x clock, " << right_by_units << '\n';
        CHECK(total == of);
        CHECK(right >= least);
    }
};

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
    Json measured = Json::array();
    for (const Json& entry : real_devices())
        if (!entry["measured_gflops"].is_null())
            measured.push_back(entry);

    Tally gpus;
    Tally all;
    for (const Json& fast : measured)
        for (const Json& slow : measured) {
            if (fast["measured_gflops"].get<double>() < 1.5 * slow["measured_gflops"].get<double>())
                continue;
            load({real_platform(slow), real_platform(fast)});
            const bool chosen = cleat::best_device() == cleat::devices().back();
            if (!chosen)
                std::cout << "misordered: " << fast["name"] << " is faster than " << slow["name"] << '\n';
            all.add(chosen, units_by_clock(fast) > units_by_clock(slow));
            if (fast["type"] == "gpu" && slow["type"] == "gpu")
                gpus.add(chosen, units_by_clock(fast) > units_by_clock(slow));
        }
    gpus.require("GPU pairs in order", 802, 802);
    all.require("all pairs in order", 1100, 1101);
}
