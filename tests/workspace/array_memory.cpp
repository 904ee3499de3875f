// How much memory an Array takes, and an Array whose two copies are one.
#include "workspace/support.hpp"

#include <fstream>
#include <thread>

#ifdef __linux__
#include <unistd.h>
#endif

using test::Ints;

namespace {

constexpr cleat::MemoryOptions resident{.host_resident = true};

/// The process's memory in MiB, or 0 if the system does not tell.
double resident_mib() {
    double pages = 0;
#ifdef __linux__
    std::ifstream{"/proc/self/statm"} >> pages >> pages;
    pages *= static_cast<double>(sysconf(_SC_PAGESIZE));
#endif
    return pages / (1 << 20);
}

} // namespace

TEST_CASE("an Array's host copy takes memory only where it is viewed") {
    SKIP_UNLESS(resident_mib() != 0 && test::runs_on("Portable") && !std::getenv("CLEAT_CHECK"),
                "only PoCL on Linux is known to take just a buffer's own memory");
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    SKIP_UNLESS(false, "a sanitizer takes memory of its own");
#endif
    constexpr std::size_t size = 16 << 20, middle = size / 2; // 64 MiB
    const cleat::Queue& queue = test::queue();
    const cleat::Kernel add = test::kernel("add");
    add(queue, 1, 0, cleat::Array<int>{queue, 1}); // the driver compiles now
    const Ints source(size, 7);
    const int way = GENERATE(0, 1, 2);
    queue.finish();
    const double before = resident_mib();
    const cleat::Array<int> array = way == 0   ? cleat::Array{queue, size, 7}
                                    : way == 1 ? cleat::Array{queue, source}
                                               : cleat::Array{queue, source, resident};
    array.edit(middle, 1)[0] += 2;
    add(queue, 1, 1, array);
    CHECK((array.view(0, 1)[0] == 8 && array.view(middle, 1)[0] == 9 && array.view(size - 1, 1)[0] == 7));
    CHECK(resident_mib() - before < 64 + 16);
    const auto all = array.view();
    CHECK((all[0] == 8 && all[middle] == 9 && std::memcmp(&all[1], source.data(), (middle - 1) * sizeof(int)) == 0));
    CHECK(resident_mib() - before < (way == 2 ? 64 : 128) + 16);
}

TEST_CASE("an Array of one value shows that value in any part without a download") {
    using Triple = std::array<short, 3>;
    const test::Traffic traffic;
    const cleat::Array<Triple> array{test::queue(), 10'007, {1, 2, 3}};
    array.edit(5000, 1)[0] = {4, 5, 6};
    CHECK(array.view(4999, 3)[2] == Triple{1, 2, 3});
    std::vector<Triple> expected(10'007, {1, 2, 3});
    expected[5000] = {4, 5, 6};
    CHECK((test::values(array) == expected));
    CHECK(traffic.downloads() == 0);
    CHECK(reinterpret_cast<std::uintptr_t>(cleat::Array<cleat::double16>{test::queue(), 1}.view().data()) %
              alignof(cleat::double16) ==
          0);
}

TEST_CASE("a large range reaches an Array even while a user event holds the queue back") {
    const cleat::Queue queue{test::context()};
    test::Gate gate;
    queue.barrier(gate);
    Ints source = test::iota<int>(1 << 18);
    const cleat::Array array{queue, source};
    source[5] = -1;
    test::kernel("add")(queue, 6, 10, array);
    gate.open();
    CHECK((array.view()[5] == 15 && array.view()[6] == 6));
}

TEST_CASE("each constructor of an Array takes MemoryOptions") {
    NEEDS_SIGNATURES();
    const cleat::Queue& queue = test::queue();
    const Ints fives(4, 5);
    alignas(128) std::array<int, 4> own{5, 5, 5, 5};
    for (const cleat::Array<int>& array :
         {cleat::Array{queue, 4, 5, resident}, cleat::Array{queue, fives, resident},
          cleat::Array{queue, Ints(4, 5), resident}, cleat::Array{queue, cleat::borrow(own), resident}}) {
        CHECK(array.options().host_resident);
        array.edit(1, 1)[0] = 0;
        test::kernel("add")(queue.async(), 3, 1, array);
        CHECK(test::values(array) == Ints{6, 1, 6, 5});
        test::kernel("add")(queue, 1, 1, array);
    }
    CHECK(own == std::array{7, 1, 6, 5});
    CHECK(test::values(cleat::Array<int>{queue, 2, {.host_resident = true}}) == Ints{0, 0});
    CHECK(test::values(cleat::Array<int>{queue, 2, {}}) == Ints{0, 0});
    CHECK(cleat::Array<cleat::float2>{queue, 2, {.host_resident = true}}.view()[1][1] == 0);
    CHECK(cleat::Array<int>{queue, 0, 1, resident}.edit().empty());
    CHECK_ERROR((cleat::Array<int>{queue, 2, {.host_access = cleat::Access::none}}), "host_access");
    const cleat::Array<int> output{queue, 2, {.access = cleat::Access::write_only}};
    CHECK_ERROR(test::kernel("copy")(queue, 2, output, cleat::Array<int>{queue, 2}), "write_only");
}

TEST_CASE("a host-resident Array is not edited or freed under a kernel that reads it") {
    NEEDS_THREADS();
    NEEDS_SIGNATURES();
    const cleat::Queue queue{test::context()};
    const cleat::Kernel copy = test::kernel("copy");
    const cleat::Buffer<int> seen{test::context(), 2};
    cleat::Array array{queue, std::size_t{1} << 18, 3, resident};
    test::Gate gate;
    copy(queue.async(gate), 2, array, seen);
    CHECK(array.view()[0] == 3);
    SECTION("an edit") {
        std::thread opener{[&] { gate.open_late(); }};
        array.overwrite()[0] = 4;
        opener.join();
    }
    SECTION("its end") {
        array.reset();
        const cleat::Array reuses_the_memory{test::queue(), std::size_t{1} << 18, 4, resident};
        gate.open();
    }
    CHECK(seen.read(queue) == Ints{3, 3});
}
