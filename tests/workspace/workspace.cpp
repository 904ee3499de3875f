#include "workspace/support.hpp"

#include <fstream>

using test::Ints;

TEST_CASE("a Workspace is set up in one line") {
    const cleat::Workspace cl;
    CHECK(cl.size() == 1);
    CHECK(cl.device() == cleat::best_device());
    CHECK(cl.queue().context() == cl.context());
    CHECK(cl.kernel_names().empty());
    CHECK_ERROR(cl.kernel("add"), "\"add\"", "(none)", "kernel void");
    CHECK_ERROR(cl.queue(1), "index 1", "1 devices");

    cl.load(test::kernel_source);
    Ints values{1, 2};
    cl.kernel("add")(cl.queue(), 2, 5, cleat::inout(values));
    CHECK(values == Ints{6, 7});
    CHECK(cl.has_kernel("copy"));
    CHECK_FALSE(cl.has_kernel("cop"));
    CHECK_FALSE(cl.find_kernel("cop"));
    CHECK_ERROR(cl.kernel("cop"), "\"cop\"", "copy", "saxpy");
    CHECK_ERROR(cl.load(test::kernel("add").program()), "another context", "workspace.context()");
}

TEST_CASE("a Workspace takes a context, a device, requirements and queue options") {
    const cleat::Workspace on_context{test::context(), {.profiling = true}};
    CHECK(on_context.context() == test::context());
    CHECK(on_context.queue().options().profiling);
    CHECK(cleat::Workspace{test::device()}.devices() == std::vector{test::device()});
    CHECK(cleat::Workspace{{.type = test::device().type()}}.device().is(test::device().type()));
    CHECK_ERROR((cleat::Workspace{{.name = "no such card"}, 1}), "no such card");
    CHECK_ERROR((cleat::Workspace{{}, 1000}), "1000 devices", "one platform");
    CHECK_ERROR((cleat::Workspace{{}, 0}), "at least one");

    cleat::Workspace copy = on_context;
    CHECK(copy == on_context);
    copy.reset();
    CHECK_FALSE(copy);
    CHECK_ERROR(copy.queue(), "Workspace is empty");
}

TEST_CASE("a reload replaces kernels, and a failed one keeps them") {
    const cleat::Workspace cl{test::context()};
    const auto run = [&](const cleat::Kernel& kernel) {
        Ints value{10};
        kernel(cl.queue(), 1, 3, cleat::inout(value));
        return value[0];
    };
    cl.load(test::kernel("add").program());
    const cleat::Kernel old = cl.kernel("add");
    const std::size_t count = cl.kernel_names().size();

    cl.load("kernel void add(int k, global int* v) { *v += SCALE * k; }", "-DSCALE=2");
    CHECK(run(cl.kernel("add")) == 16);
    CHECK(run(old) == 13);
    CHECK(cl.kernel_names().size() == count);

    CHECK_THROWS_AS(cl.load("kernel void add(int k, global int* v) { oops; }"), cleat::BuildError);
    CHECK(run(cl.kernel("add")) == 16);
}

TEST_CASE("a Workspace loads a source file, a saved program and a binary") {
    const test::TemporaryFolder folder;
    const cleat::Workspace cl{test::context()};
    const auto answer = [&] {
        Ints value{0};
        cl.kernel("answer")(cl.queue(), 1, cleat::out(value));
        return value[0];
    };
    const auto edit_and_load = [&](int value) {
        std::ofstream{folder.path() / "answer.cl"} << "kernel void answer(global int* v) { *v = " << value << "; }";
        return cl.load(cleat::Source::file(folder.path() / "answer.cl"));
    };
    edit_and_load(1).save(folder.path() / "one.bin");
    const cleat::Program two = edit_and_load(2);
    CHECK(answer() == 2);
    cl.load_saved(folder.path() / "one.bin");
    CHECK(answer() == 1);
    CHECK_ERROR(cl.load_saved(folder.path() / "missing.bin"), "missing.bin");
    CHECK(answer() == 1);
    cl.load_binary(two.binaries().at(0));
    CHECK(answer() == 2);
}

TEST_CASE("a Workspace finishes its work on request and when it ends") {
    cleat::Workspace cl{test::context()};
    const cleat::Queue kept = cl.queue();
    const cleat::Buffer<int> buffer{cl.context(), 1 << 14};
    const cleat::Event first = buffer.fill(kept.async(), 1);
    cl.flush();
    cl.finish();
    CHECK(first.status() == cleat::EventStatus::complete);

    const cleat::Event last = test::kernel("add")(kept.async(), buffer.size(), 1, buffer);
    cl.reset();
    CHECK(last.status() == cleat::EventStatus::complete);
}

TEST_CASE("one queue of a Workspace writes and another device's kernel sees it") {
    SKIP_UNLESS(test::two_devices(), "the platform has one device");
    const cleat::Workspace& cl = test::two_devices();
    CHECK(cl.queue(1).device() == cl.devices()[1]);
    const cleat::Buffer buffer{cl.queue(0), Ints{1, 2}};
    cl.kernel("add")(cl.queue(1), 2, 1, buffer);
    cl.finish();
    CHECK(buffer.read(cl.queue(0)) == Ints{2, 3});
}

TEST_CASE("each platform with a device gets a Workspace") {
    std::vector<cleat::Device> covered;
    for (const cleat::Workspace& cl : cleat::platform_workspaces())
        for (const cleat::Queue& queue : cl.queues())
            covered.push_back(queue.device());
    CHECK(covered == cleat::devices());
}
