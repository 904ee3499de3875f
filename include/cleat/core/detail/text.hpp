/// \file
/// Joins text and numbers into messages, whatever the locale.
#pragma once

#include <cleat/core/config.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

/// One part of a message. It does not own its text, and formats nothing until it is appended.
class Piece {
public:
    Piece(std::string_view text) noexcept : text_{text} {}
    Piece(const char* text) noexcept : text_{text} {}
    Piece(const std::string& text) noexcept : text_{text} {}
    Piece(double value) noexcept : kind_{Kind::real}, real_{value} {}
    template <std::integral T>
    Piece(T value) noexcept
        : kind_{std::is_signed_v<T> ? Kind::integer : Kind::natural}, bits_{static_cast<unsigned long long>(+value)} {}

    void append_to(std::string& out) const;

private:
    enum class Kind : unsigned char { text, integer, natural, real };
    Kind kind_ = Kind::text;
    union {
        std::string_view text_;
        unsigned long long bits_;
        double real_;
    };
};

using Pieces = std::initializer_list<Piece>;

void append(std::string& out, Pieces pieces);
std::string text(Pieces pieces);

/// Formats `value` in lower-case hexadecimal, with leading zeros up to `digits` digits.
std::string hex(unsigned long long value, int digits = 1);

/// Drops the blanks and NULs that drivers leave around their strings.
constexpr std::string_view trim(std::string_view value) {
    constexpr std::string_view padding{" \t\r\n\0", 5};
    const std::size_t first = value.find_first_not_of(padding);
    return first == value.npos ? std::string_view{} : value.substr(first, value.find_last_not_of(padding) - first + 1);
}

/// Splits a list at `separator`, and returns the trimmed parts that are not empty.
std::vector<std::string> split(std::string_view list, char separator);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Whether a list of blank-separated words holds the whole word.
CLEAT_SETUP constexpr bool has_word(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word); !word.empty() && at != list.npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return true;
    }
    return false;
}

/// Converts only ASCII letters to lower case, so that the locale cannot change the result.
std::string lower_case(std::string_view value);

/// Returns the 64-bit FNV-1a hash, which is the same in every process and release.
constexpr std::uint64_t checksum(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hash;
}

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/core/impl/text.ipp>
#endif
