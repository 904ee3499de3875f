// Fills a GPU's memory with buffers, and evicts them on request.
#pragma once

#include "support/test.hpp"

#include <cleat/cleat.hpp>

#include <deque>
#include <thread>

namespace test {

class FullDevice {
public:
    const cleat::Context context{device()};
    const cleat::Queue queue{context};
    const cleat::Kernel count_up{
        cleat::Program{context, "kernel void count_up(global uint* x) { x[get_global_id(0)] += get_global_id(0); }"
                                "kernel void number(global uint* x) { x[get_global_id(0)] = get_global_id(0); }"},
        "count_up"};
    const cleat::Kernel number{count_up.program(), "number"};
    const cleat::Buffer<unsigned> tiny{queue, std::vector<unsigned>(4)};

    std::deque<cleat::Buffer<char>> ballast;
    std::vector<std::size_t> requests; ///< What the handler has been asked for.

    FullDevice() {
        if (personality() == "small") { // it has this fault of NVIDIA's driver, but not that driver's name
            add_quirk(queue, &cleat::detail::Quirks::sub_buffers_hide_no_room);
            cleat::detail::Internals::state(context).quirks.sub_buffers_hide_no_room = true;
        }
        number(queue, tiny.size(), tiny); // a kernel's first launch may need memory too
        count_up(queue, tiny.size(), tiny);
        queue.finish();
    }
    FullDevice(const FullDevice&) = delete;
    FullDevice& operator=(const FullDevice&) = delete;
    ~FullDevice() { context.on_out_of_memory(nullptr); }

    /// Leaves less than `bytes` free. Returns false if the driver gives out more than the device has.
    [[nodiscard]] bool fill(std::size_t bytes) {
        const std::uint64_t all = device().global_memory();
        std::size_t size = bytes;
        while (size * 2 <= std::min<std::uint64_t>(all / 8, device().max_allocation()))
            size *= 2;
        while (size >= bytes && context.allocated_bytes() <= all + all / 8) {
            try {
                const cleat::Buffer<char> more{context, size};
                more.set_name("ballast " + std::to_string(ballast.size()));
                more.slice(0, 16).fill(queue, 1);
                ballast.push_back(more);
            } catch (const cleat::Error& error) {
                INFO(error.what());
                REQUIRE(std::string_view{error.what()}.find("the context holds") != std::string_view::npos);
                size /= 2;
            }
        }
        queue.finish();
        return size < bytes;
    }

    /// The handler also shows that it holds no lock: another thread launches and waits while it runs.
    void evict_on_request() {
        context.on_out_of_memory([this](std::size_t bytes) {
            requests.push_back(bytes);
            std::thread{[this] {
                number(queue, tiny.size(), tiny);
                count_up(queue, tiny.size(), tiny);
                queue.finish();
            }}.join();
            if (ballast.empty() || ballast.front().read_at(queue, 0) != 1)
                return false;
            ballast.pop_front();
            return true;
        });
    }
};

} // namespace test

#define NEEDS_FILLABLE_DEVICE()                                                                                        \
    SKIP_UNLESS(test::has_own_memory() || test::personality() == "small",                                              \
                "it needs a GPU with memory of its own, as filling a CPU's memory would harm the machine")

#define FILL(full, bytes) SKIP_UNLESS((full).fill(bytes), "the driver moves memory to the host when the device is full")
