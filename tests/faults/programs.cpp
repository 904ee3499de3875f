// Each driver call fails in turn: every way to a program, and launches.
#include "program/source/scratch.hpp"
#include "sweep.hpp"

namespace faults {
namespace {

/// A signature that was lost would let these scalars through in the wrong sizes.
void check_launch(const Bench& bench, const Program& program) {
    const Kernel add{program, "add"};
    fake::start_log();
    add(bench.queue, 4, std::size_t{2}, nullptr, nullptr, 4);
    const auto arguments = fake::launches().at(0).arguments;
    CHECK(arguments.at(0).size() == sizeof(cl_int));
    CHECK(arguments.at(3).size() == sizeof(cl_ulong));
}

} // namespace

TEST_CASE("any call may fail: building, with a cold cache and a warm one") {
    const scratch::Cache cache;
    int edition = 0;
    const auto build = [&](const Bench& bench) {
        check_launch(bench, Program{bench.context, Source{source}.define("EDITION", edition)});
    };
    sweep([&](const Bench& bench) {
        edition += fake::last_failed().empty() ? 1 : 0; // the repeat reads what the failing build stored
        build(bench);
    });
    sweep(build);
}

TEST_CASE("any call may fail: saved, linked, wrapped and rebuilt programs") {
    const scratch::Folder folder;
    sweep([&](const Bench& bench) {
        bench.program.save(folder.path() / "saved");
        check_launch(bench, Program::load(bench.context, folder.path() / "saved"));
    });
    sweep([](const Bench& bench) {
        const Module module{bench.context, source};
        const Kernel add{link({Module::library({Module::retain(module.native())})}), "add"};
        CHECK_RESULT(add.signature().parameters.size() == 4);
    });
    sweep([](const Bench& bench) { check_launch(bench, Program::retain(bench.program.native())); });
    sweep([](const Bench& bench) { check_launch(bench, bench.program.rebuild({.flags = "-DA", .cache = false})); });
}

TEST_CASE("any call may fail: binaries, SPIR-V and built-in kernels") {
    std::string spirv = std::string{"\x03\x02\x23\x07 "} + source;
    spirv.resize(spirv.size() / 4 * 4 + 4, ' ');
    sweep(
        [&](const Bench& bench) {
            check_launch(bench, Program::from_binaries(bench.context, bench.program.binaries()));
            CHECK_RESULT(Program::from_il(bench.context, spirv).has_kernel("add"));
            Kernel{Program::built_in(bench.context, {"scale"}), "scale"}(bench.queue, 1, 2);
        },
        {.description = one_device(R"({"binary_argument_info": true, "CL_DEVICE_BUILT_IN_KERNELS": "scale",
                                       "built_in_source": "kernel void scale(int by) {}"})")});
}

TEST_CASE("any call may fail: a source that does not compile is never taken for one that does") {
    sweep([](const Bench& bench) {
        try {
            const Program program{bench.context, "#error no\nkernel void k() {}", {.cache = false}};
            FAIL("it built");
        } catch (const BuildError& error) {
            CHECK_RESULT((error.code() == CL_BUILD_PROGRAM_FAILURE || fake::last_failed() == "clBuildProgram"));
        }
    });
}

TEST_CASE("any call may fail: launches") {
    sweep_each_queue_mode([](const Bench& bench) {
        const Buffer<int> buffer{bench.context, 64};
        const TypedKernel<int, Buffer<int>, Buffer<int>, cl_ulong> typed{Kernel::retain(bench.add.native())};
        fake::start_log();
        typed.bind(each(1009), 1, buffer, buffer.slice(32, 32), 2)(bench.queue.async()).wait();
        bench.add(bench.queue, Range{5}.group(4).round_up(), Arguments{}.add(1).add(buffer).add(buffer).add(2));
        std::size_t items = 0;
        for (const fake::Launch& launch : fake::launches())
            items += launch.global[0];
        CHECK_RESULT(items == 1009 + 8);
        CHECK_RESULT(bench.add.sub_groups(bench.device, 64).count > 0);
    });
}

} // namespace faults
