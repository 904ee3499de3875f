/// \file
/// A set of bytes, as runs.
#pragma once

#include <cleat/core/config.hpp>

#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const noexcept { return end - begin; }
};

/// In order. None is empty, and none touches another.
using Spans = std::vector<Span>;

void add_span(Spans& spans, Span added);

/// What the spans leave of `whole`.
Spans gaps_in(Span whole, const Spans& spans);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/spans.ipp>
#endif
