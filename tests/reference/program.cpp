#include "example.hpp"

TEST_CASE("the example of the front page") {
    // [front]
    cleat::Queue queue{cleat::best_device()};
    cleat::Program program{queue.context(), R"(
        kernel void saxpy(float a, global const float* x, global float* y) {
            size_t i = get_global_id(0);
            y[i] += a * x[i];
        })"};
    cleat::Kernel saxpy{program, "saxpy"};

    cleat::Buffer x{queue, std::vector<float>{1, 2, 3}};
    cleat::Buffer y{queue, std::vector<float>{10, 20, 30}};
    saxpy(queue, x.size(), 2.0f, x, y);
    CHECK(y.read(queue) == std::vector<float>{12, 24, 36});
    // [front]
}

EXAMPLE("Source") {
    // [Source]
    cleat::Source source{"kernel void set(global T* x) { *x = VALUE; }"}; // or cleat::Source::file("set.cl")
    source.type<int>("T").define("VALUE", 42);
    cleat::Buffer<int> x{context, 1};
    cleat::Kernel{cleat::Program{context, source}, "set"}(queue, 1, x);
    CHECK(x.read_at(queue, 0) == 42);
    // [Source]
}

EXAMPLE("Program") {
    // [Program]
    cleat::Program program{context, "kernel void clear(global int* x) { *x = 0; }", "-cl-mad-enable"};
    CHECK(program.kernel_names() == std::vector<std::string>{"clear"});
    // [Program]
}

EXAMPLE("Module") {
    SKIP_UNLESS(queue.device().info<CL_DEVICE_LINKER_AVAILABLE>(), "the device has no linker");
    // [Module]
    cleat::Module helper{context, "int answer(void) { return 42; }"};
    cleat::Module caller{context, "int answer(void); kernel void ask(global int* x) { *x = answer(); }"};
    cleat::Program program = cleat::link({helper, caller});
    CHECK(program.has_kernel("ask"));
    // [Module]
}

EXAMPLE("build_all") {
    // [build_all]
    std::vector<cleat::Source> sources{"kernel void first() {}", "kernel void second() {}"};
    std::vector<cleat::Program> programs = cleat::build_all(context, sources, {.flags = "-cl-mad-enable"});
    CHECK(programs[1].has_kernel("second"));
    // [build_all]
}

// [CLEAT_STRUCT declared]
struct Ball {
    float height, speed;
};
CLEAT_STRUCT(Ball, height, speed);
// [CLEAT_STRUCT declared]

EXAMPLE("CLEAT_STRUCT") {
    // [CLEAT_STRUCT]
    cleat::Source source{"kernel void move(global Ball* ball) { ball->height += ball->speed; }"};
    cleat::Program program{context, source.type<Ball>()};
    cleat::Buffer balls{queue, std::vector<Ball>{{10, -1}}};
    cleat::Kernel{program, "move"}(queue, 1, balls);
    CHECK(balls.read_at(queue, 0).height == 9);
    // [CLEAT_STRUCT]
}

EXAMPLE("Kernel") {
    // [Kernel]
    cleat::Program program{context, "kernel void scale(global int* x, int by) { x[get_global_id(0)] *= by; }"};
    cleat::Kernel scale{program, "scale"};
    cleat::Buffer x{queue, std::vector{1, 2, 3}};

    scale(queue, x.size(), x, 10);                            // the queue, the range, then the kernel's arguments
    cleat::Event done = scale(queue.async(), x.size(), x, 2); // the same call, with an event
    done.wait();
    CHECK(x.read(queue) == std::vector{20, 40, 60});
    // [Kernel]
}

EXAMPLE("TypedKernel") {
    const cleat::Kernel scale = scale_kernel();
    // [TypedKernel]
    cleat::TypedKernel<cleat::Buffer<int>, int> typed{scale};
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    typed(queue, x.size(), x, 10); // a Buffer<float> here would not compile
    CHECK(x.read(queue) == std::vector{10, 20, 30});
    // [TypedKernel]
}

