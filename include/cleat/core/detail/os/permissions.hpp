/// \file
/// Files that are private to one user, which the standard library cannot express. On Windows a file inherits the
/// permissions of its folder.
#pragma once

#include <cleat/core/detail/os/paths.hpp>

#include <cerrno>
#include <cstdio>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <share.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

#ifdef _WIN32

inline int process_id() { return ::_getpid(); }
inline bool is_private_to_user(const std::filesystem::path&) { return true; }
inline void make_private_folder(const std::filesystem::path& path) { static_cast<void>(::_wmkdir(path.c_str())); }

/// Opens a file and lets other processes use it meanwhile, which `_wfopen_s` would forbid.
inline std::FILE* open_shared(const std::filesystem::path& path, int flags, const char* mode) {
    int file = -1;
    errno = ::_wsopen_s(&file, path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _SH_DENYNO, _S_IREAD | _S_IWRITE);
    return file < 0 ? nullptr : ::_fdopen(file, mode);
}

inline std::FILE* open_file(const std::filesystem::path& path) { return open_shared(path, _O_RDONLY, "rb"); }

inline std::FILE* overwrite_file(const std::filesystem::path& path) {
    return open_shared(path, _O_WRONLY | _O_CREAT | _O_TRUNC, "wb");
}

inline std::FILE* create_file(const std::filesystem::path& path, bool) {
    return open_shared(path, _O_WRONLY | _O_CREAT | _O_EXCL, "wb");
}

#else

inline int process_id() { return ::getpid(); }

/// Whether this user owns the file, and no one else may write it.
inline bool is_private_to_user(const struct stat& facts) {
    return facts.st_uid == ::geteuid() && (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

inline bool is_private_to_user(const std::filesystem::path& path) {
    struct stat facts {};
    return ::lstat(path.c_str(), &facts) == 0 && is_private_to_user(facts);
}

inline void make_private_folder(const std::filesystem::path& path) { ::mkdir(path.c_str(), 0700); }

inline std::FILE* open_file(const std::filesystem::path& path) { return std::fopen(path.c_str(), "rb"); }

inline std::FILE* overwrite_file(const std::filesystem::path& path) { return std::fopen(path.c_str(), "wb"); }

/// Creates a file for writing. Returns null and sets `errno` if the file exists or cannot be created.
inline std::FILE* create_file(const std::filesystem::path& path, bool is_private) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
    return file < 0 ? nullptr : ::fdopen(file, "wb");
}

#endif

} // namespace cleat::inline CLEAT_ABI::detail
