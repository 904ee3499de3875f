/// \file
/// What is known of a kernel. It is read from the driver once.
#pragma once

#include <cleat/program/program.hpp>
#include <cleat/runtime/detail/lock_order.hpp>

#include <list>
#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

class MemoryRecovery;
struct KernelLaunch;
struct KernelState;
struct LaunchCheck;
struct QueueState;

struct KernelLimits {
    cl_device_id device = nullptr, root = nullptr;
    std::size_t max_group_size = 0;
    std::uint64_t local_memory = 0; ///< The bytes that the kernel declares itself, or 0 if that is not known.
};

/// What a kernel's source does with a pointer.
enum class PointerUse {
    unknown,  ///< The source has not been searched yet.
    followed, ///< The kernel only reaches elements through the pointer.
    unclear,  ///< The pointer is copied or passed on, or there is no source.
    tested,   ///< The pointer is a condition, or is compared.
};

/// How the last range of `tuned` ran, if its search was over and it took one piece.
struct SettledLaunch {
    cl_device_id device = nullptr;
    std::size_t dimensions = 0;
    Size3 size{}, plain_group{}, group{};
};

/// A reference to a kernel, which a queue holds until the kernel's launches on that queue have ended.
struct KernelUse {
    std::size_t queue = 0; ///< The queue's serial.
    Handle<cl_kernel> handle;
};

/// The rare parts of a launch. A `Kernel` installs them when it is made, so a file that only launches does not compile
/// them.
struct LaunchFunctions {
    void (*enqueue_checked)(const KernelLaunch&, LaunchCheck&);
    void (*keep_for_launches)(KernelState&, QueueState&);
    PointerUse (*use_of_pointer)(KernelState&, cl_uint index);
    void (*make_room)(MemoryRecovery&, const KernelState&, const QueueState&, std::size_t wanted);
};

struct KernelState {
    Program program;
    Handle<cl_kernel> handle;
    cl_context raw_context = nullptr;
    Signature signature;
    std::vector<KernelLimits> limits; ///< For each device that the kernel was built for.
    Size3 required_group{};           ///< From `reqd_work_group_size`, or zeros.
    bool may_be_ragged = false;       ///< It may be in OpenCL C 2.0 or later, which allows a partial last group.
    const LaunchFunctions* functions = nullptr;
    std::atomic<bool> ran_unguarded{false}; ///< The log has a warning that `CLEAT_CHECK` had no room for its copies.

    Mutex mutex{LockLevel::kernel};       ///< Guards the kernel's arguments in the driver, and what follows.
    std::optional<bool> splittable;       ///< If this takes a search of the source, the first `each` decides it.
    Handle<cl_mem> stand_in;              ///< Replaces an empty buffer where the driver `refuses_null`.
    std::vector<PointerUse> pointer_uses; ///< For each parameter, once the stand-in has been needed.
    std::shared_ptr<KernelTuning> tuning; ///< Shared with the program, once `tuned` has needed it.
    SettledLaunch settled;
    std::shared_ptr<void> preset;               ///< What the last `set_arguments` gave to the driver.
    std::list<std::shared_ptr<KernelUse>> uses; ///< Empty unless the driver `needs_kernels_kept`.
    std::size_t last_queue = 0;                 ///< The serial of a queue that is among the uses.
};

std::string describe(const KernelState& state);

/// Whether the kernel computes the same if its range is split into pieces. If not, the log gives the reason once.
/// Needs the kernel's lock.
bool may_split(KernelState& kernel);

std::shared_ptr<KernelState> new_kernel_state(const Program& program, Handle<cl_kernel> handle, Signature signature);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/kernel_state.ipp>
#endif
