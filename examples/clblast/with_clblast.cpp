// Shares buffers, a queue and events with CLBlast, a library that knows only OpenCL's C handles.
// A kernel of ours squares x, CLBlast adds a multiple of that to a part of y, and a second queue reads y back.
#include <cleat/cleat.hpp>

#include <clblast.h>

#include <cstdio>
#include <vector>

namespace {

/// y += a * x. A slice has no handle of its own, so CLBlast gets its buffer and offset.
cleat::Event axpy(const cleat::Queue& queue, float a, const cleat::Slice<float>& x, const cleat::Slice<float>& y) {
    cl_command_queue raw_queue = queue.native(); // lent: no reference is added
    cl_event raw_event = nullptr;
    const clblast::StatusCode status = clblast::Axpy(x.size(), a, x.buffer().native(), x.offset(), 1,
                                                     y.buffer().native(), y.offset(), 1, &raw_queue, &raw_event);
    if (status != clblast::StatusCode::kSuccess)
        throw cleat::Error{static_cast<cl_int>(status), "CLBlast's Axpy failed"};
    return cleat::Event::adopt(raw_event); // CLBlast gave us its reference, which the Event will release
}

} // namespace

int main() try {
    constexpr std::size_t n = 1000;
    constexpr std::size_t margin = 5;
    std::vector<float> host_x(n);
    for (std::size_t i = 0; i < n; ++i)
        host_x[i] = static_cast<float>(i);

    const cleat::Queue queue{cleat::best_device()};
    const cleat::Program program{queue.context(), R"(
        kernel void square(global float* x) {
            size_t i = get_global_id(0);
            x[i] *= x[i];
        })"};
    const cleat::Buffer x{queue, host_x};
    const cleat::Buffer y{queue, std::vector<float>(margin + n, 1.0F)};

    cleat::Kernel{program, "square"}(queue, n, x);
    const cleat::Event added = axpy(queue, 2.0F, x, y.slice(margin, n));

    // A handle that someone else owns is retained instead. This one leads back to our queue.
    const auto used = cleat::Queue::retain(added.info<CL_EVENT_COMMAND_QUEUE>());
    const cleat::Queue download{used.context()};
    const std::vector<float> result = y.read(download.async(added)).get();
    clblast::ClearCache(); // CLBlast's programs would otherwise keep the context alive until exit

    std::size_t wrong = 0;
    for (std::size_t i = 0; i < result.size(); ++i) {
        const float term = i < margin ? 0.0F : host_x[i - margin];
        wrong += result[i] != 1.0F + 2.0F * term * term ? 1U : 0U;
    }
    std::printf("CLBlast's axpy of %zu elements on %s: %zu wrong\n", n, used.device().name().c_str(), wrong);
    return wrong == 0 && used == queue ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "with_clblast: %s\n", error.what());
    return 1;
}
