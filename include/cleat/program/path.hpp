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
public:
    /// From text.
    template <std::convertible_to<std::string_view> Text>
    Path(const Text& path) : text_{std::string_view{path}} {}

    /// From a `std::filesystem::path`.
    template <class Native>
    requires requires(const Native& path) { path.generic_u8string(); }
    Path(const Native& path) {
        const auto utf8 = path.generic_u8string();
        text_.assign(utf8.begin(), utf8.end());
    }

    /// The name, in UTF-8.
    [[nodiscard]] const std::string& string() const noexcept { return text_; }

private:
    std::string text_;
};

} // namespace cleat::inline CLEAT_ABI
