/// \file
/// What is known of an event.
#pragma once

#include <cleat/core/object.hpp>

#include <atomic>

namespace cleat::inline CLEAT_ABI::detail {

class Timeline;

struct EventState {
    Handle<cl_event> handle;
    cl_context context = nullptr;
    std::weak_ptr<Timeline> producer;        ///< Weak, so that a context's slots may keep events.
    std::shared_ptr<EventState> first;       ///< The first piece of a command that ran in several.
    bool foreign = false;                    ///< From a raw handle, whose queue only the driver knows.
    std::atomic<cl_int> failure{CL_SUCCESS}; ///< What a wait found, which not every driver's status shows.
    std::shared_ptr<void> gate;              ///< For a user event; see OpenGate.
};

} // namespace cleat::inline CLEAT_ABI::detail
