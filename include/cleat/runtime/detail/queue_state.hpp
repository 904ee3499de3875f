/// \file
/// What is known of a queue.
#pragma once

#include <cleat/runtime/context.hpp>
#include <cleat/runtime/detail/device_limits.hpp>
#include <cleat/runtime/detail/timeline.hpp>
#include <cleat/runtime/event.hpp>
#include <cleat/runtime/queue_options.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct Tallies;
struct Track;

struct QueueState {
    Context context;
    Device device;
    cl_context raw_context = nullptr;
    cl_device_id raw_device = nullptr, raw_root = nullptr;
    DeviceLimits limits;
    QueueOptions options;
    Quirks quirks;
    bool ordinary = false; ///< While no user event is open, a plain command is the driver's call and nothing more.
    CheckMode check = CheckMode::off;
    std::shared_ptr<Track> track; ///< Null unless traced.
    Handle<cl_command_queue> handle;
    std::shared_ptr<Tallies> tallies; ///< Null unless it has profiling.
    // These two are made when first needed, under `timeline.order`.
    Handle<cl_command_queue> timing_lane; ///< A queue with profiling, for the trials of `tuned`.
    std::shared_ptr<void> courier;        ///< For large asynchronous transfers.
    Timeline timeline;                    ///< Last, as its destructor uses the handle.
};

std::string describe(const QueueState& state);

/// Takes over the event of a command that was just enqueued.
std::shared_ptr<EventState> make_event(const std::shared_ptr<QueueState>& queue, cl_event raw);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/queue_state.ipp>
#endif
