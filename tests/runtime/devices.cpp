#include "support/test.hpp"

#include <algorithm>
#include <sstream>
#include <unordered_set>

// As aggregates, they would compete with option structs for a braced argument under Clang.
static_assert(!std::is_aggregate_v<cleat::Platform> && !std::is_aggregate_v<cleat::Device> &&
              !std::is_aggregate_v<cleat::Event>);

TEST_CASE("platforms and devices agree with the C interface") {
    const cleat::Device device = test::device();
    const cleat::Platform platform = device.platform();
    char name[1024] = {};
    REQUIRE(clGetPlatformInfo(platform.native(), CL_PLATFORM_NAME, sizeof name, name, nullptr) == CL_SUCCESS);
    CHECK(platform.name() == name);
    CHECK(platform.version() >= cleat::Version{1, 2});
    CHECK(platform.profile().ends_with("_PROFILE"));
    CHECK_FALSE(platform.vendor().empty());
    for (const std::string& extension : platform.extensions())
        CHECK(platform.has_extension(extension));

    cl_uint units = 0;
    REQUIRE(clGetDeviceInfo(device.native(), CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, nullptr) == CL_SUCCESS);
    CHECK(device.compute_units() == units);
    CHECK(device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS) == units);
    CHECK(device.info<CL_DEVICE_MAX_WORK_ITEM_SIZES>().size() == device.info<CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS>());
    CHECK((std::ostringstream{} << device).str() == device.name());
    const std::string extension = device.extensions().at(0);
    CHECK(device.has_extension(extension));
    CHECK_FALSE(device.has_extension(extension.substr(0, extension.size() - 1)));
    CHECK_ERROR(device.info<cl_uint>(0x7abc), "0x7abc");
}

TEST_CASE("platforms filter by version, and devices by any combination of types") {
    const cleat::Device device = test::device();
    CHECK(cleat::platforms({99, 0}).empty());
    const std::vector<cleat::Platform> recent = cleat::platforms(device.platform().version());
    CHECK(std::count(recent.begin(), recent.end(), device.platform()) == 1);

    const std::vector<cleat::Device> either = cleat::devices(cleat::DeviceType::cpu | cleat::DeviceType::gpu);
    CHECK(std::count(either.begin(), either.end(), device) == 1);
    for (const cleat::Device& other : cleat::devices(device.platform(), cleat::DeviceType::accelerator))
        CHECK(other.is(cleat::DeviceType::accelerator));
    CHECK(to_string(cleat::DeviceType::cpu | cleat::DeviceType::gpu) == "cpu|gpu");
    CHECK(std::unordered_set{device, test::device()}.size() == 1);
}

TEST_CASE("a device splits into sub-devices") {
    const cleat::Device device = test::device();
    CHECK_FALSE(device.parent());
    CHECK_ERROR(device.partition_equally(device.compute_units() + 1), "compute units");
    SKIP_UNLESS(device.info<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>() >= 2, "the device cannot be partitioned");
    const std::vector<cleat::Device> parts = device.partition_equally(1);
    REQUIRE(parts.size() == device.compute_units());
    CHECK(parts[0].compute_units() == 1);
    CHECK(parts[0].parent() == device);
    CHECK(parts[0] != parts[1]);
    CHECK(device.partition_by_counts({1, 1}).size() == 2);
}

TEST_CASE("a context knows its devices") {
    const cleat::Device device = test::device();
    const std::vector<cleat::Device> all = cleat::devices(device.platform());
    const cleat::Context context{all};
    CHECK(context.devices() == all);
    CHECK(context.contains(device));
    CHECK(context.platform() == device.platform());
    CHECK(cleat::Context{{device, device}}.devices().size() == 1);
    CHECK_ERROR(cleat::Context{std::vector<cleat::Device>{}}, "at least one device");
    SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind accepts any context property");
    CHECK_ERROR((cleat::Context{device, {{0x7abc, 1}}}), "cannot create a Context", device.name());
}

TEST_CASE("an empty object is false, and using it names its class") {
    cleat::Queue queue{test::context()};
    const cleat::Queue taken = std::move(queue);
    CHECK(taken);
    // NOLINTBEGIN(bugprone-use-after-move)
    CHECK_FALSE(queue);
    CHECK_ERROR(queue.finish(), "Queue", "empty");
    CHECK(queue == cleat::Queue{});
    // NOLINTEND(bugprone-use-after-move)
    CHECK_ERROR(cleat::Platform{}.name(), "Platform");
    CHECK_ERROR(cleat::Device{}.name(), "Device");
    CHECK_ERROR(cleat::Queue{cleat::Context{}}, "Context");
    CHECK_ERROR(cleat::Event{}.wait(), "Event");
    CHECK((std::ostringstream{} << cleat::Context{}).str() == "empty Context");
    CHECK_FALSE(cleat::Queue::adopt(nullptr));
}

TEST_CASE("raw handles are wrapped with balanced references") {
    const cleat::Context context{test::device()};
    const cl_uint before = context.info<CL_CONTEXT_REFERENCE_COUNT>();
    {
        const cleat::Context shared = cleat::Context::retain(context.native());
        CHECK(shared == context);
        CHECK(shared.devices() == context.devices());
        CHECK(context.info<CL_CONTEXT_REFERENCE_COUNT>() == before + 1);
        clRetainContext(context.native());
        const cleat::Context taken = cleat::Context::adopt(context.native());
        CHECK(context.info<CL_CONTEXT_REFERENCE_COUNT>() == before + 2);
    }
    CHECK(context.info<CL_CONTEXT_REFERENCE_COUNT>() == before);

    const cleat::Queue queue{context, {.profiling = true}};
    const cleat::Queue wrapped = cleat::Queue::retain(queue.native());
    CHECK(wrapped.options().profiling);
    CHECK(wrapped.context() == context);
    CHECK(wrapped.device() == queue.device());
}

TEST_CASE("a slot is made once, and ends with its context") {
    struct Kept {
        cleat::Context context;
        std::shared_ptr<int> witness = std::make_shared<int>();
        explicit Kept(cleat::Context in) : context{std::move(in)} {}
    };
    cleat::Context context{test::device()};
    const std::weak_ptr<int> witness = context.slot<Kept>().witness;
    CHECK(&cleat::Queue{context}.context().slot<Kept>() == &context.slot<Kept>());
    CHECK(context.slot<Kept>().context == context);
    context.reset();
    CHECK(witness.expired());
}

TEST_CASE("a slot's value can give out a shared pointer to itself") {
    struct Kept : std::enable_shared_from_this<Kept> {
        explicit Kept(const cleat::Context&) {}
    };
    const cleat::Context context{test::device()};
    CHECK(context.slot<Kept>().shared_from_this().get() == &context.slot<Kept>());
}
