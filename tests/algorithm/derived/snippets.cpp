#include "records.hpp"

using cleat::Snippet;
using test::Item;

namespace {

std::size_t programs_of(const cleat::Queue& queue) {
    return queue.context().slot<cleat::detail::AlgorithmPrograms>().size();
}

/// The snippet's value for the one element 2.
int value_of(const Snippet& snippet) {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{2}};
    cleat::transform(queue, data, data, snippet);
    return data.read_at(queue, 0);
}

} // namespace

TEST_CASE("a new value builds nothing, and a name given again replaces its value") {
    const Snippet scaled{"alpha * x"};
    const Snippet thrice = scaled.with("alpha", 3);
    CHECK(value_of(thrice) == 6);
    const std::size_t built = programs_of(test::own_rig().queue);
    CHECK(value_of(thrice.with("alpha", -4)) == -8);
    CHECK(value_of(scaled.with("alpha", 0.5F).with<int>("alpha", std::uint8_t{7})) == 14);
    CHECK(value_of(thrice) == 6);
    CHECK(programs_of(test::own_rig().queue) == built);
    CHECK_ERROR(scaled.with<int>("alpha", 0.5), "floating-point");
    CHECK_ERROR(scaled.with<cl_uint>("alpha", -1), "out of range");
}

TEST_CASE("a value keeps its type, and a slice may start anywhere") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer table{queue, test::iota<cl_short>(9)};
    const Snippet snippet = Snippet{"(sizeof small == 1 && yes) + v.z + item.tag * item.weight + t[x] + sizeof *none"}
                                .with("small", std::int8_t{1})
                                .with("yes", true)
                                .with<cleat::int3>("v", {0, 0, 10})
                                .with("item", Item{0, 200, 0.5F})
                                .with("t", table.slice(3, 4))
                                .with("none", cleat::Buffer<cleat::int4>{queue.context(), 0});
    CHECK(value_of(snippet) == 1 + 10 + 100 + 5 + 16);
}

TEST_CASE("any name works that is not reserved or seen") {
    Snippet snippet{
        "n + first + X + GROUP + out + y + a + M_PI + step + cleat_0 + cleat_each + Item + e.key + max(x, 0)"};
    for (const char* name :
         {"n", "first", "X", "GROUP", "out", "y", "a", "M_PI", "step", "cleat_0", "cleat_each", "Item"})
        snippet = snippet.with(name, 10);
    CHECK(value_of(snippet.with("e", Item{1, 0, 0})) == 123);
    for (const char* name : {"x", "i", "T"})
        CHECK_ERROR(value_of(Snippet{"x"}.with(name, 1)), "transform", name, "already sees");
    for (const char* name : {"global", "float4", "half", "return", "__x", "_Cleat_result", "image2d_t"})
        CHECK_ERROR(value_of(Snippet{"x"}.with(name, 1)), name, "reserves");
    for (const char* name : {"", "1st", "a b", "a)\n#error"})
        CHECK_ERROR(value_of(Snippet{"x"}.with(name, 1)), "no identifier");
    CHECK_THROWS_AS(value_of(Snippet{"x + TILE + n"}), cleat::BuildError);
}

TEST_CASE("each snippet of a call has its own names, and they may share an include") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Source maths =
        cleat::Source{
            "#include \"twice.h\"\n#define ITEMS 1000\nint OPEN(Item item) { return twice(item.key) + GROUP; }"}
            .header("twice.h", "int twice(int n) { return 2 * n; }")
            .define("GROUP", 100)
            .type<Item>();
    const cleat::Buffer items{queue, std::vector<Item>{{1, 0, 0}, {2, 0, 0}}};
    const Snippet function = Snippet{"OPEN(x) * k + ITEMS"}.with("k", 10).include(maths);
    const Snippet operation = Snippet{"a + b + twice(k.y)"}.with("k", cleat::int2{0, 3}).include(maths);
    CHECK(cleat::transform_reduce(queue, items, 0, operation, function) == 2020 + 2040 + 2 * 6);
    CHECK(value_of(Snippet{"f(x)"}.include("#define f(x) x + 1")) == 3);
    CHECK(value_of(Snippet{"f(x)"}.include("#define f(x) x + 2")) == 4);
    CHECK_ERROR(value_of(Snippet{"x"}.include(cleat::Source::text("\nnon sense;", "mine.cl"))), "mine.cl:2");
}

