#pragma once

#include <cleat/program/detail/cache/cache_note.hpp>
#include <cleat/program/detail/source/flags.hpp>
#include <cleat/runtime/detail/device_limits.hpp>
#include <cleat/select/measure.hpp>
#include <cleat/select/read_facts.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI {

namespace detail {

// Eight independent chains hide the latency of a multiply-add, and 256 multiply-adds in each round hide the cost of the
// loop. The store never happens, but the compiler cannot know that. Unlike fma(), a * x + b is also fast on hardware
// without a fused multiply-add. The kernel takes no `ulong`, which an embedded device may lack. The host's arguments
// have exactly the parameters' types, because a driver may not report those types.
inline constexpr std::string_view multiply_add_source = R"(
#define STEP x0 = x0 * a + b; x1 = x1 * a + b; x2 = x2 * a + b; x3 = x3 * a + b; \
             x4 = x4 * a + b; x5 = x5 * a + b; x6 = x6 * a + b; x7 = x7 * a + b;
#define STEP4 STEP STEP STEP STEP

kernel void multiply_add(global float* out, float factor, float term, uint rounds) {
    const SCALAR a = factor, b = term;
    union { VECTOR whole; SCALAR lane[WIDTH]; } value;
    for (int i = 0; i < WIDTH; ++i)
        value.lane[i] = (uint)get_global_id(0) + i;
    VECTOR x0 = value.whole, x1 = x0 + b, x2 = x1 + b, x3 = x2 + b, x4 = x3 + b, x5 = x4 + b, x6 = x5 + b, x7 = x6 + b;
    for (uint i = 0; i < rounds; ++i) {
        STEP4 STEP4 STEP4 STEP4 STEP4 STEP4 STEP4 STEP4
    }
    value.whole = x0 + x1 + x2 + x3 + x4 + x5 + x6 + x7;
    SCALAR sum = 0;
    for (int i = 0; i < WIDTH; ++i)
        sum += value.lane[i];
    if (sum < 0)
        *out = (float)sum;
}
)";
inline constexpr double flops_per_round = 256 * 2;

inline constexpr std::string_view bandwidth_source = R"(
kernel void copy(global const uint4* from, global uint4* to) {
    to[get_global_id(0)] = from[get_global_id(0)];
}
)";

/// Calls `enqueue`, waits for the event that it returns, and returns the seconds for which the command ran.
template <class Enqueue>
double seconds_of(Enqueue enqueue) {
    const auto start = std::chrono::steady_clock::now();
    const Event event = enqueue();
    event.wait();
    const std::chrono::nanoseconds waited = std::chrono::steady_clock::now() - start;
    // No kernel here finishes in under a microsecond. A shorter time is a placeholder.
    const std::chrono::nanoseconds ran = Internals::state(event).quirks.gives_no_times ? waited : event.duration();
    return static_cast<double>((ran.count() < 1000 ? waited : ran).count()) / 1e9;
}

/// Returns the shortest time of a launch. A GPU raises its clock only under load, so launches repeat while times fall.
template <class Enqueue>
double best_seconds(Enqueue enqueue) {
    constexpr std::chrono::milliseconds steady_for{200}, at_most{1500};
    const auto start = std::chrono::steady_clock::now();
    auto improved = start;
    double best = seconds_of(enqueue);
    do {
        const double seconds = seconds_of(enqueue);
        if (seconds < 0.99 * best)
            improved = std::chrono::steady_clock::now();
        best = (std::min)(best, seconds);
    } while (std::chrono::steady_clock::now() - improved < steady_for &&
             std::chrono::steady_clock::now() - start < at_most);
    return best;
}

/// Returns the largest power of two up to 256 that the kernel allows as a group size. It divides every range here.
inline std::size_t measuring_group(const Kernel& kernel, const Device& device) {
    return std::bit_floor(std::clamp<std::size_t>(kernel.max_group_size(device), 1, 256));
}

CLEAT_SETUP inline double measure_flops(const Queue& queue, bool fp64) {
    const Device device = queue.device();
    const std::string_view scalar = fp64 ? "double" : "float";
    const cl_uint preferred = fp64 ? device.info<CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE>()
                                   : device.info<CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT>();
    const cl_uint width = std::bit_floor(std::clamp<cl_uint>(preferred, 1, 16));
    const Program program{queue.context(),
                          text({fp64 ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "", "#define SCALAR ",
                                scalar, "\n#define VECTOR ", scalar, width > 1 ? Piece{width} : "", "\n#define WIDTH ",
                                width, multiply_add_source}),
                          {.flags = "-cl-mad-enable", .cache = false}};
    const Kernel kernel{program, "multiply_add"};
    const Buffer<float> out{queue.context(), 1};

    const std::size_t group = measuring_group(kernel, device);
    std::size_t items = units_to_fill(device) * group;
    cl_uint rounds = 1;
    const auto launch = [&] { return kernel(queue.async(), Range{items}.group(group), out, 0.999F, 0.001F, rounds); };

    // Doubles the work until a launch is long enough to time, yet far shorter than any watchdog's limit. The work-items
    // double first, up to several times what a unit holds at once, and then the rounds double. Two launches in a row
    // must be long enough, because a driver may compile during a launch.
    constexpr double long_enough = 0.015;
    constexpr cl_uint most_rounds = 1U << 16U;
    const std::size_t most_items = items * (device.is(DeviceType::cpu) ? 8 : 64);
    while (rounds < most_rounds && (seconds_of(launch) < long_enough || seconds_of(launch) < long_enough)) {
        if (items < most_items)
            items *= 2;
        else
            rounds *= 2;
    }
    return static_cast<double>(items) * width * rounds * flops_per_round / best_seconds(launch);
}

