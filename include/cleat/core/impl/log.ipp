#pragma once

#include <cleat/core/detail/os/console.hpp>
#include <cleat/core/detail/os/environment.hpp>
#include <cleat/core/log.hpp>

#include <atomic>
#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// The log's sink. Each module has its own, unless the module exports its symbols.
struct Logger {
    std::recursive_mutex mutex; ///< A sink may call the library.
    std::shared_ptr<const LogSink> sink;
    LogLevel level{};
    std::atomic<bool> is_muted{false}; ///< It is read without the lock, which the child of a fork may never get.
};

CLEAT_INLINE Logger& logger() {
    static auto* const instance = new Logger;
    return *instance;
}

inline constexpr const char* log_level_names[] = {"warn", "info", "debug"};

CLEAT_INLINE bool logs_to_stderr(LogLevel level, LogTopic topic) {
    const std::string wanted = lower_case(trim(environment("CLEAT_LOG")));
    for (int index = static_cast<int>(level); index <= static_cast<int>(LogLevel::debug); ++index)
        if (wanted == log_level_names[index])
            return true;
    const std::string_view check = trim(environment("CLEAT_CHECK"));
    return level == LogLevel::warn && topic == LogTopic::program && !check.empty() && check != "0";
}

CLEAT_INLINE void log(LogLevel level, Pieces message, LogTopic topic) noexcept {
    try {
        if (logs_to_stderr(level, topic))
            print_to_stderr(text({"cleat ", log_level_names[static_cast<int>(level)], ": ", text(message), "\n"}));
        Logger& state = logger();
        if (state.is_muted)
            return;
        const std::lock_guard lock{state.mutex};
        if (const auto sink = state.sink; sink && level <= state.level)
            (*sink)(level, text(message));
    } catch (...) { // logging runs in destructors and on drivers' threads
    }
}

CLEAT_INLINE void set_sink(LogSink&& sink, LogLevel level) {
    Logger& state = logger();
    const std::lock_guard lock{state.mutex};
    state.sink = sink ? share<const LogSink>(std::move(sink)) : nullptr;
    state.level = level;
}

CLEAT_INLINE void mute_sink(bool is_muted) { logger().is_muted = is_muted; }

} // namespace cleat::inline CLEAT_ABI::detail
