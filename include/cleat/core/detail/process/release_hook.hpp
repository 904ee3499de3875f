/// \file
/// Lets the releases of the driver's objects be put off. Only the import of a semaphore needs that.
#pragma once

#include <cleat/core/detail/process/process.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// external/detail/postponed_releases.hpp implements this. Each `take` returns true if it has taken over the release.
/// If it returns false, the caller releases the object. The releases are made in the order in which they were taken.
class ReleaseHook {
public:
    [[nodiscard]] virtual bool take(cl_context context) = 0;
    [[nodiscard]] virtual bool take(cl_command_queue queue) = 0;
    [[nodiscard]] virtual bool take(cl_mem memory) = 0;
    [[nodiscard]] virtual bool take(cl_sampler sampler) = 0;
    [[nodiscard]] virtual bool take(cl_program program) = 0;
    [[nodiscard]] virtual bool take(cl_kernel kernel) = 0;
    [[nodiscard]] virtual bool take_svm(cl_context context, void* data, std::size_t bytes,
                                        void(CL_API_CALL* deallocate)(cl_context, void*)) = 0;

    /// Whether a wait is pending in any context, so that a release could block.
    [[nodiscard]] virtual bool may_block() noexcept = 0;

    /// Makes the releases unless they could block, and returns whether any are left.
    virtual bool release_postponed() noexcept = 0;

protected:
    ~ReleaseHook() = default;
};

/// Calls `ReleaseHook::may_block`, if the process has a hook.
inline bool releases_may_block(const Process& own) noexcept {
    ReleaseHook* const hook = own.release_hook;
    return hook && hook->may_block();
}

/// Calls `ReleaseHook::release_postponed`, if the process has a hook.
inline bool release_postponed(const Process& own) noexcept {
    ReleaseHook* const hook = own.release_hook;
    return hook && hook->release_postponed();
}

} // namespace cleat::inline CLEAT_ABI::detail
