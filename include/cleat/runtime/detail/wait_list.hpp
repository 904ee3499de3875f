/// \file
/// The events that a command waits for.
#pragma once

#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Given an event that has failed already, drivers hang or run the command as if it had not. So they never get one.
bool has_failed(const Event& event);

/// Throws unless a command of this queue can wait for the event, and makes sure that the event's own command will run.
/// With `throws_failure`, also throws the event's failure if it has one yet.
void admit(const QueueState& queue, const Event& event, bool throws_failure);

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
