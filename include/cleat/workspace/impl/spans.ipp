#pragma once

#include <cleat/workspace/detail/spans.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void add_span(Spans& spans, Span added) {
    if (added.size() == 0)
        return;
    const auto first =
        std::partition_point(spans.begin(), spans.end(), [&](Span one) { return one.end < added.begin; });
    auto last = first;
    for (; last != spans.end() && last->begin <= added.end; ++last)
        added = {(std::min)(added.begin, last->begin), (std::max)(added.end, last->end)};
    spans.insert(spans.erase(first, last), added);
}

CLEAT_INLINE Spans gaps_in(Span whole, const Spans& spans) {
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
