/// \file
/// Runs a function in a driver's callback.
#pragma once

#include <cleat/core/object.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Calls `function(status)` when the event ends, then destroys it. Nothing that it throws reaches the driver.
template <class Function>
cl_int call_when_done(cl_event event, Function function) {
    struct Callback {
        static void CL_CALLBACK run(cl_event, cl_int status, void* data) {
            bool& inside_callback = process().inside_callback();
            const bool outer = std::exchange(inside_callback, true);
            try {
                const std::unique_ptr<Function> owned{static_cast<Function*>(data)};
                (*owned)(status);
            } catch (const std::exception& error) {
                log(LogLevel::warn, {"an event's callback threw: ", error.what()});
            } catch (...) {
                log(LogLevel::warn, {"an event's callback threw"});
            }
            inside_callback = outer;
        }
    };
    stay_loaded();
    auto owned = std::make_unique<Function>(std::move(function));
    // Oclgrind never calls back for an event that has already ended.
    if (const cl_int status = try_query<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS).value_or(CL_QUEUED);
        status <= CL_COMPLETE) {
        Callback::run(event, status, owned.release());
        return CL_SUCCESS;
    }
    const cl_int code = api::clSetEventCallback(event, CL_COMPLETE, Callback::run, owned.get());
    if (code == CL_SUCCESS)
        static_cast<void>(owned.release());
    return code;
}

} // namespace cleat::inline CLEAT_ABI::detail
