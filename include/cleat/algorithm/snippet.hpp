/// \file
/// OpenCL C for an algorithm, with the values that it sees.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/program/source.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// A name, and the value or the range that it stands for.
struct Binding {
    std::string name{};
    Operand range{};     ///< For a value, it has only the `element`.
    std::string value{}; ///< Its bytes.
    bool writes = false;
};

struct Include {
    Source source;
    std::uint64_t checksum; ///< Of its whole text.
};

struct SnippetText {
    std::string code{};
    std::vector<Include> includes{};
};

class SnippetView;

} // namespace detail

/// A piece of OpenCL C, with values, ranges and sources that it may use. It goes wherever an algorithm takes text.
///
/// It never changes: `with`, `writing` and `include` return a new one.
class Snippet {
public:
    /// From an expression, or a function body in braces. For `for_each`, from statements.
    explicit Snippet(std::string_view code);

    /// Lets it see a value, in place of any earlier one of that name. Another value of the same type builds nothing.
    /// `with<float>("dt", 0.01)` converts as a kernel's argument does.
    template <class T = void, AlgorithmElement U = T>
    requires(std::is_void_v<T> || AlgorithmElement<T>) [[nodiscard]] Snippet
        with(std::string_view name, const U& value) const {
        using Seen = std::conditional_t<std::is_void_v<T>, U, T>;
        const Seen seen = detail::converted<Seen>(value, "give a snippet this value", false);
        return bind(name, {.element = detail::element_of<Seen>}, &seen, false);
    }

    /// Lets it read a range, through a pointer to its first element. The snippet keeps the range alive.
    template <AlgorithmRange R>
    [[nodiscard]] Snippet with(std::string_view name, const R& range) const {
        return bind(name, detail::operand("", range), nullptr, false);
    }

    /// Lets it read and write a range. Only `for_each` takes such a snippet.
    template <AlgorithmRange R>
    [[nodiscard]] Snippet writing(std::string_view name, const R& range) const {
        return bind(name, detail::operand("", range), nullptr, true);
    }

    /// Lets it use the functions, types and macros of a source. Throws for an `#include` there that is sure to fail.
    [[nodiscard]] Snippet include(const Source& source) const;

private:
    friend detail::SnippetView;

    Snippet() = default;
    [[nodiscard]] const std::shared_ptr<const detail::SnippetText>& text() const;
    [[nodiscard]] Snippet bind(std::string_view name, detail::Operand range, const void* value, bool writes) const;

    std::shared_ptr<const detail::SnippetText> text_;
    std::vector<detail::Binding> bindings_;
};

/// A parameter that takes text or a `Snippet`, and owns neither.
class detail::SnippetView {
public:
    template <std::convertible_to<std::string_view> Text>
    constexpr SnippetView(const Text& given) : code(given) {}
    constexpr SnippetView(const char* data, std::size_t size) : code{data, size} {}
    SnippetView(const Snippet& given) : code{given.text()->code}, snippet_{&given} {}

    [[nodiscard]] std::span<const Binding> bindings() const {
        return snippet_ ? std::span{snippet_->bindings_} : std::span<const Binding>{};
    }
    [[nodiscard]] std::span<const Include> includes() const {
        return snippet_ ? std::span{snippet_->text_->includes} : std::span<const Include>{};
    }

    std::string_view code;

private:
    const Snippet* snippet_ = nullptr;
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/snippet.ipp>
#endif
