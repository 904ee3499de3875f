// Selection, the report and measuring, on the drivers that are installed.

#include "support/test.hpp"

#include <cleat/select/best_device.hpp>
#include <cleat/select/measure.hpp>
#include <cleat/select/report.hpp>

TEST_CASE("the best device heads the ranking, and is a native GPU if there is one") {
    const test::ScopedVariable unset{"CLEAT_DEVICE", ""};
    const auto ranking = cleat::rank_devices();
    REQUIRE_FALSE(ranking.empty());
    CHECK(cleat::best_device() == ranking.front().device);
    CHECK(cleat::estimate_flops(ranking.front().device).fp32 == ranking.front().flops.fp32);
    CHECK(cleat::best_device(test::context().devices()) == test::device());
    if (!cleat::rank_devices({.type = cleat::DeviceType::gpu, .platform = "NVIDIA"}).empty())
        CHECK(cleat::best_device().is(cleat::DeviceType::gpu));
}

TEST_CASE("the facts agree with the device's own answers") {
    const cleat::Device device = test::device();
    const cleat::DeviceFacts facts = cleat::device_facts(device);
    CHECK(facts.name == device.name());
    CHECK(facts.platform == device.platform().name());
    CHECK(facts.compute_units == device.compute_units());
    CHECK(facts.memory == device.global_memory());
    CHECK(facts.fp64 == device.has_fp64());
    CHECK_ERROR(cleat::device_facts(cleat::Device{}), "Device", "empty");
}

TEST_CASE("the report covers each subject") {
    const cleat::Device device = test::device();
    const std::string report = cleat::report(device);
    INFO(report);
    for (const std::string& part : std::initializer_list<std::string>{
             device.name(), device.driver_version(), device.extensions().back(), "compute units", "MHz",
             "work-item sizes", "global memory", "cache", "images", "native vectors", "timer resolution"})
        CHECK(report.find(part) != std::string::npos);
}

TEST_CASE("measured rates are those of real work") {
    const test::ScopedVariable unset{"CLEAT_DEVICE", ""};
    const cleat::Device device = cleat::best_device();
    const cleat::Measurement measured = cleat::measure(device);
    const cleat::FlopsEstimate peak = cleat::estimate_flops(device);
    INFO("fp32 " << measured.fp32 << " of " << peak.fp32 << ", fp64 " << measured.fp64 << ", " << measured.bandwidth);
    CHECK(measured.fp32 > 0);
    CHECK((measured.fp64 > 0) == device.has_fp64());
    CHECK(measured.bandwidth > 0);
    // A loop that the compiler dropped, or a false time, would be out by far more.
    CHECK(measured.fp32 < 100 * peak.fp32);
    CHECK(measured.fp64 < 100 * peak.fp32);
    CHECK(measured.bandwidth < 100 * peak.fp32);
}
