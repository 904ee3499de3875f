// Each driver call fails in turn: the algorithms. Kernels do nothing here, so there is no result to check.
#include "program/source/scratch.hpp"
#include "support/deadline.hpp"
#include "sweep.hpp"

#include <cleat/algorithm.hpp>
#include <cleat/algorithm/detail/config.hpp>

#include <map>

namespace faults {
namespace {

/// The algorithms declare their kernels through macros.
std::string preprocessed(const std::string& text) {
    static std::map<std::string, std::string> known;
    if (!known.contains(text)) {
        const scratch::Folder folder;
        folder.write("in.c", text);
        const std::string command =
            "cd '" + folder.path().string() + "' && '" CLEAT_TEST_COMPILER "' -E -P -w -x c in.c -o out.c";
        known[text] = std::system(command.c_str()) == 0 ? scratch::read(folder.path() / "out.c") : "";
    }
    return known[text];
}

} // namespace

TEST_CASE("any call may fail: algorithms") {
    const test::ScopedVariable no_cache{"CLEAT_CACHE", "off"};
    const auto sweep_with = [](bool repeats, auto use) {
        sweep(
            [&](const Bench& bench) {
                fake::preprocess_with(preprocessed);
                use(bench.queue, Buffer<int>{bench.context, 5000}, Buffer<int>{bench.context, 5000});
            },
            {.repeats = repeats});
    };
    // They keep their programs in one way, so one of them shows that a failure leaves that intact.
    sweep_with(true, [](auto queue, auto in, auto out) { transform(queue, in, out, "x + 1"); });
    sweep_with(false, [](auto queue, auto in, auto) { return reduce(queue.async(), in).get(); });
    sweep_with(false, [](auto queue, auto in, auto out) { inclusive_scan(queue, in, out); });
    sweep_with(false, [](auto queue, auto in, auto out) { return copy_if(queue, in, out, "x > 0"); });
    sweep_with(false, [](auto queue, auto in, auto out) { gather(queue.async(), in, in, out).wait(); });
    sweep_with(false, [](auto queue, auto in, auto out) { sort_by_key(queue.async(), in, out).wait(); });
}

TEST_CASE("a queue with pending verdicts can be destroyed while the driver keeps failing") {
    const char* const call = GENERATE("clGetEventInfo", "clWaitForEvents");
    CAPTURE(call);
    WITH_DEADLINE();
    const test::ScopedVariable no_cache{"CLEAT_CACHE", "off"};
    fake::load();
    fake::preprocess_with(preprocessed);
    const test::LogCapture log;
    {
        const Bench bench;
        const Buffer<int> in{bench.context, 4}, out{bench.context, 4};
        const Queue queue{bench.context};
        gather(queue, in, in, out);
        fake::fail(call, CL_OUT_OF_RESOURCES);
    }
    CHECK(log.holds("CL_OUT_OF_RESOURCES"));
    fake::stop_failing();
    check_clean();
}

TEST_CASE("an algorithm's kernels are sized for all the devices of their context") {
    fake::load(R"({"platforms": [{"devices": [
        {"CL_DEVICE_TYPE": "gpu", "CL_DEVICE_LOCAL_MEM_SIZE": 65536, "CL_DEVICE_MAX_WORK_GROUP_SIZE": 64},
        {"CL_DEVICE_TYPE": "gpu", "CL_DEVICE_LOCAL_MEM_SIZE": 32768, "CL_DEVICE_MAX_WORK_GROUP_SIZE": 256}]}]})");
    const Context context{cleat::devices()};
    REQUIRE(context.devices().size() == 2);
    for (const cleat::Device& device : context.devices()) {
        const cleat::detail::AlgorithmConfig config = cleat::detail::algorithm_config_for(context, device);
        CHECK(config.local_memory == 32768);
        CHECK(config.max_group == 64);
    }
}

TEST_CASE("an algorithm whose kernel the driver does not list is an error") {
    const test::ScopedVariable no_cache{"CLEAT_CACHE", "off"};
    fake::load();
    const Bench bench;
    const Buffer<int> buffer{bench.context, 4};
    CHECK_ERROR(transform(bench.queue, buffer, buffer, "x + 1"), "without its kernel");
}

} // namespace faults
