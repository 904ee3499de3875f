#include "fake_driver/fake_driver.hpp"
#include "program/build/common.hpp"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>

namespace {

using cleat::Program;
using cleat::Source;

constexpr const char* fill_source = "kernel void fill(global float* out, float x) {}";

/// A new fake GPU and an empty cache.
struct Cached {
    Cached() {
        fake::load();
        context = cleat::Context{cleat::devices().at(0)};
    }

    [[nodiscard]] Program build(const Source& source = fill_source, const char* flags = "") const {
        return {context, source, flags};
    }

    /// Whether the program is right, wherever it came from. It asserts nothing, so that a child process can ask.
    [[nodiscard]] bool works() const {
        const cleat::Kernel fill{build(), "fill"};
        return cleat::to_string(fill.signature().parameters.at(0)) == "global float* out";
    }

    scratch::Cache cache;
    cleat::Context context;
};

/// Runs `work` in so many processes at once, and counts those in which it returns true.
template <class Work>
int in_processes(int count, Work work) {
    for (int started = 0; started < count; ++started)
        if (fork() == 0)
            [&]() noexcept { _exit(work() ? 0 : 1); }();
    int succeeded = 0;
    for (int status = 0; count-- > 0 && wait(&status) > 0;)
        succeeded += status == 0 ? 1 : 0;
    return succeeded;
}

} // namespace

TEST_CASE_METHOD(Cached, "a hit compiles nothing, and keeps signatures that the driver's binary lacks") {
    CHECK_FALSE(build().from_cache());
    CHECK(fake::calls("clBuildProgram") == 1); // built-in types need no probe
    fake::reset_calls();
    CHECK(works());
    CHECK(fake::calls("clCreateProgramWithSource") == 0);
    context.reset();
    CHECK(fake::leaks().empty());
    CHECK(fake::faults().empty());
}

TEST_CASE_METHOD(Cached, "another driver, device, option or definition is never served an entry") {
    CHECK_FALSE(build().from_cache());
    CHECK_FALSE(build(fill_source, "-cl-mad-enable").from_cache());
    CHECK_FALSE(build(Source{fill_source}.define("N", 1)).from_cache());
    CHECK_FALSE(build(Source{fill_source}.define("N", 1U)).from_cache());
    for (const char* change : {R"({"CL_DRIVER_VERSION": "999"})", R"({"CL_DEVICE_NAME": "Other"})",
                               R"({"CL_DEVICE_EXTENSIONS": "cl_new"})"}) {
        fake::update_device(change);
        fake::reset_calls();
        CHECK_FALSE(build().from_cache());
        CHECK(fake::calls("clCreateProgramWithBinary") == 0);
        CHECK(build().from_cache());
    }
    for (const std::string version : {"1", "2"}) {
        context.reset();
        fake::load(R"({"platforms": [{"CL_PLATFORM_VERSION": "OpenCL 3.0 build )" + version +
                   R"(", "devices": [{}]}]})");
        context = cleat::Context{cleat::devices().at(0)};
        CHECK_FALSE(build().from_cache());
    }
}

TEST_CASE_METHOD(Cached, "nothing is cached where that is turned off, or the inputs cannot be known") {
    for (const auto& [name, value] : {std::pair{"CLEAT_CACHE", "off"},
                                      {"POCL_EXTRA_BUILD_FLAGS", "-DN=2"},
                                      {"AMD_OCL_BUILD_OPTIONS_APPEND", "-O0"}}) {
        const test::ScopedVariable variable{name, value};
        CHECK(works());
    }
    CHECK(Program{context, fill_source, {.cache = false}}.has_kernel("fill"));
    CHECK(build(Source{fill_source}.define("STAMP", "__TIME__")).has_kernel("fill"));
    fake::update_device(R"({"CL_DRIVER_VERSION": ""})");
    CHECK(works());
    CHECK(cache.files().empty());
}

TEST_CASE_METHOD(Cached, "a driver's extra options bypass an entry that exists, and can forbid splitting") {
    const char* const source = "kernel void fill(global float* out) { *out = N; }";
    CHECK(building::splittable(build(source)));
    const test::ScopedVariable extra{"POCL_EXTRA_BUILD_FLAGS", "-DN=get_global_size(0)"};
    CHECK_FALSE(build(source).from_cache());
    CHECK_FALSE(building::splittable(build(source)));
}

