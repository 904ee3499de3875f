// Each driver call fails in turn: devices, selection, contexts, queues and events.
#include "sweep.hpp"

#include <cleat/select/measure.hpp>

namespace faults {

TEST_CASE("any call may fail: platforms, devices and sub-devices") {
    sweep([](const Bench& bench) {
        for (const Platform& platform : platforms({1, 2}))
            for (const Device& device : devices(platform))
                CHECK_RESULT(device == bench.device);
        CHECK_RESULT(bench.device.platform().name() == "Fake platform");
        const std::vector<Device> parts = bench.device.partition_equally(4);
        CHECK_RESULT(parts.size() == 2);
        CHECK_RESULT(parts[1].parent() == bench.device);
        CHECK_RESULT(bench.device.partition_by_counts({1, 3}).at(1).compute_units() == 3);
        const Context context{parts};
        CHECK_RESULT(Context::retain(context.native()).devices() == parts);
        CHECK_RESULT(Queue{context, parts[1]}.device() == parts[1]);
    });
}

TEST_CASE("any call may fail: selection and workspaces") {
    sweep([](const Bench& bench) {
        CHECK_RESULT(best_device({.images = true}) == bench.device);
        CHECK_RESULT(estimate_flops(bench.device).fp32 > 0);
    });
    sweep(
        [](const Bench& bench) {
            const Workspace own{bench.device};
            own.load(Program{own.context(), source, {.cache = false}});
            own.kernel("add")(own.queue(), 2, 1, nullptr, nullptr, 2);
            own.finish();
            for (const Workspace& workspace : platform_workspaces())
                CHECK_RESULT(workspace.size() >= 1);
        },
        {.description = one_device("{}, {}")});
}

TEST_CASE("any call may fail: measuring") {
    const test::ScopedVariable no_cache{"CLEAT_CACHE", "off"};
    // Its later calls repeat these for as long as the clock says.
    sweep([](const Bench& bench) { CHECK_RESULT(measured_fp32(bench.device) > 0); },
          {.most_calls = 130, .repeats = false});
}

TEST_CASE("any call may fail: queues and events") {
    sweep([](const Bench& bench) {
        CHECK_RESULT(Queue{bench.context, bench.device, {.out_of_order = true}, {}}.options().out_of_order);
        const Queue queue{bench.context, {.profiling = true}};
        const Buffer<int> buffer{bench.context, 2};
        const UserEvent gate{bench.context};
        const Event filled = buffer.fill(queue.async(gate), 7);
        auto values = buffer.read(bench.queue.async(Event::retain(filled.native())));
        const auto ended = std::make_shared<std::optional<cl_int>>();
        filled.on_complete([ended](cl_int code) { *ended = code; });
        CHECK_RESULT(filled.status() < EventStatus::running);
        gate.complete();
        wait_all(filled, Queue::retain(queue.native()).marker(), bench.queue.barrier(filled));
        CHECK_RESULT(values.get() == Ints{7, 7});
        CHECK_RESULT(*ended == CL_SUCCESS);
        CHECK_RESULT(filled.duration().count() > 0);
        sequence(queue.async(filled), [&](const Queue& on) { buffer.fill(on, 8); }).wait();
        CHECK_RESULT(buffer.read_at(queue, 1) == 8);
    });
}

TEST_CASE("a command that fails on the device surfaces at wait or get") {
    fake::load();
    {
        const Bench bench;
        const Buffer<int> buffer{bench.context, 2};
        fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
        const Event launched = bench.add(bench.queue.async(), 2, 1, buffer, buffer, 2);
        auto dependant = buffer.read(bench.queue.async(launched));
        auto mapped = buffer.map(bench.queue.async(launched));
        cl_int told = CL_SUCCESS;
        launched.on_complete([&](cl_int code) { told = code; });
        CHECK(told == CL_OUT_OF_RESOURCES);
        CHECK(launched.status() == EventStatus::failed);
        CHECK_ERROR(launched.wait(), "failed on the device", "CL_OUT_OF_RESOURCES");
        CHECK_ERROR(wait_all(bench.queue.marker(), launched), "CL_OUT_OF_RESOURCES");
        CHECK_ERROR(dependant.get(), "failed on the device");
        CHECK_ERROR(mapped.get(), "failed on the device");
        mapped = {};

        fake::fail_on_device("clEnqueueReadBuffer", CL_OUT_OF_RESOURCES);
        CHECK_ERROR(buffer.read(bench.queue.async()).get(), "CL_OUT_OF_RESOURCES");
        fake::fail_on_device("clEnqueueReadBuffer", CL_OUT_OF_RESOURCES);
        CHECK_ERROR(buffer.read(bench.queue), "read a buffer");
        fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
        bench.add(bench.queue, 2, 1, buffer, buffer, 2);
        CHECK_ERROR(bench.queue.finish(), "finish a queue");
    }
    check_clean();
}

TEST_CASE("a failed piece of a command fails the command's event") {
    fake::load();
    {
        const Bench bench;
        fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
        CHECK_ERROR(bench.add(bench.queue.async(), each(1009), 1, nullptr, nullptr, 2).wait(), "failed on the device");
        Ints host(2);
        for (const char* call : {"clEnqueueWriteBuffer", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer"}) {
            INFO(call);
            fake::fail_on_device(call, CL_OUT_OF_RESOURCES);
            CHECK_ERROR(bench.add(bench.queue.async(), 2, 1, nullptr, inout(borrow(host)), 2).wait(), "failed");
            fake::fail_on_device(call, CL_OUT_OF_RESOURCES);
            CHECK_THROWS_AS(bench.add(bench.queue, 2, 1, nullptr, inout(host), 2), Error);
        }
    }
    check_clean();
}

TEST_CASE("on a synchronous queue a command that fails on the device throws at once, with its name") {
    fake::load();
    {
        const Bench bench{{.synchronous = true}};
        const Buffer<int> buffer{bench.context, 2};
        fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
        CHECK_ERROR(bench.add(bench.queue, 2, 1, buffer, buffer, 2), "kernel \"add\"", "CL_OUT_OF_RESOURCES");
        fake::fail_on_device("clEnqueueFillBuffer", CL_OUT_OF_RESOURCES);
        CHECK_ERROR(buffer.fill(bench.queue.async(), 1), "fill a buffer", "Fake GPU", "CL_OUT_OF_RESOURCES");
        buffer.fill(bench.queue, 5);
        CHECK(buffer.read(bench.queue) == Ints{5, 5});
    }
    check_clean();
}

TEST_CASE("what a callback throws goes to the log, and not through the driver") {
    fake::load();
    {
        const test::LogCapture log;
        const UserEvent event{Context{devices().at(0)}};
        bool last_ran = false;
        event.on_complete([](cl_int) { throw std::runtime_error{"out of tea"}; });
        event.on_complete([](cl_int) { throw 42; });
        event.on_complete([&](cl_int) { last_ran = true; });
        CHECK_NOTHROW(event.complete());
        CHECK(last_ran);
        CHECK(log.text() == "an event's callback threw: out of tea\nan event's callback threw\n");
    }
    check_clean();
}

TEST_CASE("what the driver reports about a context reaches the log") {
    fake::load();
    const Context context{devices().at(0)};
    const test::LogCapture log;
    fake::report(context.native(), "page fault at 0x10");
    CHECK(log.holds("the driver reports: page fault at 0x10"));
    set_log_sink([](LogLevel, std::string_view) { throw std::runtime_error{"the sink is full"}; });
    CHECK_NOTHROW(fake::report(context.native(), "again"));
}

TEST_CASE("a later feature is an error on a 1.2 platform, whatever its device claims") {
    fake::load(R"({"platforms": [{"CL_PLATFORM_VERSION": "OpenCL 1.2 Old", "devices": [{}]}]})");
    const Bench bench;
    CHECK_ERROR((Queue{bench.context, bench.device, {}, {}}), "OpenCL 2.0", "Fake GPU");
    CHECK_ERROR((SvmBuffer<int>{bench.context, 1}), "Fake GPU has no SVM");
    CHECK_ERROR(bench.add.sub_groups(bench.device, 64), "OpenCL 2.1", "Fake GPU");
}

TEST_CASE("an offset that NVIDIA's driver would cut short is refused there alone") {
    const bool nvidia = GENERATE(true, false);
    fake::load(nvidia ? R"({"platforms": [{"CL_PLATFORM_NAME": "NVIDIA CUDA", "devices": [{}]}]})"
                      : R"({"platforms": [{"devices": [{}]}]})");
    const Bench bench;
    const Buffer<int> buffer{bench.context, 2};
    const auto launch = [&](std::size_t first) {
        bench.add(bench.queue, Range{2}.offset(first), 1, buffer, buffer, 2);
    };
    CHECK_NOTHROW(launch(0x7fffffff));
    if (nvidia)
        CHECK_ERROR(launch(0x80000000), "2147483648", "2147483647");
    else
        CHECK_NOTHROW(launch(0x80000000));
}

} // namespace faults
