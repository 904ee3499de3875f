/// \file
/// One reduction, with its types erased.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>
#include <cleat/algorithm/operation.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct Reduction {
    const char* name;
    Operand x;
    std::optional<Operand> y;
    std::optional<std::string_view> function;
    Operation operation;
    ElementBits initial;

    [[nodiscard]] Event to_host(Form on, const HostResult& out) const;
    [[nodiscard]] Event to_device(Form on, const Operand& out) const;

    template <class T, QueueOrAsync On>
    [[nodiscard]] auto value(const On& on) const {
        return value_of<T, On>([&](const HostResult& out) { return to_host(on, out); });
    }

    template <QueueOrAsync On>
    [[nodiscard]] auto into(const On& on, const Operand& out) const {
        return result_of<On>(to_device(on, out));
    }
};

constexpr bool is_wider(const TypeInfo& a, const TypeInfo& b) {
    return is_real(a) != is_real(b) ? is_real(a) : a.size > b.size;
}

/// So that a plain 0 does not truncate a sum of floats, and a 64-bit one widens a sum of bytes.
template <class T, class Initial>
using Wider = std::conditional_t<is_wider(type_of<Initial>, type_of<T>), Initial, T>;

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/algorithm/impl/reduction.ipp>
#endif
