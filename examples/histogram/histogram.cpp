// Ranks the devices, counts the bytes of a file of any size on the best one, and checks and times the same on the host.
// Usage: histogram [FILE]. Without a file it counts 16 MiB of random bytes.
#include <cleat/cleat.hpp>

#include "bars.hpp"
#include "ranking.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <memory>
#include <random>
#include <span>

namespace {

// Each work-group counts in local memory, so the global counters see 256 additions per group instead of one per byte.
constexpr const char* source = R"(
    kernel void count(global const uchar* bytes, uint size, global uint* totals) {
        local uint counts[256];
        for (size_t bin = get_local_id(0); bin < 256; bin += get_local_size(0))
            counts[bin] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);

        uint share = (size + get_num_groups(0) - 1) / get_num_groups(0);
        uint first = get_group_id(0) * share;
        uint end = min(size, first + share);
        if (get_local_size(0) == 1) // a work-item that is alone needs no atomics
            for (uint i = first; i < end; ++i)
                ++counts[bytes[i]];
        else
            for (uint i = first + get_local_id(0); i < end; i += get_local_size(0))
                atomic_inc(&counts[bytes[i]]);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (size_t bin = get_local_id(0); bin < 256; bin += get_local_size(0))
            atomic_add(&totals[bin], counts[bin]);
    })";

constexpr std::size_t chunk_size = 16 << 20;

template <class Work>
double milliseconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
}

class Histogram {
public:
    explicit Histogram(const cleat::Device& device)
        : queue_{device}, count_{cleat::Program{queue_.context(), source}, "count"},
          bytes_{queue_.context(), chunk_size}, totals_{queue_.context(), 256} {
        // A driver may allocate and compile at first use, which should not be timed.
        bytes_.fill(queue_, 0);
        count_on_device(0);
    }

    void add(std::span<const unsigned char> chunk) {
        copy_ms += milliseconds_of([&] {
            bytes_.slice(0, chunk.size()).write(queue_, chunk);
            queue_.finish();
        });
        device_ms += milliseconds_of([&] { count_on_device(chunk.size()); });
        host_ms += milliseconds_of([&] {
            for (const unsigned char byte : chunk)
                ++on_host[byte];
        });
        size += chunk.size();
    }

    Counts on_device{};
    Counts on_host{};
    std::uint64_t size = 0;
    double copy_ms = 0;
    double device_ms = 0;
    double host_ms = 0;

private:
    void count_on_device(std::size_t count) {
        // A CPU runs a group's items one after another, so there a group of one reads memory in order.
        const cleat::Device device = queue_.device();
        const std::size_t group =
            device.is(cleat::DeviceType::cpu) ? 1 : std::min<std::size_t>(256, count_.max_group_size(device));
        totals_.fill(queue_, 0);
        count_(queue_, cleat::Range{8 * device.compute_units() * group}.group(group), bytes_, count, totals_);
        const std::vector<std::uint32_t> part = totals_.read(queue_);
        for (std::size_t bin = 0; bin < 256; ++bin)
            on_device[bin] += part[bin];
    }

    cleat::Queue queue_;
    cleat::Kernel count_;
    cleat::Buffer<unsigned char> bytes_;
    cleat::Buffer<std::uint32_t> totals_;
};

void add_file(Histogram& histogram, const std::string& name) {
    const auto close = [](std::FILE* open) { std::fclose(open); };
    std::vector<unsigned char> chunk(chunk_size);
    const std::unique_ptr<std::FILE, decltype(close)> file{std::fopen(name.c_str(), "rb")};
    while (const std::size_t read = file ? std::fread(chunk.data(), 1, chunk.size(), file.get()) : 0)
        histogram.add(std::span{chunk}.first(read));
    if (!file || std::ferror(file.get()) != 0)
        throw std::runtime_error{"cannot read " + name + ": " + std::strerror(errno)};
    if (histogram.size == 0)
        throw std::runtime_error{name + " is empty: there are no bytes to count"};
}

void add_sample(Histogram& histogram) {
    std::vector<unsigned char> chunk(chunk_size);
    std::generate(chunk.begin(), chunk.end(), [random = std::minstd_rand{}]() mutable {
        return static_cast<unsigned char>(random() % 128 + random() % 129);
    });
    histogram.add(chunk);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc > 2)
        throw std::runtime_error{"usage: histogram [FILE]"};
    Histogram histogram{cleat::best_device()};
    if (argc == 2)
        add_file(histogram, argv[1]);
    else
        add_sample(histogram);

    print_ranking(cleat::survey_devices());
    std::printf("\nThe values of the %s bytes of %s:\n", std::to_string(histogram.size).c_str(),
                argc == 2 ? argv[1] : "a random sample");
    print_bars(histogram.on_device, histogram.size);
    print_most_common(histogram.on_device, histogram.size);

    std::printf("\nDevice: %8.3f ms, after %.3f ms to copy the bytes to it\n", histogram.device_ms, histogram.copy_ms);
    std::printf("Host:   %8.3f ms, on one thread\n", histogram.host_ms);
    const bool equal = histogram.on_device == histogram.on_host;
    std::printf("The device's counts %s the host's.\n", equal ? "equal" : "DIFFER FROM");
    return equal ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "histogram: %s\n", error.what());
    return 1;
}
