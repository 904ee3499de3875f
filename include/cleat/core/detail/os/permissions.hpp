/// \file
/// Files that belong to one user, which the standard library cannot express. On Windows a file has its folder's rights.
#pragma once

#include <cleat/core/detail/os/paths.hpp>

#include <cstdio>

#ifdef _WIN32
#include <process.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

#ifdef _WIN32

inline int process_id() { return ::_getpid(); }
inline bool only_mine(const std::filesystem::path&) { return true; }
inline void make_private_folder(const std::filesystem::path& path) { ::_wmkdir(path.c_str()); }
inline std::FILE* open_file(const std::filesystem::path& path) { return ::_wfopen(path.c_str(), L"rb"); }
inline std::FILE* create_file(const std::filesystem::path& path, bool) { return ::_wfopen(path.c_str(), L"wb"); }

#else

inline int process_id() { return ::getpid(); }

/// Whether this user owns the file, and no one else may write it.
inline bool only_mine(const std::filesystem::path& path) {
    struct stat facts {};
    return ::lstat(path.c_str(), &facts) == 0 && facts.st_uid == ::geteuid() &&
           (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

inline void make_private_folder(const std::filesystem::path& path) { ::mkdir(path.c_str(), 0700); }

inline std::FILE* open_file(const std::filesystem::path& path) { return std::fopen(path.c_str(), "rb"); }

/// Null, with `errno` set, if it exists or cannot be made.
inline std::FILE* create_file(const std::filesystem::path& path, bool is_private) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
    return file < 0 ? nullptr : ::fdopen(file, "wb");
}

#endif

} // namespace cleat::inline CLEAT_ABI::detail
