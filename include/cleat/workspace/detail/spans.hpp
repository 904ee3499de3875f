/// \file
/// A set of byte offsets, stored as ranges.
#pragma once

#include <cleat/memory/detail/span.hpp>

#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// The spans are sorted. No span is empty, and no span touches another.
using Spans = std::vector<Span>;

void add_span(Spans& spans, Span added);

/// Returns the parts of `whole` that `spans` does not cover.
Spans gaps_in(Span whole, const Spans& spans);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/spans.ipp>
#endif
