/// \file
/// Where warnings and decisions go.
#pragma once

#include <cleat/core/detail/process/module_pin.hpp>
#include <cleat/core/detail/text.hpp>

#include <functional>

namespace cleat::inline CLEAT_ABI {

/// How much a message matters, most important first.
enum class LogLevel { warn, info, debug };

/// Receives the log, one call at a time, on any thread, a driver's included. What it throws is dropped.
using LogSink = std::function<void(LogLevel, std::string_view)>;

namespace detail {

bool logs_to_stderr(LogLevel level);
void log(LogLevel level, Pieces message) noexcept;

void set_sink(LogSink&& sink, LogLevel level);

} // namespace detail

/// Sends messages of `level` and above to `sink`; an empty sink ends that. `CLEAT_LOG` works beside it.
CLEAT_PER_MODULE inline void set_log_sink(LogSink sink, LogLevel level = LogLevel::debug) {
    detail::keep_module_loaded();
    detail::set_sink(std::move(sink), level);
}

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/log.ipp>
#endif
