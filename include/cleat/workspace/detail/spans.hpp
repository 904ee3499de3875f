/// \file
/// A set of bytes, as runs.
#pragma once

#include <cleat/memory/detail/span.hpp>

#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// In order. None is empty, and none touches another.
using Spans = std::vector<Span>;

void add_span(Spans& spans, Span added);

/// What the spans leave of `whole`.
Spans gaps_in(Span whole, const Spans& spans);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/workspace/impl/spans.ipp>
#endif
