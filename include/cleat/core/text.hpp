/// \file
/// Joins text and numbers into messages, whatever the locale.
#pragma once

#include <cleat/core/config.hpp>

#include <charconv>
#include <concepts>
#include <cstdlib>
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

    CLEAT_COLD void append_to(std::string& out) const {
        char digits[32];
        char* const last = digits + sizeof digits;
        switch (kind_) {
        case Kind::text: out += text_; break;
        case Kind::integer: out.append(digits, std::to_chars(digits, last, static_cast<long long>(bits_)).ptr); break;
        case Kind::natural: out.append(digits, std::to_chars(digits, last, bits_).ptr); break;
        case Kind::real: out.append(digits, std::to_chars(digits, last, real_).ptr); break;
        }
    }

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

CLEAT_COLD inline void append(std::string& out, Pieces pieces) {
    for (const Piece& piece : pieces)
        piece.append_to(out);
}

CLEAT_COLD inline std::string text(Pieces pieces) {
    std::string out;
    append(out, pieces);
    return out;
}

/// Drops the blanks and NULs that drivers leave around their strings.
constexpr std::string_view trim(std::string_view value) {
    constexpr std::string_view padding{" \t\r\n\0", 5};
    const std::size_t first = value.find_first_not_of(padding);
    return first == value.npos ? std::string_view{} : value.substr(first, value.find_last_not_of(padding) - first + 1);
}

/// The non-empty, trimmed parts of a list.
CLEAT_COLD inline std::vector<std::string> split(std::string_view list, char separator) {
    std::vector<std::string> parts;
    while (!list.empty()) {
        const std::size_t end = list.find(separator);
        if (const std::string_view part = trim(list.substr(0, end)); !part.empty())
            parts.push_back(std::string{part});
        list.remove_prefix(end == list.npos ? list.size() : end + 1);
    }
    return parts;
}

CLEAT_COLD inline std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts)
        append(out, {&part == parts.data() ? "" : separator, part});
    return out;
}

/// Whether a list of blank-separated words holds the whole word.
constexpr bool has_word(std::string_view list, std::string_view word) {
    for (std::size_t at = list.find(word); !word.empty() && at != list.npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return true;
    }
    return false;
}

/// Lowers ASCII letters only, so the locale cannot change the result.
CLEAT_COLD inline std::string lower_case(std::string_view value) {
    std::string out{value};
    for (char& letter : out)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return out;
}

/// An environment variable's value; empty when it is not set.
inline std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace cleat::inline CLEAT_ABI::detail
