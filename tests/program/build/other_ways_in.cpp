#include "program/build/common.hpp"

using building::fresh;
using building::output;
using cleat::Module;
using cleat::Program;

TEST_CASE("a saved program loads with its signatures, source and options") {
    const scratch::Folder folder;
    const auto file = folder.path() / "twice.cleat";
    const Program original = fresh(building::twice_source, "-DUNUSED");
    original.save(file);

    const Program loaded = Program::load(test::context(), file);
    building::check_twice(loaded);
    CHECK(loaded.source() == building::twice_source);
    CHECK(loaded.options() == "-DUNUSED");
    CHECK(building::splittable(loaded));
    building::check_twice(loaded.rebuild({.cache = false}));

    const Program bare = Program::deserialize(test::context(), original.serialize({.source = false}));
    building::check_twice(bare);
    CHECK(bare.source().empty());
    CHECK_ERROR(bare.rebuild(""), "no source");

    const std::string bytes = scratch::read(file);
    CHECK_ERROR(Program::load(test::context(), folder.write("cut", bytes.substr(0, bytes.size() / 2))),
                "cut\" is damaged");
    CHECK_ERROR(Program::load(test::context(), folder.write("text", building::twice_source)),
                "not a program that cleat saved");
    CHECK_ERROR(Program::load(test::context(), folder.path() / "gone"), "cannot read", "gone");
    CHECK_ERROR(original.save(folder.path() / "gone" / "file"), "cannot write", "gone");
    CHECK_ERROR(Program::from_binary(test::context(), bytes), "Program::load");
}

TEST_CASE("a raw binary runs, with arguments passed as given") {
    const std::vector<cleat::Binary> binaries = fresh(building::twice_source).binaries();
    const Program program = Program::from_binaries(test::context(), binaries);
    CHECK(output<float>(program, "twice", 2.0F) == 4.0F);
    CHECK(Program::from_binary(test::context(), binaries.at(0)).has_kernel("twice"));
    CHECK_FALSE(building::splittable(program));
    CHECK_ERROR(Program::from_binary(test::context(), cleat::Binary{}), "empty");
    CHECK_ERROR(Program::from_binaries(test::context(), {}), "0 binaries", "1 devices");
}

TEST_CASE("SPIR-V runs where the device takes it") {
    const std::string spirv = scratch::read(CLEAT_TEST_SOURCE_DIR "/program/build/data/increment.spv");
    CHECK_ERROR(Program::from_il(test::context(), std::string{building::twice_source}), "not a SPIR-V module");
    const bool takes_it = !cleat::detail::query_or<std::string>(test::device().native(), 0x105B).empty();
    if (!takes_it)
        CHECK_ERROR(Program::from_il(test::context(), spirv), test::device().name(), "SPIR-V");
    SKIP_UNLESS(takes_it, "the device takes no SPIR-V");
    const Program program = Program::from_il(test::context(), spirv);
    CHECK(output<int>(program, "increment", 41) == 42);
    CHECK(output<int>(program.rebuild("-cl-opt-disable"), "increment", 1) == 2);
}

TEST_CASE("a built-in kernel runs") {
    CHECK_ERROR(Program::built_in(test::context(), {"pocl.add"}), "pocl.add", test::device().name());
    SKIP_UNLESS(scratch::holds(test::device().info<CL_DEVICE_BUILT_IN_KERNELS>(), "pocl.add.i8"),
                "the device has no pocl.add.i8");
    Program program;
    try {
        program = Program::built_in(test::context(), {"pocl.add.i8"});
    } catch (const cleat::BuildError&) {
    }
    SKIP_UNLESS(program, "this PoCL was packaged without the source of its built-in kernels");
    const cleat::Kernel add{program, "pocl.add.i8"};
    const cleat::Buffer in{test::queue(), std::vector<char>{1, 2, 3}};
    const cleat::Buffer<char> out{test::context(), 3};
    add(test::queue(), 3, in, in, out);
    CHECK(out.read(test::queue()) == std::vector<char>{2, 4, 6});
}

TEST_CASE("modules and libraries link, and each keeps its own typedefs") {
    const cleat::Source user = cleat::Source{R"(
        #include "square.h"
        typedef T real;
        kernel void NAME(global real* out, real x) { *out = square(x) + 1; })"}
                                   .header("square.h", "float square(float x);");
    const Module library = Module::library({Module{test::context(), "float square(float x) { return x * x; }"}});
    const Module floats{test::context(), cleat::Source{user}.type<float>("T"), "-DNAME=floats"};
    const Module longs{test::context(), cleat::Source{user}.type<std::int64_t>("T").define("NAME", "longs")};

    const Program program = cleat::link({floats, longs, library});
    CHECK(output<float>(program, "floats", 3.0F) == 10.0F);
    CHECK(output<std::int64_t>(program, "longs", std::int64_t{4}) == 17);
    CHECK_ERROR((Module{test::context(), cleat::Source::text("\nint f(void) { return oops; }", "part.cl")}),
                "part.cl:2:");
    CHECK_ERROR(cleat::link({}), "no modules");
    CHECK_ERROR(cleat::link({floats, Module{cleat::Context{test::device()}, "int f(void) { return 0; }"}}), "contexts");

    CHECK(output<float>(program, "floats", 3) == 10.0F);
    CHECK_ERROR(output<float>(program, "longs", 4), "long", "Buffer<float>");
}

TEST_CASE("what other code built without argument information is checked as its source says") {
    const char* text = "typedef T real; kernel void twice(global real* out, real x) { *out = 2 * x; }"
                       "kernel void idle(void) {}";
    cl_program raw = clCreateProgramWithSource(test::context().native(), 1, &text, nullptr, nullptr);
    SECTION("a program, and a kernel") {
        REQUIRE(clBuildProgram(raw, 0, nullptr, "-DT=float", nullptr, nullptr) == CL_SUCCESS);
        const cleat::Kernel kernel = cleat::Kernel::adopt(clCreateKernel(raw, "twice", nullptr));
        building::check_twice(Program::adopt(raw));
        const cleat::Buffer<float> out{test::context(), 1};
        kernel(test::queue(), 1, out, 3);
        CHECK(out.read(test::queue()) == std::vector{6.0F});
    }
    SECTION("a module") {
        REQUIRE(clCompileProgram(raw, 0, nullptr, "-DT=float", 0, nullptr, nullptr, nullptr, nullptr) == CL_SUCCESS);
        building::check_twice(cleat::link({Module::adopt(raw)}));
    }
}
