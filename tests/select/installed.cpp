// Selection, the report and measuring, on the drivers that are installed.

#include "program/source/scratch.hpp"

#include <cleat/select/best_device.hpp>
#include <cleat/select/measure.hpp>
#include <cleat/select/report.hpp>

#include <algorithm>
#include <span>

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

TEST_CASE("measured rates are those of real work, and are kept") {
    const scratch::Cache cache;
    const test::ScopedVariable unchecked{"CLEAT_CHECK", ""};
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
    CHECK(cleat::measured_fp32(device) == measured.fp32);
    CHECK(cleat::measured_fp64(device) == measured.fp64);
    CHECK(cleat::measured_bandwidth(device) == measured.bandwidth);
}

TEST_CASE("the queries of OpenCL 3.1 have their types") {
    const cleat::Device device = test::device();
    SKIP_UNLESS(device.version() >= (cleat::Version{3, 1}), "the device is older than OpenCL 3.1");
    CHECK(cleat::best_device({.min_version = {3, 1}, .name = device.name()}) == device);
    CHECK(cleat::estimate_flops(device).fp32 > 0);

    // By their codes, as older headers lack the macros.
    const auto check_bytes = [&]<cl_uint Name>() {
        CAPTURE(Name);
        std::size_t size = 0;
        REQUIRE(clGetDeviceInfo(device.native(), Name, 0, nullptr, &size) == CL_SUCCESS);
        std::vector<std::byte> expected(size);
        REQUIRE(clGetDeviceInfo(device.native(), Name, size, expected.data(), nullptr) == CL_SUCCESS);
        const auto answer = device.info<Name>();
        if constexpr (std::is_integral_v<decltype(answer)>)
            CHECK(std::ranges::equal(std::as_bytes(std::span{&answer, 1}), expected));
        else
            CHECK(std::ranges::equal(std::as_bytes(std::span{answer}), expected));
    };
    [&]<cl_uint... Names>(std::integer_sequence<cl_uint, Names...>) { (check_bytes.template operator()<Names>(), ...); }
    (std::integer_sequence<cl_uint, 0x106A, 0x106B, 0x1073, 0x1074, 0x1075, 0x12BB>{});
    if (device.info<0x106C>()) {
        check_bytes.operator()<0x106D>();
        check_bytes.operator()<0x106E>();
    }
    const std::vector<const char*> sets = device.info<0x12B9>();
    CHECK(std::count(sets.begin(), sets.end(), std::string_view{"OpenCL.std"}) == 1);
    for (const std::string_view extension : device.info<0x12BA>())
        CHECK(extension.starts_with("SPV_"));
}
