/// \file
/// Throws the findings of a checked launch, or prints them under `CLEAT_CHECK=warn`.
#pragma once

#include <cleat/core/log.hpp>
#include <cleat/runtime/context.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// What has been printed about the kernels of one name.
struct KernelWarnings {
    std::string name;
    std::mutex mutex;
    std::string printed; ///< A word for each finding, which names its argument and its code.
};

/// Reports the findings of one launch. It does not keep the context alive.
struct FindingReporter {
    std::shared_ptr<KernelWarnings> warnings{}; ///< Null if a finding is an error.
    std::size_t launch = 0;

    CLEAT_SETUP void operator()(cl_int code, cl_uint argument, Pieces message) const {
        if (!warnings)
            fail(code, message);
        const std::string word = text({argument, ":", code});
        {
            const std::lock_guard lock{warnings->mutex};
            if (has_word(warnings->printed, word))
                return;
            append(warnings->printed, {" ", word});
        }
        log(LogLevel::warn, {"launch ", launch, " of ", text(message)});
    }
};

/// A context's slot, which numbers the launches of each kernel.
class CheckWarnings {
public:
    static constexpr std::string_view cleat_slot_name = "check warnings";

    explicit CheckWarnings(const Context&) {}

    /// Counts a launch, and returns its reporter. Needs the lock of the `LaunchOrder`.
    [[nodiscard]] CLEAT_SETUP FindingReporter count_launch(std::string_view kernel) {
        auto found = kernels_.begin();
        while (found != kernels_.end() && found->warnings->name != kernel)
            ++found;
        if (found == kernels_.end()) {
            FindingReporter first{share<KernelWarnings>()};
            first.warnings->name = kernel;
            found = kernels_.insert(found, std::move(first));
        }
        ++found->launch;
        return *found;
    }

private:
    std::list<FindingReporter> kernels_; ///< The reporter of each kernel's latest launch.
};

} // namespace cleat::inline CLEAT_ABI::detail
