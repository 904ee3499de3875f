#pragma once

#include <cleat/algorithm/snippet.hpp>

namespace cleat::inline CLEAT_ABI {

CLEAT_INLINE Snippet::Snippet(std::string_view code)
    : text_{detail::share<detail::SnippetText>(detail::SnippetText{std::string{code}})} {}

CLEAT_INLINE Snippet Snippet::include(const Source& source) const {
    detail::SnippetText longer = *text();
    const detail::Expanded expanded = detail::SourceAccess::data(source).expanded({});
    longer.includes.push_back({source, detail::checksum(expanded.text + expanded.whole)});
    Snippet result = *this;
    result.text_ = detail::share<detail::SnippetText>(std::move(longer));
    return result;
}

CLEAT_INLINE const std::shared_ptr<const detail::SnippetText>& Snippet::text() const {
    if (!text_)
        detail::fail(CL_INVALID_VALUE, {"this Snippet is empty: it was moved from"});
    return text_;
}

CLEAT_INLINE Snippet Snippet::bind(std::string_view name, detail::Operand range, const void* value, bool writes) const {
    Snippet result;
    result.text_ = text();
    result.bindings_.reserve(bindings_.size() + 1);
    result.bindings_.assign(bindings_.begin(), bindings_.end());
    const auto found = std::find_if(result.bindings_.begin(), result.bindings_.end(),
                                    [&](const detail::Binding& binding) { return binding.name == name; });
    detail::Binding& binding = found != result.bindings_.end() ? *found : result.bindings_.emplace_back();
    binding.name = name;
    binding.value = std::string_view{static_cast<const char*>(value), value ? range.element.size : 0};
    binding.range = std::move(range);
    binding.writes = writes;
    return result;
}

} // namespace cleat::inline CLEAT_ABI
