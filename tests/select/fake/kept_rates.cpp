// The rates that `measure` keeps in the disk cache.
#include "fake_driver/fake_driver.hpp"
#include "program/source/scratch.hpp"

#include <cleat/select/best_device.hpp>
#include <cleat/select/measure.hpp>

TEST_CASE("a kept rate makes no context, and is only for that device and driver") {
    const scratch::Cache cache;
    const test::ScopedVariable unchecked{"CLEAT_CHECK", ""}, any_device{"CLEAT_DEVICE", ""};
    fake::load();
    const cleat::Device device = cleat::devices().at(0);
    const auto measures = [](const auto& ask) {
        fake::reset_calls();
        static_cast<void>(ask());
        return fake::calls("clCreateContext") != 0;
    };
    const auto fp32 = [&] { return cleat::measured_fp32(device); };
    CHECK(measures([&] { return cleat::measured_bandwidth(device); }));
    CHECK_FALSE(measures([] { return cleat::best_device({.score = cleat::measured_bandwidth}); }));
    CHECK_FALSE(measures(fp32));

    cleat::Measurement anew;
    CHECK(measures([&] { return anew = cleat::measure(device, {.anew = true}); }));
    CHECK_FALSE(measures([&] { return cleat::measure(device); }));
    CHECK(cleat::measured_bandwidth(device) == anew.bandwidth);

    scratch::write(cache.files().at(0), "damaged");
    CHECK(measures(fp32));
    for (const char* change : {R"({"CL_DRIVER_VERSION": "999"})", R"({"CL_DEVICE_MAX_COMPUTE_UNITS": 3})"}) {
        fake::update_device(change);
        CHECK(measures(fp32));
    }
}