TEST_CASE_METHOD(Cached, "when the driver refuses its own binary the source is built, and the entry replaced") {
    const char* const call = GENERATE("clCreateProgramWithBinary", "clBuildProgram", "clCreateKernel");
    CAPTURE(call);
    CHECK(works());
    const test::LogCapture log;
    fake::fail(call, CL_INVALID_BINARY, 0, 1);
    CHECK(works());
    CHECK(fake::last_failed() == call);
    CHECK(works());
    CHECK(log.holds("stored"));
    CHECK(build().from_cache());
}

TEST_CASE_METHOD(Cached, "a hit links nothing, and a module whose binary is refused is compiled again") {
    const auto link_with = [&](const char* flags) {
        const cleat::Kernel fill{cleat::link({cleat::Module{context, fill_source}}, flags), "fill"};
        return fill.signature().parameters.size() == 2;
    };
    CHECK(link_with(""));
    fake::reset_calls();
    CHECK(link_with(""));
    CHECK(fake::calls("clCompileProgram") + fake::calls("clLinkProgram") == 0);

    const char* const call = GENERATE("clCreateProgramWithBinary", "clLinkProgram");
    CAPTURE(call);
    const test::LogCapture log;
    fake::fail(call, CL_INVALID_BINARY, 0, 1);
    CHECK(link_with("-cl-fast-relaxed-math"));
    CHECK(log.holds(call == std::string{"clLinkProgram"} ? "does not link" : "is rebuilt"));

    fake::reset_calls();
    fake::fail("clCreateKernel", CL_INVALID_BINARY, 0, 1);
    CHECK(link_with(""));
    CHECK(fake::calls("clLinkProgram") == 1);
    CHECK(fake::live(fake::Kind::program) == 0);
}

TEST_CASE_METHOD(Cached, "a failure of any one driver call leaves the cache right") {
    for (std::size_t nth = 1; nth == 1 || !fake::last_failed().empty(); ++nth) {
        CAPTURE(nth);
        const scratch::Cache empty;
        fake::fail_nth(nth, CL_OUT_OF_HOST_MEMORY);
        try {
            static_cast<void>(build());
        } catch (const cleat::Error& error) {
            CHECK(error.code() == CL_OUT_OF_HOST_MEMORY);
            CHECK(fake::last_failed() != "clGetDeviceInfo"); // only the cache asks
        }
        fake::stop_failing();
        CHECK(works());
    }
    CHECK(fake::live(fake::Kind::program) == 0);
}

TEST_CASE_METHOD(Cached, "an entry of another program under this one's name is a miss") {
    CHECK(build("kernel void other() {}").has_kernel("other"));
    const std::string other = scratch::read(cache.files().at(0));
    std::filesystem::remove(cache.files().at(0));
    CHECK(works());
    scratch::write(cache.files().at(0), other);
    CHECK(works());
}

TEST_CASE_METHOD(Cached, "many processes build one program at once, while entries are evicted") {
    const test::ScopedVariable small{"CLEAT_CACHE_SIZE", "2K"};
    CHECK(in_processes(8, [&] {
              const test::LogCapture log;
              bool right = true;
              for (int round = 0; round < 30; ++round)
                  right = right && works() && build(Source{fill_source}.define("N", round)).has_kernel("fill");
              return right && !log.holds("damaged");
          }) == 8);
}

TEST_CASE_METHOD(Cached, "a read-only, full or impossible cache folder fails no build") {
    namespace fs = std::filesystem;
    CHECK(in_processes(2, [&] {
              const rlimit full{16, 16};
              std::signal(SIGXFSZ, SIG_IGN);
              const test::LogCapture log;
              return setrlimit(RLIMIT_FSIZE, &full) == 0 && works() && log.holds("cannot write");
          }) == 2);
    CHECK(cache.files().empty());

    fs::permissions(cache.path(), static_cast<fs::perms>(0555));
    CHECK(in_processes(2, [&] {
              constexpr uid_t nobody = 65534; // modes do not bind root
              const test::LogCapture log;
              return (geteuid() != 0 || setuid(nobody) == 0) && works() && log.holds("cannot write");
          }) == 2);
    fs::permissions(cache.path(), fs::perms::owner_all);

    const test::ScopedVariable under_a_file{"CLEAT_CACHE_DIR", (cache.write("file", "") / "cache").string()};
    CHECK(works());
}