/// `flops` decides the size of the buffers: larger than any cache on real hardware, and tiny on a simulator.
CLEAT_SETUP inline double measure_bandwidth(const Queue& queue, double flops) {
    const Device device = queue.device();
    const auto wanted = static_cast<std::uint64_t>(std::clamp(flops / 100, 0x1p16, 0x1p28));
    const auto bytes = static_cast<std::size_t>(
        std::bit_floor((std::min)({wanted, device.max_allocation(), device.global_memory() / 8})));
    const Kernel kernel{Program{queue.context(), std::string{bandwidth_source}, {.cache = false}}, "copy"};
    const Buffer<cl_uint> from{queue.context(), bytes / sizeof(cl_uint)};
    const Buffer<cl_uint> to{queue.context(), from.size()};
    from.fill(queue, 0x9E3779B9U);
    const Range range = Range{from.size() / 4}.group(measuring_group(kernel, device));
    return 2.0 * static_cast<double>(bytes) / best_seconds([&] { return kernel(queue.async(), range, from, to); });
}

/// A device's rates. Each comes from the disk cache, or else is measured and stored. Only measuring makes a context,
/// which alone takes a GPU's driver a good part of a second.
class DeviceRates {
public:
    CLEAT_SETUP explicit DeviceRates(const Device& device, const MeasureOptions& options = {})
        : device_{device}, note_{slot_for(device), check_mode()}, is_anew_{options.anew} {}

    CLEAT_SETUP double fp32() {
        if (fp32_ == 0)
            fp32_ = stored("fp32");
        if (fp32_ == 0)
            fp32_ = store("fp32", measure_flops(queue(), false));
        return fp32_;
    }

    CLEAT_SETUP double fp64() {
        const double known = stored("fp64");
        return known != 0 || !device_.has_fp64() ? known : store("fp64", measure_flops(queue(), true));
    }

    CLEAT_SETUP double bandwidth() {
        const double known = stored("bandwidth");
        return known != 0 ? known : store("bandwidth", measure_bandwidth(queue(), fp32()));
    }

private:
    /// Two cards of one model have an entry each, and so have sub-devices of different sizes.
    CLEAT_SETUP static CacheSlot slot_for(const Device& device) {
        const bool is_kept = driver_flags().empty() && !Cache::from_environment().folder.empty();
        const DeviceFacts facts = is_kept ? device_facts(device) : DeviceFacts{};
        std::string subject =
            text({"rates with ", facts.compute_units, " units of ", facts.uuid, " at ", facts.pci_address});
        return {{device}, std::move(subject), {}, is_kept};
    }

    /// Returns 0 if the rate must be measured.
    [[nodiscard]] CLEAT_SETUP double stored(std::string_view name) const {
        const std::vector<std::int64_t> numbers = note_.get(name);
        return is_anew_ || numbers.size() != 1 || numbers[0] < 0 ? 0 : static_cast<double>(numbers[0]);
    }

    /// Returns the rate as later calls will read it.
    CLEAT_SETUP double store(std::string_view name, double rate) {
        const auto whole = static_cast<std::int64_t>(std::clamp(rate, 1.0, 0x1p62));
        note_.set(name, {whole});
        note_.save();
        note_.evict();
        return static_cast<double>(whole);
    }

    CLEAT_SETUP const Queue& queue() {
        if (!queue_)
            queue_ = Queue{Context{device_}, device_, {.profiling = true}};
        return queue_;
    }

    Device device_;
    CacheNote note_;
    bool is_anew_;
    Queue queue_;
    double fp32_ = 0;
};

} // namespace detail

CLEAT_INLINE double measured_fp32(const Device& device) { return detail::DeviceRates{device}.fp32(); }

CLEAT_INLINE double measured_fp64(const Device& device) { return detail::DeviceRates{device}.fp64(); }

CLEAT_INLINE double measured_bandwidth(const Device& device) { return detail::DeviceRates{device}.bandwidth(); }

CLEAT_INLINE Measurement measure(const Device& device, const MeasureOptions& options) {
    detail::DeviceRates rates{device, options};
    return {rates.fp32(), rates.fp64(), rates.bandwidth()};
}

} // namespace cleat::inline CLEAT_ABI
