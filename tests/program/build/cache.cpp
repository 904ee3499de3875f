#include "program/build/common.hpp"

#include <cleat/core/detail/os/child_process.hpp>
#include <cleat/core/detail/os/environment.hpp>
#include <cleat/program/detail/build/binaries.hpp>

#include <csignal>
#include <fstream>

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
        GENERATE("#include \"inc/n.h\"", "#include <n.h>", "#define HEADER \"inc/n.h\"\n#include HEADER",
                 "#define S(x) #x\n#include S(inc/n.h)",
                 "#ifdef cl_khr_icd\n#define H \"inc/n.h\"\n#else\n#define H <n.h>\n#endif\n#include H");
    CAPTURE(way);
    const auto file = folder.write("main.cl", way + "\nkernel void k(global int* out) { *out = N; }");
    const auto build = [&] {
        return Program{test::context(), Source::file(file), "-I " + (folder.path() / "inc").string()};
    };
    folder.write("inc/n.h", "#define N 1");
    CHECK(output<int>(build(), "k") == 1);
    CHECK(build().from_cache());
    folder.write("inc/n.h", "#define N (int)get_global_size(0) + 1");
    const Program changed = build();
    CHECK(output<int>(changed, "k") == 2);
    CHECK_FALSE(building::splittable(changed));
    CHECK_FALSE(building::splittable(build()));
}

TEST_CASE("on PoCL a build asks for no binary, and a repeat needs no probe") {
    SKIP_UNLESS(test::runs_on("Portable Computing Language"), "other drivers give a binary at no cost");
    const scratch::Cache cache;
    CHECK_FALSE(Program{test::context(), building::twice_source}.from_cache());
    CHECK_FALSE(cleat::detail::has_binaries(cleat::detail::decode(scratch::read(cache.files().at(0)), "").devices));
    const test::LogCapture log;
    const Program again{test::context(), building::twice_source};
    CHECK(again.from_cache());
    CHECK_FALSE(log.holds("probe"));
    building::check_twice(again);
}

#ifdef __linux__
TEST_CASE("build a kernel of LOOPS loops, and exit", "[.]") {
    std::string code = "kernel void k(global float* x) { float a = x[0];\n";
    for (int loop = std::stoi(std::string{cleat::detail::environment("LOOPS")}); loop > 0; --loop)
        code += "#pragma unroll\nfor (int i = 0; i < 4; ++i) a = sin(a * " + std::to_string(loop) + ") + x[i];\n";
    const cleat::Queue open{test::context()};
    CHECK(Program{test::context(), code + "x[0] = a; }"}.has_kernel("k"));
    const std::string_view mode = cleat::detail::environment("EXIT_MODE");
    if (mode == "handles SIGCHLD")
        std::signal(SIGCHLD, [](int) { std::_Exit(3); });
    if (mode == "has a sink") {
        static std::ofstream file{std::string{cleat::detail::environment("SINK_FILE")}};
        file << "buffered\n";
        cleat::set_log_sink([](cleat::LogLevel, std::string_view) { file.flush(); });
    }
    const auto stall = [] { ::sleep(100); };
    const auto die = [] { std::raise(SIGKILL); };
    if (mode == "has a slow child")
        ::pthread_atfork(nullptr, nullptr, stall);
    if (mode == "is killed") {
        ::pthread_atfork(nullptr, die, nullptr);
        cleat::detail::run_in_child(std::chrono::steady_clock::now(), stall);
    }
    std::exit(0);
}

namespace {

/// Returns the exit status of the test above, in a new process. It returns once the process's children have ended too.
int build_and_exit(const char* loops, const char* mode = "") {
    const test::ScopedVariable count{"LOOPS", loops}, how{"EXIT_MODE", mode};
    const std::string program = std::filesystem::read_symlink("/proc/self/exe");
    const std::string pipeline = "'" + program + "' 'build a kernel of LOOPS*' | cat";
    return WEXITSTATUS(std::system(("timeout 60 bash -o pipefail -c \"" + pipeline + "\"").c_str()));
}

} // namespace

TEST_CASE("on PoCL the exit adds a quick binary, and gives up on a slow one for good") {
    SKIP_UNLESS(test::runs_on("Portable Computing Language"), "other drivers give a binary at no cost");
    const scratch::Folder drivers_cache;
    const test::ScopedVariable where{"POCL_CACHE_DIR", drivers_cache.path().string()};
    SECTION("a quick binary") {
        const scratch::Cache cache;
        REQUIRE(build_and_exit("0") == 0);
        REQUIRE(cache.files().size() == 1);
        CHECK(cleat::detail::has_binaries(cleat::detail::decode(scratch::read(cache.files()[0]), "").devices));
    }
    SECTION("a slow binary") {
        const scratch::Cache cache;
        const auto run = [] { REQUIRE(build_and_exit("400", "has a slow child") == 0); };
        run(); // a source of this size first tries at its second build
        const std::filesystem::path entry = cache.files().at(0);
        run();
        REQUIRE(cache.files().size() == 2);
        const std::filesystem::path note = cache.files()[cache.files()[0] == entry ? 1 : 0];
        scratch::write(note, "would be replaced by another attempt");
        run();
        CHECK(scratch::read(note) == "would be replaced by another attempt");
        CHECK_FALSE(cleat::detail::has_binaries(cleat::detail::decode(scratch::read(entry), "").devices));
    }
}

