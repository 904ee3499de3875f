// The rules for a full device that a real one cannot be made to show. tests/full_device has the others.
#include "support/deadline.hpp"
#include "sweep.hpp"

#include <cleat/memory/detail/check/check_memory.hpp>

#include <latch>

namespace faults {

constexpr cl_int no_room = CL_MEM_OBJECT_ALLOCATION_FAILURE;

TEST_CASE("a driver that allocates at once is asked again for a buffer, an image or shared virtual memory") {
    fake::load();
    {
        const Bench bench;
        std::vector<std::size_t> requests;
        bench.context.on_out_of_memory([&](std::size_t bytes) { return requests.push_back(bytes), true; });
        for (const char* call : {"clCreateBuffer", "clCreateImage", "clSVMAlloc"})
            fake::fail(call, no_room, 0, 2);
        const Buffer<int> buffer{bench.context, 100};
        const Image2D<rgba8> image{bench.context, 8, 8};
        const SvmBuffer<char> shared{bench.context, 50};
        CHECK(requests == std::vector<std::size_t>{400, 256, 50});

        buffer.set_name("weights");
        Context::retain(bench.context.native()).on_out_of_memory(nullptr);
        fake::fail("clCreateBuffer", CL_OUT_OF_RESOURCES);
        CHECK_ERROR((Buffer<int>{bench.context, 7}), "28 bytes were wanted", "holds 706 bytes",
                    "\"weights\" (400 bytes), an image (256 bytes), an SvmBuffer (50 bytes)", "CL_OUT_OF_RESOURCES");
    }
    check_clean();
}

TEST_CASE("a handler that releases nothing is given up on, and one that allocates is not called again") {
    fake::load();
    const Bench bench;
    int calls = 0;
    fake::fail("clCreateBuffer", no_room);
    bench.context.on_out_of_memory([&](std::size_t) { return ++calls > 0; });
    CHECK_ERROR((Buffer<int>{bench.context, 7}), "28 bytes were wanted");
    CHECK(calls == 100);

    calls = 0;
    bench.context.on_out_of_memory([&](std::size_t) { return ++calls > 0 && Buffer<char>{bench.context, 3}; });
    CHECK_ERROR((Buffer<int>{bench.context, 7}), "3 bytes were wanted");
    CHECK(calls == 1);

    struct Table {
        explicit Table(const Context& inner) : values{inner, 5} {}
        Buffer<char> values;
    };
    CHECK_ERROR(bench.context.slot<Table>(), "5 bytes were wanted"); // under the lock of the slots
    CHECK(calls == 1);
}

TEST_CASE("a launch is repeated with all its arguments, but only if none of it has run") {
    fake::load();
    const Bench bench;
    const Buffer<int> used{bench.queue, Ints(2000)};
    Buffer<int> fresh{bench.context, 1009};
    std::vector<std::size_t> requests;
    bench.context.on_out_of_memory([&](std::size_t bytes) {
        requests.push_back(bytes);
        bench.add(bench.queue, 1, -1, used, used, 0);
        return true;
    });
    fake::start_log();
    fake::fail("clEnqueueNDRangeKernel", no_room, 0, 2);
    bench.add(bench.queue, 1009, 7, used, fresh, 1);
    CHECK(requests == std::vector<std::size_t>{1009 * sizeof(int)});
    CHECK(fake::launches().back().arguments[0][0] == std::byte{7});

    fake::fail("clEnqueueNDRangeKernel", no_room, 1, 1);
    CHECK_ERROR(bench.add(bench.queue, each(1009), 7, used, fresh, 1), "ALLOCATION_FAILURE");
    fake::fail("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES, 0, 1); // such as too many registers
    CHECK_ERROR(bench.add(bench.queue, 1009, 7, used, fresh, 1), "CL_OUT_OF_RESOURCES");
    fake::fail("clEnqueueReadBuffer", no_room, 0, 1); // it can only be an earlier command's failure
    CHECK_ERROR(fresh.read(bench.queue), "the context holds");
    CHECK(requests.size() == 1);
}

TEST_CASE("on NVIDIA's driver, an unused buffer is allocated before a part of it is used, and keeps its data") {
    fake::load(R"({"platforms": [{"CL_PLATFORM_NAME": "NVIDIA CUDA", "devices": [{}]}]})");
    const Bench bench;
    const Queue other{bench.context};
    std::vector<std::size_t> requests;
    bench.context.on_out_of_memory([&](std::size_t bytes) { return requests.push_back(bytes), true; });
    const Ints sevens(1000, 7);
    Ints borrowed = sevens;
    Buffer<int> x{bench.context, sevens.size()};
    const auto launch = [&](const auto& on) { bench.add(on, 4, 1, nullptr, x.slice(0, 4), 4); };
    fake::fail("clEnqueueFillBuffer", no_room, 0, 2);
    fake::fail("clEnqueueMigrateMemObjects", no_room, 0, 2);
    SECTION("a slice") { launch(bench.queue); }
    SECTION("a sub-buffer") { CHECK(x.slice(0, 4).sub_buffer().size() == 4); }
    SECTION("an image") { CHECK(Image1DBuffer<rgba8>{x.as<rgba8>()}.width() == 1000); }
    SECTION("a slice of a buffer that has data") {
        x = Buffer{bench.context, borrow(borrowed)};
        launch(bench.queue);
        CHECK(x.read(bench.queue) == sevens);
    }
    SECTION("a slice that is written before its launch runs") {
        const UserEvent gate{bench.context};
        bench.queue.barrier(gate);
        launch(bench.queue);
        x.write(other, sevens);
        gate.complete();
        CHECK(x.read(bench.queue) == sevens);
    }
    CHECK(requests == std::vector{x.size_bytes()});
    fake::reset_calls();
    launch(bench.queue.async());
    CHECK(fake::calls("clEnqueueFillBuffer") + fake::calls("clEnqueueMigrateMemObjects") == 0);
}

TEST_CASE("a handler that uses the Array which wants the memory gets an error, not a deadlock") {
    fake::load();
    const Bench bench;
    const Array array{bench.queue, Ints{1, 2}};
    bench.context.on_out_of_memory([&](std::size_t) { return array.view()[0] == 1; });
    fake::fail("clEnqueueWriteBuffer", no_room, 0, 2);
    CHECK_ERROR(bench.add(bench.queue.async(), 2, 1, array, array, 2), "handler", "Array");
    bench.add(bench.queue, 2, 1, array, array, 2);
    CHECK(array.view()[1] == 2);
}

TEST_CASE("two handlers that use each other's Array end with an error, not a deadlock") {
    WITH_DEADLINE();
    fake::load();
    const Bench bench;
    const Array<int> arrays[] = {{bench.queue, Ints{1, 2}}, {bench.queue, Ints{1, 2}}};
    const auto first_thread = std::this_thread::get_id();
    std::latch both_in_handler{2};
    bench.context.on_out_of_memory([&](std::size_t) {
        both_in_handler.arrive_and_wait();
        fake::stop_failing();
        return arrays[std::this_thread::get_id() == first_thread ? 1 : 0].view()[1] == 2;
    });
    const auto is_refused = [&](std::size_t own) {
        try {
            bench.add(Queue{bench.context}, 2, 1, arrays[own], nullptr, 2);
            return false;
        } catch (const Error& error) {
            return std::string_view{error.what()}.find("cannot use the Array") != std::string_view::npos;
        }
    };
    fake::fail("clEnqueueWriteBuffer", no_room);
    std::future<bool> second = std::async(std::launch::async, is_refused, 1U);
    const bool first = is_refused(0);
    CHECK((second.get() || first));
}

TEST_CASE("making room leaves a failure on the device to the queue that had it") {
    fake::load();
    const Bench bench;
    fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
    bench.add(bench.queue, 2, 1, nullptr, nullptr, 2);
    fake::fail("clCreateBuffer", no_room, 0, 1);
    CHECK(Buffer<int>{bench.context, 4}.size() == 4);
    CHECK_ERROR(bench.queue.finish(), "failed on the device", "CL_OUT_OF_RESOURCES");
    bench.queue.finish();
}

TEST_CASE("an allocation in a slot's context, as for scratch memory, frees the idle memory of CLEAT_CHECK") {
    struct Inner {
        explicit Inner(Context inner) : context{std::move(inner)} {}
        Context context;
    };
    fake::load();
    const test::ScopedVariable checked{"CLEAT_CHECK", "1"};
    const Bench bench;
    auto& memory = bench.context.slot<detail::CheckMemory>();
    memory.give_back(detail::CheckMemory::allocate(detail::Internals::state(bench.queue), 64));
    fake::fail("clCreateBuffer", no_room, 0, 1);
    CHECK(Buffer<int>{bench.context.slot<Inner>().context, 4}.size() == 4);
    CHECK(memory.idle_bytes() == 0);
}

TEST_CASE("a buffer's properties need OpenCL 3.0") {
    fake::load(R"({"platforms": [{"CL_PLATFORM_VERSION": "OpenCL 1.2 Old", "devices": [{}]}]})");
    const Context context{devices().at(0)};
    CHECK_ERROR((Buffer<int>{context, 1, {}, {{0x4242, 1}}}), "OpenCL 3.0");
    CHECK(Buffer<int>{context, 1, {}, {}}.size() == 1);
}

TEST_CASE("an Array with no host copy reports a kernel that failed on the device, and keeps its device copy") {
    fake::load();
    const Bench bench;
    const Ints values = test::iota<int>(1 << 18);
    const Array array{bench.queue, values};
    fake::fail_on_device("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES);
    bench.add(bench.queue, 1, 1, array, array, 1);
    CHECK_ERROR(array.view(), "no whole copy on the host");
    CHECK(array.view()[999] == 999);
}

} // namespace faults
