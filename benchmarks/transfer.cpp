// Reads and writes that are complete when they return. The argument is the size in bytes.
#include "peers.hpp"

namespace bench {
namespace {

constexpr std::size_t largest = 256 << 20;
enum class Way { c, c_unfinished, cleat, hpp, boost, by_hand };

/// Shared, so that every peer moves the same pages and no run pays for touching them first.
struct Memory {
    cleat::Buffer<char> device = peers().zeros(largest / 4).as<char>();
    std::vector<char> ordinary = std::vector<char>(largest, 1);
    cleat::PinnedVector<char> pinned = cleat::PinnedVector<char>(largest, 1, peers().context);
    cleat::Buffer<char> resident{peers().context, largest, {.host_resident = true}};
    cleat::Mapping<char> pinned_by_hand = resident.map(peers().queue);

    Memory() {
        std::fill(pinned_by_hand.begin(), pinned_by_hand.end(), 1);
        device.write(peers().queue, ordinary); // past the point at which staging starts
        device.read(peers().queue, ordinary);
    }
};

Memory& memory() {
    static Memory shared;
    return shared;
}

template <Way way, bool writes, bool pinned = false>
void transfer(benchmark::State& state) {
    Peers& on = peers();
    const auto bytes = static_cast<std::size_t>(state.range(0));
    char* host = !pinned             ? memory().ordinary.data()
                 : way == Way::cleat ? memory().pinned.data()
                                     : memory().pinned_by_hand.data();
    const cleat::Slice slice = memory().device.slice(0, bytes);
    cl_mem raw = memory().device.native();
    const cl::Buffer hpp{raw, true};
    const compute::buffer boost{raw};
    run(state, [&] {
        if (way == Way::cleat)
            return writes ? slice.write(on.queue, cleat::Borrowed{host, bytes})
                          : slice.read(on.queue, cleat::Borrowed{host, bytes});
        if (way == Way::hpp)
            writes ? on.hpp_queue.enqueueWriteBuffer(hpp, CL_TRUE, 0, bytes, host)
                   : on.hpp_queue.enqueueReadBuffer(hpp, CL_TRUE, 0, bytes, host);
        else if (way == Way::boost)
            writes ? on.boost_queue.enqueue_write_buffer(boost, 0, bytes, host)
                   : on.boost_queue.enqueue_read_buffer(boost, 0, bytes, host);
        else
            ok(writes ? clEnqueueWriteBuffer(on.raw_queue, raw, CL_TRUE, 0, bytes, host, 0, nullptr, nullptr)
                      : clEnqueueReadBuffer(on.raw_queue, raw, CL_TRUE, 0, bytes, host, 0, nullptr, nullptr));
        // A blocking write may return before the device has the data.
        if (writes && way != Way::c_unfinished)
            ok(clFinish(on.raw_queue));
    });
    on.queue.finish();
    state.SetBytesProcessed(state.iterations() * state.range(0));
}

template <bool writes>
void asynchronous(benchmark::State& state) {
    const auto host = cleat::borrow(memory().ordinary);
    run(state, [&] {
        (writes ? memory().device.write(peers().queue.async(), host)
                : memory().device.read(peers().queue.async(), host))
            .wait();
    });
}

/// Freeing the vector counts too.
template <Way way>
void read_to_new_vector(benchmark::State& state) {
    run(state, [&] {
        std::vector<char> host = way == Way::cleat ? memory().device.read(peers().queue) : std::vector<char>(largest);
        if (way == Way::by_hand)
            memory().device.read(peers().queue, host);
        if (way == Way::c)
            ok(clEnqueueReadBuffer(peers().raw_queue, memory().device.native(), CL_TRUE, 0, largest, host.data(), 0,
                                   nullptr, nullptr));
        benchmark::DoNotOptimize(host.back());
    });
}

void all_sizes(benchmark::internal::Benchmark* family) {
    for (const int bytes : {4, 4 << 10, 256 << 10, 2 << 20, 8 << 20, 16 << 20, 64 << 20, 256 << 20})
        family->Arg(bytes);
}

PEER_BENCHMARK((transfer<Way::c, true>), "write/c")->Apply(all_sizes);
PEER_BENCHMARK((transfer<Way::c_unfinished, true>), "write/c_unfinished")->Arg(4)->Arg(256 << 10);
PEER_BENCHMARK((transfer<Way::cleat, true>), "write/cleat")->Apply(all_sizes);
PEER_BENCHMARK((transfer<Way::hpp, true>), "write/opencl.hpp")->Arg(4)->Arg(largest);
PEER_BENCHMARK((transfer<Way::boost, true>), "write/boost")->Arg(4)->Arg(largest);
PEER_BENCHMARK((transfer<Way::c, false>), "read/c")->Apply(all_sizes);
PEER_BENCHMARK((transfer<Way::cleat, false>), "read/cleat")->Apply(all_sizes);
PEER_BENCHMARK((transfer<Way::hpp, false>), "read/opencl.hpp")->Arg(4)->Arg(largest);
PEER_BENCHMARK((transfer<Way::boost, false>), "read/boost")->Arg(4)->Arg(largest);
PEER_BENCHMARK(asynchronous<true>, "write/async")->Arg(largest);
PEER_BENCHMARK(asynchronous<false>, "read/async")->Arg(largest);
PEER_BENCHMARK(read_to_new_vector<Way::cleat>, "new_vector/cleat");
PEER_BENCHMARK(read_to_new_vector<Way::by_hand>, "new_vector/by_hand");
PEER_BENCHMARK(read_to_new_vector<Way::c>, "new_vector/c");
PEER_BENCHMARK((transfer<Way::c, true, true>), "pinned_write/c")->Arg(largest);
PEER_BENCHMARK((transfer<Way::cleat, true, true>), "pinned_write/cleat")->Arg(largest);
PEER_BENCHMARK((transfer<Way::c, false, true>), "pinned_read/c")->Arg(largest);
PEER_BENCHMARK((transfer<Way::cleat, false, true>), "pinned_read/cleat")->Arg(largest);

} // namespace
} // namespace bench
