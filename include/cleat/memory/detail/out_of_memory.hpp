/// \file
/// What happens when a device has no room for an allocation.
///
/// A driver may allocate memory only at its first use, so a command can fail in this way too.
#pragma once

#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Follows the attempts at one allocation or command.
class MemoryRecovery {
public:
    /// To call after each failed attempt. Returns if another attempt may succeed. Otherwise throws an `Error` that
    /// begins with `failure`.
    ///
    /// It blocks and calls the user's handler, so the thread must hold no lock but that of an `ExclusiveScope`, which
    /// is released meanwhile.
    void make_room(const Context& context, cl_int code, std::size_t wanted, std::string_view failure);

private:
    bool has_waited_ = false;
    int futile_calls_ = 0; ///< The handler's latest calls that asked for another attempt, and released nothing.
};

/// Throws an `Error` that begins with `failure`, and says what was wanted and what the context holds.
[[noreturn]] CLEAT_COLD void fail_no_room(const Context& context, cl_int code, std::size_t wanted,
                                          std::string_view failure);

/// Like `Command::try_enqueue`, for a piece whose label names its memory. If the driver cannot allocate that memory,
/// this makes room and tries again, or throws.
[[nodiscard]] cl_int try_enqueue_with_room(Command& command, const Label& label, DriverCall call);

/// Like `try_enqueue_with_room`, but throws for the driver's other errors too.
void enqueue_with_room(Command& command, const Label& label, DriverCall call);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/out_of_memory.ipp>
#endif
