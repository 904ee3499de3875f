/// \file
/// Logs the verdicts of a survey, and explains why it found no suitable device.
#pragma once

#include <cleat/core/detail/os/environment.hpp>
#include <cleat/select/detail/survey.hpp>

namespace cleat::inline CLEAT_ABI::detail {

inline std::string_view device_override() { return trim(environment("CLEAT_DEVICE")); }

CLEAT_SETUP inline std::string label(const Candidate& candidate) {
    return text({"device ", candidate.index, ", ", candidate.facts.title(), " [", candidate.facts.platform, "]"});
}

CLEAT_SETUP inline std::string no_driver_advice() {
    const std::string reason = api::unavailable();
    return text({"no OpenCL device was found", reason.empty() ? "" : ": ", reason,
                 ". Install your GPU vendor's OpenCL driver, or PoCL to run on the CPU (on Debian and Ubuntu: "
                 "sudo apt install pocl-opencl-icd). If a driver is installed, check that the loader knows of it: "
                 "on Linux, through a file in /etc/OpenCL/vendors or OCL_ICD_VENDORS"});
}

[[noreturn]] CLEAT_COLD inline void fail_selection(const std::list<Candidate>& candidates, bool any_installed) {
    check_driver_usable(); // in the child of a fork, a driver may show no device
    if (candidates.empty())
        fail(CL_DEVICE_NOT_FOUND, {any_installed ? "no devices were given to choose from" : no_driver_advice()});
    std::string message = device_override().empty()
                              ? "no OpenCL device meets the requirements:"
                              : text({"no suitable OpenCL device matches CLEAT_DEVICE=", device_override(), ":"});
    for (const Candidate& candidate : candidates)
        append(message, {"\n  ", label(candidate), ": ", candidate.reason});
    fail(CL_DEVICE_NOT_FOUND, {message});
}

/// Whether a device whose speed is a guess might really be faster than the winner, given the error of such guesses.
CLEAT_SETUP inline bool might_beat(const Candidate& other, const Candidate& winner) {
    const double margin = other.flops.confidence == FlopsConfidence::medium ? 1.5 : 4;
    return other.rank > 1 && other.flops.guess && driver_kind(other.facts) < DriverKind::software &&
           other.score * margin > winner.score;
}

/// Returns advice for the user if `candidate` is the winner and that choice depends on a guess, and otherwise "".
CLEAT_SETUP inline std::string doubt_about(const Candidate& candidate, const std::list<Candidate>& all,
                                           const Requirements& need) {
    if (candidate.rank != 1 || need.score)
        return {};
    const Candidate* guessed = candidate.flops.guess ? &candidate : nullptr;
    for (const Candidate& other : all)
        if (!guessed && might_beat(other, candidate))
            guessed = &other;
    if (!guessed)
        return {};
    return text({"the choice of device ", candidate.index, " rests on a guess at the speed of ", label(*guessed),
                 " (confidence: ", to_string(guessed->flops.confidence),
                 "). To measure, run cleat-devices --measure or pass {.score = cleat::measured_fp32}. ",
                 "To override, set CLEAT_DEVICE to a device's number or a part of its name"});
}

CLEAT_SETUP inline std::list<Candidate> logged_survey(const std::vector<Device>& given, const std::vector<Device>& all,
                                                      const Requirements& need) {
    std::list<Candidate> candidates = survey(given, all, need, device_override());
    for (Candidate& candidate : candidates) {
        candidate.accepted = candidate.rank != 0;
        candidate.doubt = doubt_about(candidate, candidates, need);
        if (!candidate.accepted)
            log(LogLevel::info, {label(candidate), " is rejected: ", candidate.reason});
        else
            log(LogLevel::info, {label(candidate), " has rank ", candidate.rank, ": ", candidate.flops.basis});
        if (!candidate.doubt.empty())
            log(LogLevel::info, {candidate.doubt});
    }
    return candidates;
}

CLEAT_SETUP inline std::size_t count_ranked(const std::list<Candidate>& candidates) {
    std::size_t count = 0;
    for (const Candidate& candidate : candidates)
        count += candidate.rank != 0 ? 1 : 0;
    return count;
}

} // namespace cleat::inline CLEAT_ABI::detail
