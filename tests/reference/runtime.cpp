#include "example.hpp"

EXAMPLE("Platform") {
    // [Platform]
    std::vector<std::string> names;
    for (const cleat::Platform& platform : cleat::platforms())
        for (const cleat::Device& device : cleat::devices(platform))
            names.push_back(platform.name() + ": " + device.name());
    CHECK(names.size() == cleat::devices().size());
    // [Platform]
}

EXAMPLE("Device") {
    // [Device]
    cleat::Device device = queue.device();
    CHECK(device.version() >= cleat::Version{1, 2});
    CHECK(device.info<CL_DEVICE_MAX_COMPUTE_UNITS>() == device.compute_units());
    // [Device]
}

TEST_CASE("the example of Context") {
    // [Context]
    cleat::Context context{cleat::best_device()};
    cleat::Queue first{context};
    cleat::Queue second{context};
    cleat::Buffer x{first, std::vector{1, 2, 3}}; // every queue of the context can use it
    CHECK(x.read(second) == std::vector{1, 2, 3});
    // [Context]
}

TEST_CASE("the example of Queue") {
    // [Queue]
    cleat::Queue queue{cleat::best_device()};
    cleat::Buffer<int> x{queue.context(), 3};
    x.fill(queue, 7);                             // does not block
    CHECK(x.read(queue) == std::vector{7, 7, 7}); // runs after the fill, and blocks
    // [Queue]
}

EXAMPLE("Event") {
    // [Event]
    cleat::Buffer<int> x{context, 3};
    cleat::Buffer<int> y{context, 3};
    cleat::Event filled = x.fill(queue.async(), 7);
    cleat::Event copied = x.copy_to(queue.async(filled), y); // depends on the fill
    copied.wait();
    CHECK(y.read(queue) == std::vector{7, 7, 7});
    // [Event]
}

EXAMPLE("Future") {
    // [Future]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::Future<std::vector<int>> values = x.read(queue.async()); // does not block
    CHECK(values.get() == std::vector{1, 2, 3});                    // blocks
    // [Future]
}

EXAMPLE("UserEvent") {
    // [UserEvent]
    cleat::Buffer<int> x{context, 3};
    cleat::UserEvent start{context};
    cleat::Event filled = x.fill(queue.async(start), 7);
    CHECK(filled.status() != cleat::EventStatus::complete);
    start.complete(); // the fill can now run
    filled.wait();
    // [UserEvent]
}

EXAMPLE("sequence") {
    // [sequence]
    cleat::Buffer<int> x{context, 3};
    cleat::Event both = cleat::sequence(queue.async(), [&](const cleat::Queue& on) {
        x.fill(on, 7);
        x.slice(0, 1).fill(on, 0);
    });
    CHECK(x.read(queue.async(both)).get() == std::vector{0, 7, 7});
    // [sequence]
}

EXAMPLE("best_device") {
    // [best_device]
    cleat::Device device = cleat::best_device({.min_memory = 64 << 20});
    CHECK(device.global_memory() >= 64 << 20);
    // [best_device]
}

EXAMPLE("rank_devices") {
    // [rank_devices]
    std::vector<cleat::RankedDevice> ranking = cleat::rank_devices();
    CHECK(ranking.at(0).device == cleat::best_device());
    CHECK(ranking.at(0).flops.fp32 > 0);
    // [rank_devices]
}
