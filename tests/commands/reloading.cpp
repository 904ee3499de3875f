#include "commands/support.hpp"

#include <cleat/workspace/workspace.hpp>

// NVIDIA's driver crashed when a kernel was released while its launches were pending. MALLOC_PERTURB_ shows it sooner.
TEST_CASE("threads launch a workspace's kernel while they also reload its program") {
    NEEDS_SHARED_QUEUES();
    WITH_DEADLINE();
    constexpr std::size_t size = 1031;
    const auto source = [](unsigned version) {
        return cleat::Source{R"(
            kernel void add(global const uint* a, global uint* b, uint k) { b[get_global_id(0)] = a[get_global_id(0)] + k; }
            kernel void version(global uint* b) { b[0] = VERSION; })"}
            .define("VERSION", version);
    };
    const cleat::Workspace workspace{test::device()};
    workspace.load(source(0));
    const cleat::Queue queue = workspace.queue();
    const cleat::Array<unsigned> a{queue, size, 1};
    const unsigned rounds = test::has_own_memory() ? 500 : 60; // PoCL takes far longer to load a program

    const auto count_wrong = [&](unsigned seed) {
        std::mt19937 random{seed};
        const cleat::Buffer<unsigned> b{workspace.context(), size};
        int wrong = 0;
        for (unsigned round = 0; round < rounds; ++round) {
            workspace.kernel("add")(queue, cleat::each(size), a, b, round);
            if (random() % 2 == 0) {
                const cleat::Queue own{workspace.context()};
                test::Uints host(size);
                workspace.kernel("add")(own, cleat::each(size), a, cleat::out(host), round);
                wrong += test::all_are(host, 1 + round) ? 0 : 1;
            } else if (random() % 8 == 0) {
                const unsigned version = random() % 2 == 0 ? 0 : 1;
                cleat::Kernel{workspace.load(source(version)), "version"}(queue, 1, b);
                const test::Uints seen = b.read(queue);
                wrong += seen.front() == version && seen.back() == 1 + round ? 0 : 1;
            }
        }
        return wrong;
    };
    std::vector<std::future<int>> threads;
    for (unsigned seed = 0; seed < 4; ++seed)
        threads.push_back(std::async(std::launch::async, count_wrong, seed));
    for (std::future<int>& thread : threads)
        CHECK(thread.get() == 0);
}
