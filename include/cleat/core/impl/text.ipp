#pragma once

#include <cleat/core/detail/decimal.hpp>
#include <cleat/core/detail/text.hpp>

#include <cstdio>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE void Piece::append_to(std::string& out) const {
    switch (kind_) {
    case Kind::text: out.append(text_.data(), text_.size()); break;
    case Kind::integer: out += std::to_string(static_cast<long long>(bits_)); break;
    case Kind::natural: out += std::to_string(bits_); break;
    case Kind::real: append_decimal(out, real_); break;
    }
}

CLEAT_INLINE void append(std::string& out, Pieces pieces) {
    for (const Piece& piece : pieces)
        piece.append_to(out);
}

CLEAT_INLINE std::string text(Pieces pieces) {
    std::string out;
    append(out, pieces);
    return out;
}

CLEAT_INLINE std::vector<std::string> split(std::string_view list, char separator) {
    std::vector<std::string> parts;
    while (!list.empty()) {
        const std::size_t end = list.find(separator);
        if (const std::string_view part = trim(list.substr(0, end)); !part.empty())
            parts.push_back(std::string{part});
        list.remove_prefix(end == list.npos ? list.size() : end + 1);
    }
    return parts;
}

CLEAT_INLINE std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts)
        append(out, {&part == parts.data() ? "" : separator, part});
    return out;
}

CLEAT_INLINE std::string lower_case(std::string_view value) {
    std::string out{value};
    for (char& letter : out)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return out;
}

CLEAT_INLINE std::string hex(unsigned long long value, int digits) {
    char out[17];
    std::snprintf(out, sizeof out, "%0*llx", digits, value);
    return out;
}

} // namespace cleat::inline CLEAT_ABI::detail
