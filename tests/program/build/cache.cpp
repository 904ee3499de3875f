#include "program/build/common.hpp"

using building::output;
using cleat::Program;
using cleat::Source;

TEST_CASE("a program from the cache has the same log, source and argument checks") {
    const scratch::Cache cache;
    const std::string code = std::string{"#warning mind the gap\n"} + building::twice_source;
    const Program first{test::context(), code};
    const Program second{test::context(), code};
    CHECK_FALSE(first.from_cache());
    REQUIRE(second.from_cache());
    CHECK(second.log() == first.log());
    CHECK(second.source() == code);
    CHECK(building::splittable(second));
    building::check_twice(second);
    building::check_twice(Program::deserialize(test::context(), second.serialize()));

    const std::string entry = scratch::read(cache.files().at(0));
    scratch::write(cache.files().at(0), entry.substr(0, entry.size() / 2));
    const test::LogCapture log;
    CHECK_FALSE(Program{test::context(), code}.from_cache());
    CHECK(log.holds("damaged"));
    CHECK(Program{test::context(), code}.from_cache());
}

TEST_CASE("a changed include is rebuilt, however it is reached") {
    const scratch::Cache cache;
    const scratch::Folder folder;
    const std::string way =
        GENERATE("#include \"inc/n.h\"", "#include <n.h>", "#define HEADER \"inc/n.h\"\n#include HEADER");
    CAPTURE(way);
    const auto file = folder.write("main.cl", way + "\nkernel void k(global int* out) { *out = N; }");
    const auto build = [&] {
        return Program{test::context(), Source::file(file), "-I " + (folder.path() / "inc").string()};
    };
    folder.write("inc/n.h", "#define N 1");
    CHECK(output<int>(build(), "k") == 1);
    CHECK(build().from_cache() == !scratch::holds(way, "HEADER"));
    folder.write("inc/n.h", "#define N (int)get_global_size(0) + 1");
    const Program changed = build();
    CHECK(output<int>(changed, "k") == 2);
    CHECK_FALSE(building::splittable(changed));
    CHECK_FALSE(building::splittable(build()));
}

TEST_CASE("on PoCL a program of many kernels is stored at its second build") {
    SKIP_UNLESS(test::runs_on("Portable Computing Language"), "other drivers give a binary at no cost");
    const scratch::Cache cache;
    std::string code = building::twice_source;
    for (const char* name : {"a", "b", "c", "d"})
        code += std::string{"kernel void "} + name + "() {}";
    for (const bool cached : {false, false, true}) {
        const Program program{test::context(), code};
        CHECK(program.from_cache() == cached);
        building::check_twice(program);
    }
}
