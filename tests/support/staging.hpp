// Brings a context to where its large transfers are staged.
#pragma once

#include "support/test.hpp"

#include <cleat/memory/buffer.hpp>

#include <thread>

namespace test {

/// So many `unsigned` are just over 8 MiB, from which a transfer is staged. The last chunk is a partial one.
inline constexpr std::size_t staged_size = (2 << 20) + 64 * 17;

inline bool can_stage() { return !device().shares_host_memory() && std::thread::hardware_concurrency() >= 2; }

/// Moves data each way until cleat has timed staging. Returns whether the log says that staging won in both directions.
inline bool start_staging(const cleat::Context& context) {
    const LogCapture log;
    const cleat::Queue queue{context};
    std::vector<char> host(32 << 20);
    const cleat::Buffer<char> buffer{context, host.size()};
    for (int round = 0; round < 5; ++round) {
        buffer.write(queue, host);
        buffer.read(queue, host);
    }
    return log.holds("writes of large buffers are faster") && log.holds("reads of large buffers are faster");
}

/// A context that stages in both directions. It is empty if staging lost its timed trial in three contexts.
inline cleat::Context new_staging_context() {
    for (int tries = 0; tries < 3; ++tries)
        if (cleat::Context context{device()}; start_staging(context))
            return context;
    return {};
}

/// The same, made once for the tests that can share it.
inline const cleat::Context& staging_context() {
    static const cleat::Context shared = new_staging_context();
    return shared;
}

} // namespace test

/// For a test that uses `test::staging_context()`.
#define NEEDS_STAGING()                                                                                                \
    SKIP_UNLESS(test::can_stage(), "staging needs a device with memory of its own, and two hardware threads");         \
    SKIP_UNLESS(test::staging_context(), "staging is slower than the driver's own transfers here")
