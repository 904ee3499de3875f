#include "fake_driver/fake_driver.hpp"
#include "program/build/common.hpp"

using cleat::Program;

namespace {

cleat::Context context_on(std::string_view device) {
    fake::load_device(device);
    return cleat::Context{cleat::devices().at(0)};
}

} // namespace

TEST_CASE("a driver that compiles only when a kernel is created gives a BuildError with the log") {
    const scratch::Cache cache;
    const Program program{context_on(R"({"compiles_lazily": true})"), "#error too late\nkernel void k() {}"};
    CHECK_THROWS_AS((cleat::Kernel{program, "k"}), cleat::BuildError);
    CHECK_ERROR((cleat::Kernel{program, "k"}), "kernel \"k\"", "too late");
    CHECK(cache.files().empty());
}

TEST_CASE("a saved program names the device or driver that it needs") {
    const cleat::Binary saved = Program{
        context_on(R"({"CL_DEVICE_NAME": "Old card", "CL_DRIVER_VERSION": "7.1"})"),
        "kernel void k() {}",
        {.cache = false}}.serialize();
    CHECK_ERROR(Program::deserialize(context_on(R"({"CL_DEVICE_NAME": "New card"})"), saved), "Old card", "New card");
    CHECK_ERROR(
        Program::deserialize(context_on(R"({"CL_DEVICE_NAME": "Old card", "CL_DRIVER_VERSION": "8.0"})"), saved), "7.1",
        "8.0", "refuses");
}

TEST_CASE("each device of a context gets its own binary, in any order") {
    const scratch::Cache cache;
    fake::load(R"({"platforms": [{"devices": [{"CL_DEVICE_NAME": "A", "CL_DRIVER_VERSION": "1"},
                                              {"CL_DEVICE_NAME": "B", "CL_DRIVER_VERSION": "2"}]}]})");
    const std::vector<cleat::Device> both = cleat::devices();
    const cleat::Context context{both};
    const cleat::Binary saved = Program{context, "kernel void k() {}"}.serialize();
    CHECK(Program{context, "kernel void k() {}"}.from_cache());
    CHECK(Program::deserialize(cleat::Context{std::vector{both[1], both[0]}}, saved).has_kernel("k"));
    CHECK(Program::deserialize(cleat::Context{both[1]}, saved).has_kernel("k"));
}

TEST_CASE("SPIR-V is refused, not called, on an OpenCL 1.2 platform") {
    fake::load(
        R"({"platforms": [{"CL_PLATFORM_VERSION": "OpenCL 1.2", "devices": [{"CL_DEVICE_IL_VERSION": "SPIR-V_1.0"}]}]})");
    const std::string spirv = scratch::read(CLEAT_TEST_SOURCE_DIR "/program/build/data/increment.spv");
    CHECK_ERROR(Program::from_il(cleat::Context{cleat::devices().at(0)}, spirv), "does not take SPIR-V");
}

TEST_CASE("a built-in kernel is launched with its arguments") {
    const cleat::Context context = context_on(R"({"CL_DEVICE_BUILT_IN_KERNELS": "scale;scale_more",
                                                  "built_in_source": "kernel void scale(int by) {}"})");
    CHECK_ERROR(Program::built_in(context, {"scal"}), "\"scal\"", "scale scale_more");
    const cleat::Kernel scale{Program::built_in(context, {"scale"}), "scale"};
    fake::start_log();
    scale(cleat::Queue{context}, 8, 3);
    REQUIRE(fake::launches().size() == 1);
    CHECK(fake::launches()[0].arguments.at(0).at(0) == std::byte{3});
}

TEST_CASE("a failed link is a BuildError, and leaks nothing") {
    {
        const cleat::Module part{context_on("{}"), "kernel void k() {}"};
        CHECK(cleat::link({cleat::Module::retain(part.native())}).has_kernel("k"));
        fake::fail("clLinkProgram", CL_LINK_PROGRAM_FAILURE);
        CHECK_THROWS_AS(cleat::link({part}), cleat::BuildError);
    }
    CHECK(fake::leaks().empty());
}
