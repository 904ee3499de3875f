// Scrambles an array that need not fit on the device: while one chunk is worked on, the next is uploaded and the
// one before is downloaded. Usage: streaming [MEBIBYTES]
#include <cleat/cleat.hpp>

#include <charconv>
#include <iostream>
#include <numeric>

namespace {

constexpr const char* source = R"(
    kernel void scramble(global const uint* in, global uint* out) {
        uint value = in[get_global_id(0)] * 0x9e3779b1u;
        out[get_global_id(0)] = value ^ value >> 15;
    })";

std::uint32_t scramble_on_host(std::uint32_t value) {
    value *= 0x9e3779b1U;
    return value ^ value >> 15;
}

std::size_t parse_mebibytes(std::string_view text) {
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value == 0)
        throw std::runtime_error{"the size must be a positive number of mebibytes"};
    return value;
}

} // namespace

int main(int argc, char** argv) try {
    const std::size_t mebibytes = argc > 1 ? parse_mebibytes(argv[1]) : 1024;
    std::vector<std::uint32_t> data(mebibytes << 18);
    std::iota(data.begin(), data.end(), 0U);

    const cleat::Queue queue{cleat::best_device()};
    const cleat::Kernel scramble{cleat::Program{queue.context(), source}, "scramble"};
    using Chunk = cleat::Slice<std::uint32_t>;
    const auto start = std::chrono::steady_clock::now();
    cleat::stream(queue, data, data, [&](const Chunk& in, const Chunk& out, std::size_t) {
        scramble(queue, cleat::each(in.size()), in, out);
    });
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    std::size_t wrong = 0;
    for (std::size_t i = 0; i < data.size(); ++i)
        wrong += data[i] != scramble_on_host(static_cast<std::uint32_t>(i)) ? 1U : 0U;
    std::cout << mebibytes << " MiB through " << queue.device() << " (" << (queue.device().global_memory() >> 20)
              << " MiB) in " << time.count() << " s: " << wrong << " wrong\n";
    return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "streaming: " << error.what() << '\n';
    return 1;
}
