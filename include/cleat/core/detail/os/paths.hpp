/// \file
/// The names of files and folders, as UTF-8 text.
#pragma once

#include <cleat/core/detail/text.hpp>

#include <filesystem>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view path_separators = std::filesystem::path::preferred_separator == '/' ? "/" : "/\\";

/// Paths take `char` text as it is where that is their own type, and elsewhere as a code page.
inline constexpr bool paths_are_bytes = std::is_same_v<std::filesystem::path::value_type, char>;

CLEAT_SETUP inline std::filesystem::path native_path(std::string_view path) {
    using Letter = std::conditional_t<paths_are_bytes, char, char8_t>;
    return std::basic_string_view<Letter>{reinterpret_cast<const Letter*>(path.data()), path.size()};
}

CLEAT_SETUP inline std::string path_text(const std::filesystem::path& path) {
    if constexpr (paths_are_bytes) {
        return path.string();
    } else {
        const std::u8string name = path.generic_u8string();
        return {name.begin(), name.end()};
    }
}

constexpr bool is_absolute(std::string_view path) {
    const bool drive = path_separators.size() > 1 && path.size() > 1 && path[1] == ':';
    return drive || path.find_first_of(path_separators) == 0;
}

/// All up to the last separator and with it; empty for a bare name.
constexpr std::string_view folder_of(std::string_view path) {
    return path.substr(0, path.find_last_of(path_separators) + 1);
}

CLEAT_SETUP inline std::string path_in(std::string_view folder, std::string_view name) {
    return is_absolute(name) ? text({name}) : text({folder, folder_of(folder) == folder ? "" : "/", name});
}

/// The absolute name with links resolved, or `path` where there is no such file.
CLEAT_SETUP inline std::string real_path(const std::string& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(native_path(path), error);
    return error ? path : path_text(real);
}

} // namespace cleat::inline CLEAT_ABI::detail