TEST_CASE("each snippet sees its own include's definition, or else the conflict is an error") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer x{queue, std::vector{1, 2, 3}};
    const auto sum = [&](const char* text) {
        return cleat::transform_reduce(queue, x, 0, Snippet{"a + b + K"}.include(cleat::Source{text}.define("K", 100)),
                                       Snippet{"K * x"}.include(cleat::Source{text}.define("K", 2)));
    };
    CHECK(sum("") == 312);
    CHECK_ERROR(sum("#ifndef ONCE\n#define ONCE\nint k() { return K; }\n#endif"), "define K differently");
}

TEST_CASE("the log warns once of snippets that differ only in a number") {
    const cleat::Queue queue{test::device()};
    const cleat::Buffer<int> none{queue.context(), 0};
    const test::LogCapture log;
    for (int number = -2; number < 8; ++number) {
        CHECK(log.holds("Snippet::with") == (number >= 6));
        cleat::generate(queue, none, "i * " + std::to_string(number));
    }
    CHECK(log.text().find("Snippet::with") == log.text().rfind("Snippet::with"));
}

TEST_CASE("a snippet runs with the most values that are not refused") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer out{queue, std::vector{0}};
    // A refusal comes before the build, so only the last turn builds a program.
    for (auto count = static_cast<int>(queue.device().info<CL_DEVICE_MAX_PARAMETER_SIZE>() / sizeof(cleat::int8));;
         --count) {
        Snippet snippet{"v0.s0 + v" + std::to_string(count - 1) + ".s7 + i"};
        for (int k = 0; k < count; ++k)
            snippet = snippet.with("v" + std::to_string(k), cleat::int8{1, 0, 0, 0, 0, 0, 0, k});
        try {
            cleat::generate(queue, out, snippet);
            CHECK(out.read(queue) == std::vector{count});
            return;
        } catch (const cleat::Error& error) {
            CAPTURE(error.what());
            REQUIRE(std::string_view{error.what()}.find("bytes of kernel arguments") != std::string_view::npos);
        }
    }
}

TEST_CASE("a snippet's ranges are checked as the algorithm's own are") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer data{queue, std::vector{1, 2, 3}};
    const cleat::Buffer<int> foreign{cleat::Context{queue.device()}, 1};
    const cleat::Buffer<int> constant{queue.context(), 1, {.access = cleat::Access::read_only}};
    const Snippet snippet{"r[0]"};
    CHECK_ERROR(cleat::generate(queue, data, snippet.with("r", data.slice(2, 1))), "generate", "\"r\"", "overlap");
    CHECK_ERROR(cleat::reduce_into(queue, data, data.slice(0, 1), snippet.with("r", data)), "\"r\"", "overlap");
    CHECK_ERROR(cleat::for_each(queue, 1, snippet.with("r", data).writing("w", data)), "\"r\"", "\"w\"", "overlap");
    CHECK_ERROR(cleat::generate(queue, data, snippet.with("r", foreign)), "\"r\"", "context");
    CHECK_ERROR(cleat::for_each(queue, 1, snippet.writing("r", constant)), "\"r\"", "read_only");
    CHECK_ERROR(cleat::count_if(queue, constant, snippet.writing("r", data)), "count_if", "only for_each");
    CHECK_ERROR(snippet.with("r", cleat::Buffer<int>{}), "Buffer");
    CHECK_ERROR(cleat::for_each(queue, 1, Snippet{"\nr[0] = 1;"}.with("r", data)), "for_each", "statements:2");
    Snippet crowded = snippet;
    for (std::size_t bytes = 0; bytes < queue.device().info<CL_DEVICE_MAX_PARAMETER_SIZE>(); bytes += 64)
        crowded = crowded.with("v" + std::to_string(bytes), cleat::float16{});
    CHECK_ERROR(cleat::generate(queue, data, crowded), "kernel arguments", "buffer");
    CHECK(data.read(queue) == std::vector{1, 2, 3});
}
