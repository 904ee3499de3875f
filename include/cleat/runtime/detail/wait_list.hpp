/// \file
/// The events that a command waits for.
#pragma once

#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Throws unless a command of this queue can wait for the event, and makes sure that the event's own command will run.
void admit(const QueueState& queue, const Event& event);

/// Admitted events, as the driver takes them.
class WaitList {
public:
    WaitList() = default;
    explicit WaitList(const std::vector<Event>& events);

    [[nodiscard]] cl_uint size() const noexcept { return static_cast<cl_uint>(raw_.size()); }
    [[nodiscard]] const cl_event* data() const noexcept { return raw_.empty() ? nullptr : raw_.data(); }

private:
    std::vector<cl_event> raw_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/wait_list.ipp>
#endif
