// Each driver call fails in turn: the algorithms. Kernels do nothing here, so there is no result to check.
#include "program/source/scratch.hpp"
#include "sweep.hpp"

#include <cleat/algorithm.hpp>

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
    sweep_with(false, [](auto queue, auto in, auto out) { sort_by_key(queue.async(), in, out).wait(); });
}

TEST_CASE("an algorithm whose kernel the driver does not list is an error") {
    const test::ScopedVariable no_cache{"CLEAT_CACHE", "off"};
    fake::load();
    const Bench bench;
    const Buffer<int> buffer{bench.context, 4};
    CHECK_ERROR(transform(bench.queue, buffer, buffer, "x + 1"), "without its kernel");
}

} // namespace faults
