/// \file
/// Choosing a device. Nothing here creates a context or runs a kernel.
#pragma once

#include <cleat/select/survey.hpp>

namespace cleat::inline CLEAT_ABI {
namespace detail {

inline std::string_view device_override() { return trim(environment("CLEAT_DEVICE")); }

CLEAT_COLD inline std::string label(const Candidate& candidate) {
    return text({"device ", candidate.index, ", ", candidate.facts.title(), " [", candidate.facts.platform, "]"});
}

CLEAT_COLD inline std::string no_driver_advice() {
    const std::string reason = api::unavailable();
    return text({"no OpenCL device was found", reason.empty() ? "" : ": ", reason,
                 ". Install your GPU vendor's OpenCL driver, or PoCL to run on the CPU (on Debian and Ubuntu: "
                 "sudo apt install pocl-opencl-icd). If a driver is installed, check that the loader knows of it: "
                 "on Linux, through a file in /etc/OpenCL/vendors or OCL_ICD_VENDORS"});
}

[[noreturn]] CLEAT_COLD inline void fail_selection(const std::vector<Candidate>& candidates, bool any_installed) {
    if (candidates.empty())
        fail(CL_DEVICE_NOT_FOUND, {any_installed ? "no devices were given to choose from" : no_driver_advice()});
    std::string message = device_override().empty()
                              ? "no OpenCL device meets the requirements:"
                              : text({"no suitable OpenCL device matches CLEAT_DEVICE=", device_override(), ":"});
    for (const Candidate& candidate : candidates)
        append(message, {"\n  ", label(candidate), ": ", candidate.rejection});
    fail(CL_DEVICE_NOT_FOUND, {message});
}

/// Surveys and logs. Throws where nothing suits and either `must_find` is set or `CLEAT_DEVICE` is the cause.
CLEAT_COLD inline std::vector<Candidate> verdicts(const std::vector<Device>& given, const std::vector<Device>& all,
                                                  const Requirements& need, bool must_find) {
    std::vector<Candidate> candidates = survey(given, all, need, device_override());
    bool found = false;
    for (const Candidate& candidate : candidates) {
        if (candidate.rank == 0) {
            log(LogLevel::info, {label(candidate), " is rejected: ", candidate.rejection});
            must_find = must_find || (!device_override().empty() && unmet(candidate.facts, need).empty());
        } else {
            log(LogLevel::info, {label(candidate), " has rank ", candidate.rank, ": ", candidate.flops.basis});
            found = true;
        }
    }
    if (!found && must_find)
        fail_selection(candidates, !all.empty());
    return candidates;
}

CLEAT_COLD inline std::vector<RankedDevice> ranking_of(const std::vector<Candidate>& candidates) {
    std::vector<RankedDevice> ranking;
    for (std::size_t rank = 1; rank <= candidates.size(); ++rank)
        for (const Candidate& candidate : candidates)
            if (candidate.rank == rank)
                ranking.push_back(candidate);
    return ranking;
}

CLEAT_COLD inline Device winner_of(const std::vector<Candidate>& candidates) {
    for (const Candidate& candidate : candidates)
        if (candidate.rank == 1)
            return candidate.device;
    return {};
}

inline std::vector<RankedDevice> rank_among(const std::vector<Device>& given, const Requirements& need) {
    return ranking_of(verdicts(given, devices(), need, false));
}

inline Device best_among(const std::vector<Device>& given, const Requirements& need) {
    return winner_of(verdicts(given, devices(), need, true));
}

} // namespace detail

/// The peak rate of a device, from its architecture. A failing query makes it a guess, not an error.
[[nodiscard]] inline FlopsEstimate estimate_flops(const Device& device) { return estimate_flops(device_facts(device)); }

/// The devices that meet `need`, best first, each physical device once; empty where none does. Logs each verdict.
/// `CLEAT_DEVICE` narrows the list, and throws an `Error` if it rules out every device that suits.
[[nodiscard]] CLEAT_COLD inline std::vector<RankedDevice> rank_devices(const Requirements& need = {}) {
    const std::vector<Device> all = devices();
    return detail::ranking_of(detail::verdicts(all, all, need, false));
}

// These overloads are templates so that a braced list that could be either argument means `Requirements`.

/// The same among given devices, such as a context's or a platform's.
template <class = void>
[[nodiscard]] std::vector<RankedDevice> rank_devices(const std::vector<Device>& given, const Requirements& need = {}) {
    return detail::rank_among(given, need);
}

/// The first of `rank_devices(need)`. Throws an `Error` that lists each device and why it fails, or that says how to
/// get a driver.
[[nodiscard]] CLEAT_COLD inline Device best_device(const Requirements& need = {}) {
    const std::vector<Device> all = devices();
    return detail::winner_of(detail::verdicts(all, all, need, true));
}

/// The same among given devices.
template <class = void>
[[nodiscard]] Device best_device(const std::vector<Device>& given, const Requirements& need = {}) {
    return detail::best_among(given, need);
}

} // namespace cleat::inline CLEAT_ABI
