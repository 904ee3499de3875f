/// \file
/// A user event that is not yet set.
#pragma once

#include <cleat/core/object.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Counts a user event as open until it is set or dropped.
class OpenGate {
public:
    /// `owned` is failed if it is still open at the end, so that nothing waits for it for ever.
    explicit OpenGate(cl_event owned) : owned_{owned} { ++process_.open_gates; }
    OpenGate(const OpenGate&) = delete;
    OpenGate& operator=(const OpenGate&) = delete;
    ~OpenGate() {
        try {
            if (is_open() && owned_ && !process_.forked)
                check(api::clSetUserEventStatus(owned_, CL_INVALID_EVENT), "fail a UserEvent that was dropped");
            close();
        } catch (const std::exception& error) { // it still counts as open, so no destructor waits behind it
            log(LogLevel::warn, {error.what()});
        }
    }

    [[nodiscard]] bool is_open() const noexcept { return open_; }

    /// Whether it was open.
    bool close() noexcept {
        const bool was_open = open_.exchange(false);
        process_.open_gates -= was_open ? 1 : 0;
        return was_open;
    }

private:
    Process& process_ = process();
    cl_event owned_;
    std::atomic<bool> open_{true};
};

} // namespace cleat::inline CLEAT_ABI::detail
