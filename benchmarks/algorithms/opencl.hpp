// The trials that run on OpenCL.
#pragma once

#include "cases.hpp"

#include <cleat/memory/buffer.hpp>

/// One library's buffers for a case.
struct OnDevice {
    OnDevice(const cleat::Queue& on, const Case& one, const Data& data);

    /// Makes a trial of commands, which may return a count or an index.
    [[nodiscard]] Trial trial(std::string library, const std::function<std::size_t()>& commands) const;

    cleat::Queue queue;
    cleat::Buffer<unsigned char> a, b, out, second_out;
    bool in_place;
};

Trial cleat_trial(const cleat::Queue& queue, const Case& one, const Data& data);
Trial boost_trial(const cleat::Queue& queue, const Case& one, const Data& data);

Trial composed_trial(const cleat::Queue& queue, const Case& one, const Data& data);
Trial expression_trial(const cleat::Queue& queue, const Case& one, const Data& data);
/// The hand-written kernel, the plain reduction or the copy that an expression is compared with.
Trial expression_baseline(const cleat::Queue& queue, const Case& one, const Data& data);

/// For the cases that compare cleat with itself: a kernel's launch, a sort of full keys, or the call that another
/// replaces.
Trial baseline_trial(const cleat::Queue& queue, const Case& one, const Data& data);
