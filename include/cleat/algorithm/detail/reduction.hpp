/// \file
/// One reduction, with its types erased.
#pragma once

#include <cleat/algorithm/operation_for.hpp>

#include <optional>

namespace cleat::inline CLEAT_ABI::detail {

struct Reduction {
    const char* name;
    Operand x;
    std::optional<Operand> y;
    std::optional<SnippetView> function;
    AnyOperation operation;
    const void* initial; ///< A value of the result's type. If it is null, the input must not be empty.

    [[nodiscard]] Event run(AnyQueue on, const Result& out) const;

    template <class T, QueueOrAsync On>
    [[nodiscard]] auto value(const On& on) const {
        return value_of<T, On>([&](const Result& out) { return run(on, out); });
    }

    template <QueueOrAsync On, class Out>
    [[nodiscard]] auto into(const On& on, const Out& out) const {
        return result_of<On>(run(on, operand("the output", out)));
    }
};

constexpr bool is_wider(const ElementType& a, const ElementType& b) {
    return a.is_real() != b.is_real() ? a.is_real() : a.size > b.size || (b.is_bool && !a.is_bool);
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/reduction.ipp>
#endif
