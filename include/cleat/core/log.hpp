/// \file
/// The log of cleat's warnings and decisions.
#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/detail/text.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI {

/// The importance of a message, most important first.
enum class LogLevel { warn, info, debug };

/// Receives log messages, one call at a time. It may be called on any thread, including a driver's thread. Exceptions
/// that it throws are ignored.
using LogSink = std::function<void(LogLevel, std::string_view)>;

namespace detail {

/// What a message is about. `CLEAT_CHECK` prints only the warnings that are about the program.
enum class LogTopic { program, machine };

/// Whether `CLEAT_LOG` or `CLEAT_CHECK` asks for such messages on standard error.
bool logs_to_stderr(LogLevel level, LogTopic topic = LogTopic::program);
void log(LogLevel level, Pieces message, LogTopic topic = LogTopic::program) noexcept;

void set_sink(LogSink&& sink, LogLevel level);

/// While the sink is muted, it receives no messages.
void mute_sink(bool is_muted);

} // namespace detail

/// Sends messages at least as important as `level` to `sink`. An empty `sink` removes the current sink. Printing
/// through `CLEAT_LOG` is independent of the sink.
///
/// \snippet core.cpp set_log_sink
CLEAT_PER_MODULE inline void set_log_sink(LogSink sink, LogLevel level = LogLevel::debug) {
    detail::keep_module_loaded();
    detail::set_sink(std::move(sink), level);
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/log.ipp>
#endif
