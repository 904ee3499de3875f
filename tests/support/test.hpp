// What most tests need: a device, data, and ways to look at errors and the log.
#pragma once

#include "support/catch.hpp"
#include "support/lock_rules.hpp"
#include "support/personality.hpp"

#include <cleat/core/detail/os/environment.hpp>
#include <cleat/runtime/detail/waits/sleeping.hpp>
#include <cleat/runtime/queue.hpp>

#include <cstdlib>
#include <filesystem>
#include <numeric>
#include <optional>
#include <random>

namespace test {

/// A GPU if there is one, else the first device. OCL_ICD_VENDORS picks the runtime.
inline cleat::Device device() {
    const std::vector<cleat::Device> gpus = cleat::devices(cleat::DeviceType::gpu);
    const std::vector<cleat::Device> all = gpus.empty() ? cleat::devices() : gpus;
    if (all.empty())
        throw std::runtime_error{"the tests need an OpenCL device: install PoCL"};
    return all.front();
}

/// One queue and context for all tests, so that they can share programs.
inline const cleat::Queue& queue() {
    static const cleat::Queue shared{device()};
    return shared;
}

inline cleat::Context context() { return queue().context(); }

/// Whether the platform's name holds this text, such as "Oclgrind".
inline bool runs_on(std::string_view platform) {
    return queue().device().platform().name().find(platform) != std::string::npos;
}

/// A discrete GPU, and not a CPU that acts as one.
inline bool has_own_memory() { return !device().shares_host_memory() && personality().empty(); }

/// Mesa 22's Rusticl, whose faults docs/reference/drivers.md lists.
inline bool early_rusticl() { return runs_on("rusticl") && device().driver_version().starts_with("22."); }

/// Returns the queue to go on with once one of `queue`'s commands has been cancelled. That is `queue` itself, but for
/// Rusticl from Mesa 25 on, which cancels all of such a queue's later commands.
inline cleat::Queue after_cancellation(const cleat::Queue& queue) {
    return runs_on("rusticl") && !early_rusticl() ? cleat::Queue{queue.context(), queue.options()} : queue;
}

/// Makes cleat treat a new queue as if its driver had this behaviour, which must not concern its compiler.
inline void add_quirk(const cleat::Queue& queue, bool cleat::detail::Quirks::*behaviour) {
    cleat::detail::QueueState& state = cleat::detail::Internals::state(queue);
    state.quirks.*behaviour = true;
    state.progress = cleat::detail::new_progress(state.quirks, state.options.spin);
}

template <class T>
std::vector<T> iota(std::size_t count, T first = T{}) {
    std::vector<T> values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

/// Whether the action throws a `cleat::Error`.
template <class Action>
bool throws(Action action) {
    try {
        action();
        return false;
    } catch (const cleat::Error&) {
        return true;
    }
}

/// Checks that `action` throws a cleat::Error whose message holds every one of `parts`, and returns its code.
template <class Action>
cl_int check_error(Action action, std::initializer_list<std::string> parts) {
    try {
        action();
    } catch (const cleat::Error& error) {
        const std::string message = error.what();
        for (const std::string& part : parts) {
            INFO("the message \"" << message << "\" should hold \"" << part << '"');
            CHECK(message.find(part) != std::string::npos);
        }
        return error.code();
    }
    FAIL_CHECK("no cleat::Error was thrown");
    return CL_SUCCESS;
}

/// Collects the log while it lives.
class LogCapture {
public:
    LogCapture() {
        cleat::set_log_sink([this](cleat::LogLevel, std::string_view message) {
            const std::lock_guard lock{mutex_};
            text_.append(message).push_back('\n');
        });
    }
    LogCapture(const LogCapture&) = delete;
    LogCapture& operator=(const LogCapture&) = delete;
    ~LogCapture() { cleat::set_log_sink({}); }

    [[nodiscard]] std::string text() const {
        const std::lock_guard lock{mutex_};
        return text_;
    }
    [[nodiscard]] bool holds(std::string_view part) const { return text().find(part) != std::string::npos; }

private:
    mutable std::mutex mutex_;
    std::string text_;
};

/// Sets an environment variable, to UTF-8 text, while it lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value)
        : name_{std::move(name)}, old_{cleat::detail::environment(name_.c_str())} {
        set(value.c_str());
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { set(old_.empty() ? nullptr : old_.c_str()); }

private:
    /// Null removes it.
    void set(const char* value) const {
#ifdef _WIN32
        _wputenv_s(cleat::detail::wide(name_).c_str(), cleat::detail::wide(value ? value : "").c_str());
#else
        value ? setenv(name_.c_str(), value, 1) : unsetenv(name_.c_str());
#endif
    }

    std::string name_, old_;
};

/// A new folder that is removed with all it holds.
class TemporaryFolder {
public:
    TemporaryFolder() { std::filesystem::create_directory(path_); }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("cleat-test-" + std::to_string(std::random_device{}()));
};

} // namespace test

/// For a test that waits for commands on several threads at once.
#define NEEDS_THREADS() SKIP_UNLESS(!test::runs_on("Oclgrind"), "Oclgrind runs commands from one thread at a time")

/// CHECK_ERROR(statement, "part", ...): the statement throws a cleat::Error whose message holds every part.
/// Put a statement with braced commas in parentheses.
#define CHECK_ERROR(statement, ...)                                                                                    \
    do {                                                                                                               \
        INFO(#statement << " at line " << __LINE__);                                                                   \
        test::check_error([&] { static_cast<void>(statement); }, {__VA_ARGS__});                                       \
    } while (false)
