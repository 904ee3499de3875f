/// \file
/// What is known of a kernel, read once.
#pragma once

#include <cleat/program/program.hpp>

#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

struct KernelLimits {
    cl_device_id device = nullptr, root = nullptr;
    std::size_t max_group_size = 0;
    std::uint64_t local_memory = 0; ///< What the kernel declares itself.
};

/// What a kernel's source does with a pointer.
enum class PointerUse {
    unknown,  ///< Not yet searched.
    followed, ///< Nothing but reach elements through it.
    unclear,  ///< It is copied or passed on, or there is no source.
    tested,
};

/// How the last range of `tuned` ran, if that had settled and took one launch.
struct SettledLaunch {
    cl_device_id device = nullptr;
    std::size_t dimensions = 0;
    Size3 size{}, plain_group{}, group{};
};

struct KernelState {
    Program program;
    Handle<cl_kernel> handle;
    cl_context raw_context = nullptr;
    Signature signature;
    std::vector<KernelLimits> limits;       ///< For each device that it was built for.
    Size3 required_group{};                 ///< From `reqd_work_group_size`, or zeros.
    mutable std::optional<bool> splittable; ///< Under the lock. Where that takes a search, its first `each` decides.
    bool may_be_ragged = false;      ///< It may be of OpenCL C 2.0 or later, which can have a partial last group.
    std::atomic<bool> warned{false}; ///< Of an argument that is passed as given.
    std::atomic<bool> ran_unguarded{false}; ///< And `CLEAT_CHECK` has warned of it.
    Handle<cl_mem> stand_in;                ///< Under the lock. For an empty buffer, where the driver `refuses_null`.
    std::vector<PointerUse> pointer_uses;   ///< Under the lock. By parameter, where the stand-in has been wanted.
    mutable std::shared_ptr<KernelTuning> tuning; ///< Under the lock. Its program's, once `tuned` has wanted it.
    mutable SettledLaunch settled;                ///< Under the lock.
    std::mutex mutex;                             ///< Setting arguments is not thread-safe.
};

std::string describe(const KernelState& state);

/// Whether it cannot tell that `each` ran it in pieces; if it can, the log says why, once. Needs its lock.
bool may_split(const KernelState& kernel, FindUnsplit find = find_unsplit);
std::shared_ptr<KernelState> new_kernel_state(const Program& program, Handle<cl_kernel> handle, Signature signature);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/kernel_state.ipp>
#endif
