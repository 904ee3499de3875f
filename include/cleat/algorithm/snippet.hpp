/// \file
/// OpenCL C for an algorithm, together with the values that it uses.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/algorithm/scratch.hpp>
#include <cleat/program/source.hpp>

#include <span>

namespace cleat::inline CLEAT_ABI {
namespace detail {

/// A name in a snippet, and the value or the range that the name stands for.
struct Binding {
    std::string name{};
    Operand range{};     ///< For a value, only `range.element` is set.
    std::string value{}; ///< The bytes of a value.
    bool writes = false;
};

struct Include {
    Source source;
    std::uint64_t checksum; ///< The checksum of the source's expanded text.
};

struct SnippetText {
    std::string code{};
    std::vector<Include> includes{};
};

struct SnippetAccess;

} // namespace detail

/// A piece of OpenCL C, with the values, ranges and sources that it may use. An algorithm takes a `Snippet` wherever it
/// takes OpenCL C as text.
///
/// A snippet is immutable: `with`, `writing` and `include` each return a new snippet.
///
/// \snippet algorithm.cpp Snippet
class Snippet {
public:
    /// Makes a snippet from an expression or a function body in braces, or from statements for `for_each`.
    explicit Snippet(std::string_view code);

    /// Returns a snippet in which `name` stands for `value`, replacing any earlier meaning of that name. The value is
    /// passed as a kernel argument, so another value of the same type does not build a new program.
    /// `with<float>("dt", 0.01)` converts the value as a kernel argument is converted, and throws if it does not fit.
    template <class T = void, AlgorithmElement U = T>
    requires(std::is_void_v<T> || AlgorithmElement<T>) [[nodiscard]] Snippet
        with(std::string_view name, const U& value) const {
        using Seen = std::conditional_t<std::is_void_v<T>, U, T>;
        const Seen seen = detail::converted<Seen>(value, "give a snippet this value", false);
        return bind(name, {.element = detail::element_of<Seen>}, &seen, false);
    }

    /// Returns a snippet in which `name` is a read-only pointer to the first element of `range`. The snippet keeps the
    /// range alive.
    template <AlgorithmRange R>
    requires StoredRange<R>
    [[nodiscard]] Snippet with(std::string_view name, const R& range) const {
        return bind(name, detail::operand("", range), nullptr, false);
    }

    /// Returns a snippet in which `name` is a pointer for reading and writing `range`. Only `for_each` accepts such a
    /// snippet.
    template <AlgorithmRange R>
    requires StoredRange<R>
    [[nodiscard]] Snippet writing(std::string_view name, const R& range) const {
        return bind(name, detail::operand("", range), nullptr, true);
    }

    /// Returns a snippet that can also use the functions, types and macros of `source`.
    /// Throws if the source has an `#include` that is sure to fail.
    [[nodiscard]] Snippet include(const Source& source) const;

    /// \cond
    CLEAT_MISUSE_HINT("an Expression has no memory to point to: give it to cleat::apply, or assign it to a buffer",
                      class T)
    void with(std::string_view, const Expression<T>&) const = delete;
    /// \endcond

private:
    friend class SnippetView;
    friend detail::SnippetAccess;

    Snippet() = default;
    [[nodiscard]] const std::shared_ptr<const detail::SnippetText>& text() const;
    [[nodiscard]] Snippet bind(std::string_view name, detail::Operand range, const void* value, bool writes) const;

    std::shared_ptr<const detail::SnippetText> text_;
    std::vector<detail::Binding> bindings_;
};

/// A parameter that takes OpenCL C as text or as a `Snippet`. Like a `std::string_view`, it does not own its argument.
class SnippetView {
public:
    /// Refers to text in OpenCL C.
    template <std::convertible_to<std::string_view> Text>
    constexpr SnippetView(const Text& given) : code(given) {}
    /// Refers to the `size` characters that start at `data`.
    constexpr SnippetView(const char* data, std::size_t size) : code{data, size} {}
    /// Refers to a snippet, with its values, ranges and sources.
    SnippetView(const Snippet& given) : code{given.text()->code}, snippet_{&given} {}

    std::string_view code; ///< The OpenCL C.

private:
    friend detail::SnippetAccess;
    const Snippet* snippet_ = nullptr;
};

struct detail::SnippetAccess {
    static std::span<const Binding> bindings(SnippetView view) {
        return view.snippet_ ? std::span{view.snippet_->bindings_} : std::span<const Binding>{};
    }
    static std::span<const Include> includes(SnippetView view) {
        return view.snippet_ ? std::span{view.snippet_->text_->includes} : std::span<const Include>{};
    }
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/snippet.ipp>
#endif
