/// \file
/// What a workspace holds.
#pragma once

#include <cleat/program/kernel.hpp>

#include <algorithm>
#include <exception>

namespace cleat::inline CLEAT_ABI::detail {

/// Finishes every queue even if one fails, then throws the first failure.
inline void finish_all(const std::vector<Queue>& queues) {
    std::exception_ptr failure;
    for (const auto step : {&Queue::flush, &Queue::finish}) { // all devices start before any is waited for
        for (const Queue& queue : queues) {
            try {
                (queue.*step)();
            } catch (const Error&) {
                failure = failure ? failure : std::current_exception();
            }
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

struct WorkspaceState {
    Context context;
    std::vector<Queue> queues;
    std::mutex mutex;
    std::vector<Kernel> kernels; ///< Under the lock; no two share a name.

    /// A queue finishes only with its last copy, which the user may hold.
    CLEAT_SETUP ~WorkspaceState() {
        try {
            for (const bool waiting : {false, true}) // all devices start before any is waited for
                for (const Queue& queue : queues)
                    if (const Timeline& timeline = Internals::state(queue).timeline; !timeline.process.forked)
                        if (const cl_int code = !waiting                ? timeline.flush()
                                                : timeline.may_finish() ? timeline.finish()
                                                                        : CL_SUCCESS)
                            log(LogLevel::warn, {"cannot finish a queue [", error_name(code), "]"});
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    [[nodiscard]] Kernel* find(std::string_view name) {
        const auto found = std::find_if(kernels.begin(), kernels.end(), [&](const Kernel& kernel) {
            return Internals::state(kernel).signature.name == name;
        });
        return found != kernels.end() ? &*found : nullptr;
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
