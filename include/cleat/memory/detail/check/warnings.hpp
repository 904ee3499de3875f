/// \file
/// Throws the findings of a checked launch, or prints them under `CLEAT_CHECK=warn`.
#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/core/log.hpp>

#include <mutex>

namespace cleat::inline CLEAT_ABI::detail {

/// Numbers a context's launches by the kernel's name, and remembers which findings have been printed.
class CheckWarnings {
public:
    struct Launch {
        std::size_t kernel = 0; ///< Stands for the kernel's name.
        std::size_t number = 0; ///< Counts the launches of that kernel from 1.
    };

    CLEAT_SETUP Launch count_launch(std::string_view name) {
        const std::lock_guard lock{mutex_};
        std::size_t kernel = 0;
        while (kernel < names_.size() && names_[kernel] != name)
            ++kernel;
        if (kernel == names_.size()) {
            launches_.push_back(0);
            names_.push_back(text({name}));
        }
        return {kernel, ++launches_[kernel]};
    }

    /// Prints a finding, unless one with the same code has been printed for that kernel and argument.
    CLEAT_SETUP void print_once(Launch launch, cl_uint argument, cl_int code, std::string_view message) {
        const std::string word = text({launch.kernel, ":", argument, ":", code});
        {
            const std::lock_guard lock{mutex_};
            if (has_word(printed_, word))
                return;
            append(printed_, {" ", word});
        }
        log(LogLevel::warn, {"launch ", launch.number, " of ", message});
    }

private:
    std::mutex mutex_;
    std::vector<std::string> names_;
    std::vector<std::size_t> launches_;
    std::string printed_; ///< A word for each finding.
};

/// Reports the findings of one launch. It does not keep the context alive.
struct FindingReporter {
    std::shared_ptr<CheckWarnings> warnings{}; ///< Null if a finding is an error.
    CheckWarnings::Launch launch{};

    void operator()(cl_int code, cl_uint argument, std::string_view message) const {
        if (!warnings)
            fail(code, {message});
        warnings->print_once(launch, argument, code, message);
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