EXAMPLE("BoundKernel") {
    const cleat::Kernel scale = scale_kernel();
    // [BoundKernel]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    auto twice = scale.bind(x.size(), x, 2);
    twice(queue);
    twice(queue);
    CHECK(x.read(queue) == std::vector{4, 8, 12});
    // [BoundKernel]
}

EXAMPLE("Arguments") {
    const cleat::Kernel scale = scale_kernel();
    // [Arguments]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    cleat::Arguments arguments;
    arguments.set(0, x).set(1, 10); // or by name, as in set("by", 10)
    scale(queue, x.size(), arguments);
    CHECK(x.read(queue) == std::vector{10, 20, 30});
    // [Arguments]
}

EXAMPLE("Range") {
    const cleat::Kernel scale = scale_kernel();
    // [Range]
    cleat::Buffer x{queue, std::vector{1, 1, 1, 1, 1, 1}};
    scale(queue, cleat::Range{4}.group(2).offset(2), x, 9); // work-items 2 to 5, in two work-groups
    CHECK(x.read(queue) == std::vector{1, 1, 9, 9, 9, 9});
    // [Range]
}

EXAMPLE("each") {
    const cleat::Kernel scale = scale_kernel();
    // [each]
    cleat::Buffer x{queue, std::vector(1009, 1)}; // a prime size, which no work-group size divides
    scale(queue, cleat::each(x.size()), x, 2);
    CHECK(x.read(queue) == std::vector(1009, 2));
    // [each]
}

EXAMPLE("tuned") {
    const cleat::Kernel scale = scale_kernel();
    // [tuned]
    cleat::Buffer x{queue, std::vector(1024, 1)};
    for (int step = 0; step < 3; ++step)
        scale(queue, cleat::tuned(x.size()), x, 2);
    CHECK(x.read(queue) == std::vector(1024, 8));
    // [tuned]
}

EXAMPLE("Local") {
    // [Local]
    cleat::Program program{context, R"(
        kernel void swap_pairs(global int* x, local int* pair) {
            pair[get_local_id(0)] = x[get_global_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            x[get_global_id(0)] = pair[1 - get_local_id(0)];
        })"};
    cleat::Buffer x{queue, std::vector{1, 2, 3, 4}};
    cleat::Kernel{program, "swap_pairs"}(queue, cleat::Range{4}.group(2), x, cleat::Local<int>{2});
    CHECK(x.read(queue) == std::vector{2, 1, 4, 3});
    // [Local]
}

// [KernelArgument declared]
struct Grid {
    int width, height;
    cleat::Buffer<int> cells;
};

template <>
struct cleat::KernelArgument<Grid> {
    static constexpr ArgumentType type = KernelArgument<Buffer<int>>::type;
    static void set(const ArgumentSlot& slot, const Grid& grid) { slot.set(grid.cells); }
};
// [KernelArgument declared]

EXAMPLE("KernelArgument") {
    const cleat::Kernel scale = scale_kernel();
    // [KernelArgument]
    Grid grid{2, 2, {queue, std::vector{1, 2, 3, 4}}};
    scale(queue, grid.width * grid.height, grid, 10);
    CHECK(grid.cells.read(queue) == std::vector{10, 20, 30, 40});
    // [KernelArgument]
}

EXAMPLE("set_arguments") {
    const cleat::Kernel scale = scale_kernel();
    // [set_arguments]
    cleat::Buffer x{queue, std::vector{1, 2, 3}};
    scale.set_arguments(x, 10);
    const std::size_t items = x.size();
    cl_int code =
        clEnqueueNDRangeKernel(queue.native(), scale.native(), 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
    // [set_arguments]
    CHECK((code == CL_SUCCESS && x.read_at(queue, 2) == 30));
}
