/// \file
/// The names of files and folders, as UTF-8 text.
#pragma once

#include <cleat/core/detail/fail.hpp>
#include <cleat/core/detail/os/windows.hpp>

#include <algorithm>
#include <filesystem>
#include <memory>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::string_view path_separators = std::filesystem::path::preferred_separator == '/' ? "/" : "/\\";

/// Replaces each of the system's separators with `/`. `generic_string` would also merge the two separators that begin
/// the name of a network share.
CLEAT_SETUP inline std::string with_slashes(std::string path) {
    std::replace(path.data(), path.data() + path.size(), path_separators.back(), '/');
    return path;
}

// Each system defines these functions:
//   require_path(path)   throws for text that cannot name a file
//   parse_path(path)     converts text to a `path`, only for taking it apart or joining it
//   native_path(path)    converts text to a `path` for a file operation; empty if the text cannot name a file
//   path_text(native)    converts a `path` to text, with `/` as the separator
//   real_path(path)      returns the absolute name of a file with links resolved, or `path` if there is no such file

#ifdef _WIN32

/// The prefix of a path that may exceed 260 characters. Windows reads the rest of such a path literally, so it must
/// have no `/`, `.` or `..`.
inline constexpr std::string_view long_path_prefix = "//?/";

CLEAT_SETUP inline void require_path(std::string_view path) {
    if (const std::string valid = narrow(wide(path)); valid != path)
        fail(CL_INVALID_VALUE,
             {"the path \"", valid, "\" is not UTF-8: pass a name that is in a code page as a std::filesystem::path"});
}

CLEAT_SETUP inline std::filesystem::path parse_path(std::string_view path) { return wide(path); }

CLEAT_SETUP inline std::filesystem::path native_path(std::string_view path) {
    const std::wstring name = wide(path);
    if (narrow(name) != path)
        return {};
    if (!with_slashes(text({path})).starts_with(long_path_prefix))
        return name;
    return wide_result(
        [&](wchar_t* buffer, unsigned long size) { return GetFullPathNameW(name.c_str(), size, buffer, nullptr); });
}

CLEAT_SETUP inline std::string path_text(const std::filesystem::path& path) {
    return with_slashes(narrow(path.native()));
}

/// Asks Windows directly, because MinGW's `canonical` handles neither links, letter case nor network shares.
CLEAT_SETUP inline std::string real_path(const std::string& path) {
    constexpr unsigned long share_all = 7, open_existing = 3, folders_too = 0x02000000;
    void* const file =
        CreateFileW(native_path(path).c_str(), 0, share_all, nullptr, open_existing, folders_too, nullptr);
    if (file == invalid_handle())
        return path;
    const auto close = [](void* open) { CloseHandle(open); };
    const std::unique_ptr<void, decltype(close)> owner{file};
    const std::wstring name = wide_result(
        [&](wchar_t* buffer, unsigned long size) { return GetFinalPathNameByHandleW(file, buffer, size, 0); });
    std::string real = with_slashes(narrow(name));
    constexpr std::size_t longest_plain = 259;
    if (real.starts_with(long_path_prefix) && name.size() <= long_path_prefix.size() + longest_plain)
        real = real.starts_with("//?/UNC/") ? real.erase(2, 6) : real.substr(long_path_prefix.size());
    return real.empty() ? path : real;
}

#else

inline void require_path(std::string_view) {}

CLEAT_SETUP inline std::filesystem::path parse_path(std::string_view path) { return path; }

inline std::filesystem::path native_path(std::string_view path) { return parse_path(path); }

CLEAT_SETUP inline std::string path_text(const std::filesystem::path& path) { return path.native(); }

CLEAT_SETUP inline std::string real_path(const std::string& path) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(native_path(path), error);
    return error ? path : path_text(real);
}

#endif

/// Whether the path begins with a separator or a drive, and so cannot be appended to a folder.
CLEAT_SETUP inline bool is_absolute(std::string_view path) { return parse_path(path).has_root_path(); }

/// Returns the path without its file name: "a/" for "a/b", and "" for "b".
CLEAT_SETUP inline std::string folder_of(std::string_view path) {
    return path_text(parse_path(path).remove_filename());
}

/// Returns the path of `name` inside `folder`, or `name` itself if it is absolute. Both keep their spelling.
CLEAT_SETUP inline std::string path_in(std::string_view folder, std::string_view name) {
    if (is_absolute(name))
        return text({name});
    const bool is_drive = folder.ends_with(':') && !parse_path(folder).has_relative_path();
    const bool is_joined = folder.empty() || is_drive || path_separators.find(folder.back()) != folder.npos;
    return text({folder, is_joined ? "" : "/", name});
}

} // namespace cleat::inline CLEAT_ABI::detail
