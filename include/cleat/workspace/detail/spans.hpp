/// \file
/// A set of byte offsets, stored as ranges.
#pragma once

#include <cleat/core/detail/sizes.hpp>

#include <algorithm>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// The spans are sorted. No span is empty, and no span touches another.
using Spans = std::vector<Span>;

CLEAT_SETUP inline void add_span(Spans& spans, Span added) {
    if (added.size() == 0)
        return;
    const auto first =
        std::partition_point(spans.begin(), spans.end(), [&](Span one) { return one.end < added.begin; });
    auto last = first;
    for (; last != spans.end() && last->begin <= added.end; ++last)
        added = {(std::min)(added.begin, last->begin), (std::max)(added.end, last->end)};
    spans.insert(spans.erase(first, last), added);
}

/// Whether `spans` holds all of `part`.
CLEAT_SETUP inline bool covers(const Spans& spans, Span part) {
    const auto last = std::partition_point(spans.begin(), spans.end(), [&](Span one) { return one.end < part.end; });
    return part.size() == 0 || (last != spans.end() && last->begin <= part.begin);
}

/// Returns the parts of `whole` that `spans` does not cover.
CLEAT_SETUP inline Spans gaps_in(Span whole, const Spans& spans) {
    Spans gaps;
    auto next = std::partition_point(spans.begin(), spans.end(), [&](Span one) { return one.end <= whole.begin; });
    for (; next != spans.end() && next->begin < whole.end; ++next) {
        if (whole.begin < next->begin)
            gaps.push_back({whole.begin, next->begin});
        whole.begin = next->end;
    }
    if (whole.begin < whole.end)
        gaps.push_back(whole);
    return gaps;
}

} // namespace cleat::inline CLEAT_ABI::detail
