/// \file
/// Writes C++ values as exact OpenCL C literals, whatever the locale.
#pragma once

#include <cleat/core/detail/text.hpp>
#include <cleat/program/literal.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns a string literal. It uses only the escapes that `#line` and `#error` accept too.
std::string string_literal(std::string_view value);

/// Returns an integer literal with no cast, so that `#if` can read it. `char` and `short` have no literals, and become
/// `int`.
std::string integer_literal(Scalar scalar, std::int64_t value);

/// Returns a hexadecimal floating-point literal, which no compiler can round differently.
std::string real_literal(Scalar scalar, double value);

template <LiteralValue T>
std::string literal(const T& value) {
    constexpr TypeInfo type = type_of<T>;
    if constexpr (type.lanes > 1) {
        std::string out = text({"((", type_name(type), ")("});
        for (std::size_t lane = 0; lane < type.lanes; ++lane) {
            if constexpr (type.khronos)
                append(out, {lane == 0 ? "" : ", ", detail::literal(value.s[lane])});
            else
                append(out, {lane == 0 ? "" : ", ", detail::literal(value[lane])});
        }
        return out + "))";
    } else if constexpr (is_floating(type.scalar)) {
        return real_literal(type.scalar, static_cast<double>(value));
    } else if constexpr (type.scalar == Scalar::i8) { // the host's char may be unsigned
        return integer_literal(type.scalar, static_cast<std::int8_t>(value));
    } else {
        return integer_literal(type.scalar, static_cast<std::int64_t>(value));
    }
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/literal_text.ipp>
#endif
