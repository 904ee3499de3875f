/// \file
/// The name of a file or folder.
#pragma once

#include <cleat/core/config.hpp>

#include <concepts>
#include <string>
#include <string_view>

namespace cleat::inline CLEAT_ABI {

/// A file's or folder's name: UTF-8 text, or a `std::filesystem::path`.
class Path {
    using Utf8 = decltype(u8' '); // `char` where char8_t is turned off

public:
    /// Makes a path from UTF-8 text.
    template <std::convertible_to<std::string_view> Text>
    Path(const Text& path) : text_{std::string_view{path}} {}

    /// Makes a path from `u8` text, which is UTF-8 whatever the compiler's options.
    template <std::convertible_to<std::basic_string_view<Utf8>> Text>
    requires(!std::convertible_to<Text, std::string_view>) Path(const Text& path) {
        assign(std::basic_string_view<Utf8>{path});
    }

    /// Makes a path from a `std::filesystem::path`.
    template <class Native>
    requires requires(const Native& path) { path.generic_u8string(); }
    Path(const Native& path) {
        if constexpr (requires { requires Native::preferred_separator == '\\'; }) {
            assign(path.u8string()); // MinGW's generic form turns \\server into /server
            for (char& letter : text_)
                letter = letter == '\\' ? '/' : letter;
        } else {
            assign(path.generic_u8string());
        }
    }

    /// Returns the name, in UTF-8.
    [[nodiscard]] const std::string& string() const noexcept { return text_; }

private:
    void assign(const auto& utf8) { text_.assign(reinterpret_cast<const char*>(utf8.data()), utf8.size()); }

    std::string text_;
};

} // namespace cleat::inline CLEAT_ABI
