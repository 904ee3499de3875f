// Compiled for cleat::cleat and for cleat::dynamic. processes.py judges what the jobs print, and how they end.
#include "jobs.hpp"

#include <cleat/cleat.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

using namespace cleat;

constexpr const char* source = R"(
    kernel void saxpy(float a, global const float* x, global float* y) {
        size_t i = get_global_id(0);
        y[i] += a * x[i];
    })";

/// The objects of the main job, with its kernel enqueued.
struct Saxpy {
    Queue queue;
    Kernel kernel{Program{queue.context(), source}, "saxpy"};
    Buffer<float> x{queue, std::vector{1.0F, 2.0F, 3.0F, 4.0F}};
    Buffer<float> y{queue, std::vector{10.0F, 20.0F, 30.0F, 40.0F}};

    explicit Saxpy(Queue on = Queue{best_device()}) : queue{std::move(on)} {
        kernel(queue, x.size(), 2.0F, x, y);
        queue.flush();
    }
};

void saxpy() {
    const Saxpy job;
    for (const float value : job.y.read(job.queue))
        std::printf("%g ", static_cast<double>(value));
    std::puts("");
}

/// Every class that needs only OpenCL 1.2, most of them left for their destructors to end.
void tour() {
    const Saxpy job;
    const Context context = job.queue.context();
    const Queue other{context, {.out_of_order = true}};
    std::vector<float> host(4);
    const Array<float> array{other, borrow(host)};
    job.kernel(other, each(4), 1, in(std::vector<float>(4)), array);
    job.x.copy_to(other, Pool{other}.allocate<float>(4));
    const PinnedVector<float> pinned(4, context);
    const auto mapping = job.y.map(job.queue);
    const Workspace workspace{context};
    workspace.load(link({Module{context, source}}));
    workspace.load(Program::deserialize(context, job.kernel.program().serialize()));
    const Sampler sampler{context};
    const auto pixels = Image2D<rgba8>{context, 2, 2}.map(job.queue);
    const Queue held_back{context};
    const UserEvent never_set{context};
    const auto future = job.x.read(held_back.async(never_set));
}

/// Each kind of command, in both forms and on two queues. The last ones are never waited for.
void commands() {
    const Saxpy job;
    job.y.read(job.queue.async()).event().wait();
    job.x.copy_to(job.queue, job.y);
    job.y.map_read(job.queue).unmap();
    const Queue other{job.queue.context()};
    job.kernel(other.async(), 3, 2.0F, job.x, job.y);
    job.x.fill(other, 1.0F);
}

#ifdef CLEAT_DYNAMIC
void svm() { const SvmBuffer<int> memory{Context{best_device()}, 4}; }
#endif

std::optional<Saxpy> made_before_the_driver;

struct Job {
    std::string_view name;
    void (*run)();
};

constexpr Job jobs[] = {
    {"saxpy", saxpy},
    {"tour", tour},
    {"commands", commands},
#ifdef CLEAT_DYNAMIC
    {"svm", svm},
#endif
    {"platforms", [] { std::printf("%zu platforms\n", platforms().size()); }},
    {"leave-local", [] { const Saxpy job; }},
    {"leave-static",
     [] {
         static const Queue queue{best_device()}; // older than the statics that the driver's compiler makes
         const Saxpy job{queue};
     }},
    {"leave-early-static", [] { made_before_the_driver.emplace(); }},
    {"leave-by-exit",
     [] {
         const Saxpy job;
         std::exit(0);
     }},
};

int run(std::string_view name) {
    try {
        for (const Job& job : jobs) {
            if (job.name == name) {
                job.run();
                return 0;
            }
        }
    } catch (const Error& error) {
        std::printf("Error: %s\n", error.what());
        return 3;
    }
    return 2;
}

[[maybe_unused]] const Runner added = runners().emplace_back(run);

} // namespace
