// Each driver call fails in turn: every kind of memory.
#include "sweep.hpp"

namespace faults {

TEST_CASE("any call may fail: buffers, slices and rectangles") {
    sweep_each_queue_mode([](const Bench& bench) {
        const Queue& queue = bench.queue;
        const Buffer from{queue, Ints{1, 2, 3, 4}};
        const Buffer<int> to{bench.context, 4};
        to.fill(queue, 9);
        from.slice(0, 2).copy_to(queue, to.slice(1, 2));
        CHECK_RESULT(Buffer<int>::retain(to.native()).read(queue) == Ints{9, 1, 2, 9});
        const Event written = to.slice(0, 1).write(queue.async(), Ints{5});
        CHECK_RESULT(to.read(queue.async(written), Ints(4)).get() == Ints{5, 1, 2, 9});

        const Rect column{.size = {1, 2}, .from = {.row_pitch = 2}, .to = {.row_pitch = 2}};
        to.write(queue, Ints{7, 0, 8, 0}, column);
        to.copy_to(queue.async(), from, column).wait();
        Ints host(4);
        from.read(queue, host, column);
        CHECK_RESULT(host == Ints{7, 0, 8, 0});

        using Triple = std::array<int, 3>; // no driver fills with 12 bytes, so this takes several commands
        const Buffer<Triple> triples{bench.context, 3};
        CHECK_RESULT(triples.read_at(queue.async(triples.fill(queue.async(), {1, 2, 3})), 2).get() == Triple{1, 2, 3});
    });
}

TEST_CASE("any call may fail: mappings") {
    sweep_each_queue_mode([](const Bench& bench) {
        const Buffer buffer{bench.queue, Ints{1, 2}};
        auto mapping = buffer.map(bench.queue);
        mapping[0] = 3;
        mapping.unmap();
        CHECK_RESULT(buffer.map_read(bench.queue.async()).get()[0] == 3);
        static_cast<void>(buffer.map_read(bench.queue.async()));
        CHECK_RESULT(buffer.read(bench.queue) == Ints{3, 2});
    });
}

TEST_CASE("any call may fail: pools and pinned vectors") {
    sweep_each_queue_mode([](const Bench& bench) {
        const Pool pool{bench.queue};
        PinnedVector<int> pinned(2, 6, bench.context);
        pinned.resize(40, 7);
        for (int round = 0; round < 2; ++round) {
            const Buffer<int> temporary = pool.allocate<int>(40);
            temporary.write(bench.queue, pinned);
            CHECK_RESULT(temporary.slice(1, 2).read(bench.queue) == Ints{6, 7});
        }
    });
}

TEST_CASE("any call may fail: streaming") {
    sweep([](const Bench& bench) {
        const Ints input = test::iota<int>(7);
        Ints output(7);
        stream(bench.queue, input, output, [&](auto from, auto to, std::size_t) { from.copy_to(bench.queue, to); },
               {.chunk_size = 3});
        CHECK_RESULT(output == input);
    });
}

TEST_CASE("any call may fail: images and samplers") {
    sweep_each_queue_mode([](const Bench& bench) {
        const Queue& queue = bench.queue;
        const std::vector<rgba8> pixels{{1, 2, 3, 4}, {5, 6, 7, 8}};
        const Image2D<rgba8> from{queue, {2, 1}, pixels};
        const Image2D<rgba8> to{bench.context, 2, 1};
        to.fill(queue, rgba8{});
        from.copy_to(queue, to);
        CHECK_RESULT(Image2D<rgba8>::retain(to.native()).read(queue.async()).get() == pixels);
        const Buffer<rgba8> buffer{bench.context, 2};
        to.write(queue, pixels);
        to.copy_to(queue, buffer);
        from.copy_from(queue, buffer);
        CHECK_RESULT(from.map_read(queue)(1, 0) == pixels[1]);
        CHECK_RESULT(Image1DBuffer<rgba8>{buffer}.read(queue) == pixels);
        const Sampler sampler{bench.context, {.filter = Filter::linear}};
        CHECK_RESULT(Sampler::retain(sampler.native()).options().filter == Filter::linear);
        Kernel{bench.program, "shade"}(queue, {2, 1}, from, sampler, Local<float>{4});
    });
}

TEST_CASE("any call may fail: shared virtual memory") {
    sweep_each_queue_mode([](const Bench& bench) {
        const SvmBuffer from{bench.queue, Ints{1, 2}};
        const SvmBuffer<int> to{bench.context, 2};
        to.fill(bench.queue, 0);
        from.copy_to(bench.queue, to);
        bench.add(bench.queue, 2, 1, from, to, 2);
        auto mapping = to.map(bench.queue);
        mapping[1] = 5;
        mapping.unmap();
        CHECK_RESULT(to.read(bench.queue.async()).get() == Ints{1, 5});
    });
}

TEST_CASE("any call may fail: arrays and host arguments") {
    sweep_each_queue_mode([](const Bench& bench) {
        const Queue other{bench.context};
        const Array<int> array{bench.queue, 2, 4};
        array.edit()[0] = 3;
        bench.add(other.async(), 2, 1, in(Ints{1, 2}), array, 2);
        array.with_buffer(bench.queue, Access::read_write,
                          [&](const Buffer<int>& buffer) { buffer.slice(1, 1).fill(bench.queue, 8); });
        CHECK_RESULT(array.view()[0] == 3);
        CHECK_RESULT(array.view()[1] == 8);
        Ints host{5, 6};
        bench.add(bench.queue, 2, 1, array, inout(host), 2);
        bench.add(bench.queue.async(), 2, 1, array, inout(borrow(host)), 2).wait();
        CHECK_RESULT(host == Ints{5, 6});
    });
}

} // namespace faults
