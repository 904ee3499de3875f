// What the threads of one seed share.
#pragma once

#include "support/affine.hpp"

#include <cleat/tune/profiler.hpp>
#include <cleat/workspace/workspace.hpp>

#include <array>
#include <atomic>

namespace model {

/// A prime, so that `each` and `tuned` launch it in pieces.
inline constexpr std::size_t small_size = 1031;

struct Setting {
    bool fails;   ///< Some user events fail.
    bool shared;  ///< The threads share their queues. They always share their kernels.
    bool checked; ///< `CLEAT_CHECK` is on, whatever the environment says.
};

/// A queue, and what the test knows of all that was given to it.
struct Lane {
    Lane(const cleat::Context& context, const cleat::QueueOptions& options)
        : queue{context, options}, common{queue, test::Uints(small_size, 1)}, profiler{options.profiling &&
                                                                                               !test::early_rusticl()
                                                                                           ? cleat::Profiler{queue}
                                                                                           : cleat::Profiler{}} {}

    cleat::Queue queue;
    cleat::Buffer<unsigned> common; ///< Every thread launches over all of it, so its elements stay equal.
    cleat::Profiler profiler;
    std::atomic<std::uint64_t> items{0}; ///< The work-items of the launches of `affine` so far.

    [[nodiscard]] std::uint64_t profiled_items() const {
        std::uint64_t sum = 0;
        for (const cleat::CommandTotal& total : profiler.totals())
            sum += total.name == "affine" ? total.items : 0;
        return sum;
    }
};

using Lanes = std::array<Lane, 5>;

inline Lanes make_lanes(const cleat::Context& context) {
    return {Lane{context, {}}, Lane{context, {.out_of_order = true}}, Lane{context, {.profiling = true}},
            Lane{context, {.profiling = true, .out_of_order = true}}, Lane{context, {.synchronous = true}}};
}

struct World {
    World(const cleat::Context& in, const Setting& with) : context{in}, setting{with} { workspace.load(spare); }

    cleat::Context context;
    Setting setting;
    cleat::Kernel affine = test::affine_kernel(context); ///< Of a new program, so that `tuned` starts its trials.
    cleat::Program spare{context, test::affine_source};
    cleat::Workspace workspace{context}; ///< Threads replace its `affine` while others launch it.
    Lanes lanes = make_lanes(context);
};

} // namespace model
