#include "example.hpp"

#include <algorithm>

EXAMPLE("Buffer") {
    // [Buffer]
    cleat::Buffer x{queue, std::vector{1.0f, 2.0f, 3.0f}}; // a copy of host data
    cleat::Buffer<float> y{context, 3};                    // three uninitialised elements
    x.copy_to(queue, y);
    y.write_at(queue, 0, 9.0f);
    CHECK(y.read(queue) == std::vector{9.0f, 2.0f, 3.0f});
    // [Buffer]
}

EXAMPLE("Slice") {
    // [Slice]
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4}};
    cleat::Slice<int> middle = x.slice(1, 2); // two elements, from index 1
    middle.fill(queue, 0);
    CHECK(x.read(queue) == std::vector{1, 0, 0, 4});
    // [Slice]
}

EXAMPLE("Mapping") {
    // [Mapping]
    cleat::Buffer x{queue, std::vector{3, 1, 2}};
    {
        cleat::Mapping<int> elements = x.map(queue);
        std::sort(elements.begin(), elements.end());
    } // unmaps the buffer
    CHECK(x.read(queue) == std::vector{1, 2, 3});
    // [Mapping]
}

EXAMPLE("Rect") {
    // [Rect]
    cleat::Buffer matrix{queue, std::vector{1, 2, 3, 4, 5, 6, 7, 8, 9}}; // three rows of three
    std::vector<int> corner(4);
    matrix.read(queue, corner, cleat::Rect{.size = {2, 2}, .from = {.origin = {1, 1}, .row_pitch = 3}});
    CHECK(corner == std::vector{5, 6, 8, 9});
    // [Rect]
}

EXAMPLE("borrow") {
    // [borrow]
    std::vector<int> host(3);
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::Event done = x.read(queue.async(), cleat::borrow(host));
    done.wait(); // host must stay alive until here
    CHECK(host == std::vector{1, 2, 3});
    // [borrow]
}

EXAMPLE("Pool") {
    // [Pool]
    cleat::Pool pool{queue};
    for (int step = 0; step < 3; ++step) {
        cleat::Buffer<int> temporary = pool.allocate<int>(1000); // reuses the last step's memory
        temporary.fill(queue, step);
        CHECK(temporary.read_at(queue, 999) == step);
    }
    // [Pool]
}

EXAMPLE("PinnedAllocator") {
    // [PinnedAllocator]
    cleat::PinnedVector<float> host(1000, context);
    cleat::Buffer<float> x{context, host.size()};
    x.fill(queue, 2.0f);
    x.read(queue, host);
    CHECK(host.back() == 2.0f);
    // [PinnedAllocator]
}

EXAMPLE("SvmBuffer") {
    SKIP_UNLESS(cleat::svm_level(queue.device()) != cleat::SvmLevel::none, "the device has no shared virtual memory");
    const cleat::Kernel scale = scale_kernel();
    // [SvmBuffer]
    cleat::SvmBuffer x{queue, std::vector{1, 2, 3}};
    scale(queue, x.size(), x, 10);
    CHECK(x.map_read(queue)[2] == 30);
    // [SvmBuffer]
}

EXAMPLE("stream") {
    const cleat::Kernel scale = scale_kernel();
    // [stream]
    std::vector<int> data{1, 2, 3, 4, 5};
    auto work = [&](const cleat::Slice<int>& in, const cleat::Slice<int>& out, std::size_t) {
        in.copy_to(queue, out);
        scale(queue, out.size(), out, 10);
    };
    cleat::stream(queue, data, data, work, {.chunk_size = 2});
    CHECK(data == std::vector{10, 20, 30, 40, 50});
    // [stream]
}

EXAMPLE("Image") {
    SKIP_UNLESS(cleat::Image2D<cleat::rgba8>::supported(context), "the device has no such images");
    // [Image]
    const cleat::rgba8 black{0, 0, 0, 255};
    const cleat::rgba8 red{255, 0, 0, 255};
    cleat::Image2D<cleat::rgba8> image{context, 2, 2};
    image.fill(queue, black);
    image.region({0, 1}, {2, 1}).fill(queue, red); // the second row
    CHECK(image.read(queue) == std::vector{black, black, red, red});
    // [Image]
}

EXAMPLE("ImageMapping") {
    SKIP_UNLESS(cleat::Image2D<cleat::rgba8>::supported(context), "the device has no such images");
    // [ImageMapping]
    cleat::Image2D<cleat::rgba8> image{context, 4, 4};
    image.fill(queue, cleat::rgba8{10, 20, 30, 255});
    cleat::ImageMapping<const cleat::rgba8> pixels = image.map_read(queue);
    CHECK(pixels(3, 1).g == 20);
    // [ImageMapping]
}

EXAMPLE("Sampler") {
    SKIP_UNLESS(cleat::Image2D<cleat::rgba8>::supported(context), "the device has no such images");
    // [Sampler]
    cleat::Program program{context, R"(
        kernel void between(read_only image2d_t image, sampler_t sampler, global float* red) {
            *red = read_imagef(image, sampler, (float2)(1.0f, 0.5f)).x;
        })"};
    cleat::Image2D<cleat::rgba8> image{queue, {2, 1}, std::vector<cleat::rgba8>{{0, 0, 0, 0}, {255, 0, 0, 0}}};
    cleat::Sampler linear{context, {.filter = cleat::Filter::linear}};
    cleat::Buffer<float> red{context, 1};
    cleat::Kernel{program, "between"}(queue, 1, image, linear, red);
    CHECK(red.read_at(queue, 0) == Approx(0.5).margin(0.01));
    // [Sampler]
}

EXAMPLE("on_out_of_memory") {
    // [on_out_of_memory]
    std::vector<cleat::Buffer<float>> cache;
    context.on_out_of_memory([&](std::size_t /*bytes*/) {
        if (cache.empty())
            return false; // the allocation throws
        cache.pop_back();
        return true; // the allocation is tried again
    });
    cache.emplace_back(context, 1000);
    context.on_out_of_memory(nullptr); // before `cache` is destroyed
    // [on_out_of_memory]
    CHECK(cache.size() == 1);
}