TEST_CASE("on PoCL the application does not notice the process that adds a binary") {
    SKIP_UNLESS(test::runs_on("Portable Computing Language"), "other drivers give a binary at no cost");
    const scratch::Folder folder;
    const test::ScopedVariable where{"POCL_CACHE_DIR", folder.path().string()};
    const scratch::Cache cache;
    SECTION("its handler of SIGCHLD does not run") { CHECK(build_and_exit("0", "handles SIGCHLD") == 0); }
    SECTION("its sink does not write buffered text twice") {
        const test::ScopedVariable too_small_for_a_binary{"CLEAT_CACHE_SIZE", "2k"};
        const test::ScopedVariable file{"SINK_FILE", (folder.path() / "log").string()};
        CHECK(build_and_exit("0", "has a sink") == 0);
        CHECK(scratch::read(folder.path() / "log") == "buffered\n");
    }
    SECTION("the child ends by itself if the application is killed") {
        CHECK(build_and_exit("0", "is killed") == 128 + SIGKILL);
    }
}
#endif

TEST_CASE("modules, libraries and linked programs are cached, and a changed module is linked anew") {
    using cleat::Module;
    const scratch::Cache cache;
    const test::LogCapture log;
    std::string hits;
    const auto link_with = [&](const std::string& factor, bool cached = true) {
        const Module scale{test::context(), "float scale(float x) { return " + factor + " * x; }", {.cache = cached}};
        const Module library = Module::library({scale});
        const Module user{test::context(), R"(
            typedef float real;
            float scale(float x);
            kernel void twice(global real* out, real x) { *out = scale(x); })"};
        Program linked = cleat::link({user, library});
        hits = cleat::detail::text({scale.from_cache(), library.from_cache(), user.from_cache(), linked.from_cache()});
        UNSCOPED_INFO(log.text());
        return linked;
    };
    building::check_twice(link_with("2"));
    CHECK(hits == "0000");
    const Program again = link_with("2");
    CHECK(hits == "1111");
    building::check_twice(again);
    CHECK(building::splittable(again));
    const Program changed = link_with("3");
    CHECK(hits == "0010");
    CHECK(output<float>(changed, "twice", 2) == 6.0F);
    static_cast<void>(link_with("2", false));
    CHECK(hits == "0010");
    CHECK_FALSE(log.holds("does not link"));
}

TEST_CASE("what only the compiler can follow is not cached, and not stale") {
    const scratch::Cache cache;
    const scratch::Folder folder;
    const auto file = folder.write("main.cl", R"(
        #define S(x) #x
        #define T(x) S(x)
        #include T(__OPENCL_VERSION__.h)
        kernel void k(global int* out) { *out = N; })");
    for (const int value : {1, 22}) {
        for (const char* version : {"120", "200", "210", "220", "300", "310"})
            folder.write(version + std::string{".h"}, "#define N " + std::to_string(value));
        const Program program{test::context(), Source::file(file)};
        CHECK_FALSE(program.from_cache());
        CHECK(output<int>(program, "k") == value);
    }
}

TEST_CASE("a saved program with a computed include builds anew under other options") {
    const scratch::Folder folder;
    folder.write("1.h", "#define N 1");
    folder.write("2.h", "#define N 2");
    const auto flags = [&](const char* name) { return "-I " + folder.path().string() + " -D H=<" + name + ">"; };
    const Program first = building::fresh("#include H\nkernel void k(global int* out) { *out = N; }", flags("1.h"));
    const Program loaded = Program::deserialize(test::context(), first.serialize());
    CHECK(output<int>(loaded, "k") == 1);
    CHECK(output<int>(loaded.rebuild({.flags = flags("2.h"), .cache = false}), "k") == 2);
}

TEST_CASE("a program builds, is cached and runs on sub-devices") {
    SKIP_UNLESS(test::device().info<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>() >= 2, "the device cannot be partitioned");
    const scratch::Cache cache;
    const std::vector<cleat::Device> parts = test::device().partition_equally(1);
    const cleat::Context context =
        GENERATE(false, true) ? cleat::Context{{parts[0], parts[1]}} : cleat::Context{parts[1]};
    const cleat::Queue queue{context, parts[1]};
    const auto check = [](const cleat::Queue& on, const Program& program) {
        const cleat::Buffer<float> out{on.context(), 1};
        cleat::Kernel{program, "twice"}(on, 1, out, 2.0F);
        CHECK(out.read_at(on, 0) == 4.0F);
    };
    const Program built{context, building::twice_source};
    check(queue, built);
    const Program cached{context, building::twice_source};
    CHECK(cached.from_cache());
    check(queue, cached);
    check(queue, Program::deserialize(context, built.serialize()));
    check(queue, Program::from_binaries(context, built.binaries()));
    check(cleat::Queue::retain(queue.native()), built);
    check(queue, Program::retain(built.native()));
    check(queue, Program{cleat::Queue::retain(queue.native()).context(), building::twice_source});
    CHECK_ERROR(Program(context, "kernel void k() { oops; }"), "oops");
}
