/// \file
/// The few file operations that sources and the cache need.
///
/// POSIX is used where it exists: the cache needs owners and modes, and `<filesystem>` is slow to compile.
#pragma once

#include <cleat/core/detail/fail.hpp>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstring>

#ifdef _WIN32
#include <chrono>
#include <filesystem>
#include <process.h>
#else
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace cleat::inline CLEAT_ABI {

namespace detail {

struct FileFacts {
    bool regular = false;
    bool own = false; ///< A regular file, no link, of this user, that no one else may write.
    std::uint64_t size = 0;
    std::int64_t modified = 0; ///< Nanoseconds, comparable between files.
};

/// Closes a file or folder at the end of a scope.
template <class T>
struct Closing {
    T* const open;
    int (*const close)(T*);
    ~Closing() {
        if (open)
            close(open);
    }
};

#ifdef _WIN32

inline constexpr std::string_view path_separators = "/\\";

inline std::filesystem::path native_path(const std::string& path) { return std::u8string{path.begin(), path.end()}; }

inline std::string utf8_name(const std::filesystem::path& path) {
    const auto name = path.generic_u8string();
    return {name.begin(), name.end()};
}

inline FileFacts file_facts(const std::string& path) {
    std::error_code error;
    const std::filesystem::directory_entry entry{native_path(path), error};
    if (!entry.is_regular_file(error))
        return {};
    static const auto origin = std::filesystem::file_time_type::clock::now(); // the clock's own is out of range
    const auto time = entry.last_write_time(error) - origin;
    return {true, !entry.is_symlink(error), entry.file_size(error),
            std::chrono::duration_cast<std::chrono::nanoseconds>(time).count()};
}

inline std::string real_path(const std::string& path) {
    std::error_code error;
    const auto real = std::filesystem::canonical(native_path(path), error);
    return error ? path : utf8_name(real);
}

inline std::vector<std::string> list_folder(const std::string& path) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator at{native_path(path), error}; at != end(at); at.increment(error))
        names.push_back(utf8_name(at->path().filename()));
    return names;
}

inline void make_private_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directory(native_path(path), error);
}

inline void touch_file(const std::string& path) {
    std::error_code error;
    std::filesystem::last_write_time(native_path(path), std::filesystem::file_time_type::clock::now(), error);
}

inline bool rename_file(const std::string& from, const std::string& to) {
    std::error_code error;
    std::filesystem::rename(native_path(from), native_path(to), error);
    errno = error.default_error_condition().value();
    return !error;
}

inline void remove_file(const std::string& path) { ::_wremove(native_path(path).c_str()); }
inline std::FILE* open_file(const std::string& path) { return ::_wfopen(native_path(path).c_str(), L"rb"); }
inline std::FILE* create_file(const std::string& path, bool) { return ::_wfopen(native_path(path).c_str(), L"wb"); }
inline int process_id() { return ::_getpid(); }

#else

inline constexpr std::string_view path_separators = "/";

CLEAT_SETUP inline FileFacts file_facts(const std::string& path) {
    struct stat facts {};
    if (::lstat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode))
        return {};
#ifdef __APPLE__
    const timespec time = facts.st_mtimespec;
#else
    const timespec time = facts.st_mtim;
#endif
    return {true, facts.st_uid == ::geteuid() && (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0,
            static_cast<std::uint64_t>(facts.st_size), time.tv_sec * std::int64_t{1'000'000'000} + time.tv_nsec};
}

/// The absolute name with links resolved, or `path` where there is no such file.
CLEAT_SETUP inline std::string real_path(const std::string& path) {
    char real[PATH_MAX];
    return ::realpath(path.c_str(), real) ? real : path.c_str();
}

CLEAT_SETUP inline std::vector<std::string> list_folder(const std::string& path) {
    std::vector<std::string> names;
    if (const Closing<DIR> folder{::opendir(path.c_str()), ::closedir}; folder.open)
        while (const dirent* entry = ::readdir(folder.open))
            names.push_back(entry->d_name);
    return names;
}

inline void make_private_folder(const std::string& path) { ::mkdir(path.c_str(), 0700); }
inline void touch_file(const std::string& path) { ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }
inline bool rename_file(const std::string& from, const std::string& to) { return !::rename(from.c_str(), to.c_str()); }
inline void remove_file(const std::string& path) { ::unlink(path.c_str()); }
inline std::FILE* open_file(const std::string& path) { return std::fopen(path.c_str(), "rb"); }
inline int process_id() { return ::getpid(); }

inline std::FILE* create_file(const std::string& path, bool is_private) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, is_private ? 0600 : 0666);
    return file < 0 ? nullptr : ::fdopen(file, "wb");
}

#endif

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

[[noreturn]] CLEAT_COLD inline void fail_file(const char* action, const std::string& path, int error) {
    fail(CL_INVALID_VALUE, {"cannot ", action, " \"", path, "\": ", std::strerror(error)});
}

/// Throws for a file that cannot be read, or has more than `limit` bytes.
CLEAT_SETUP inline std::string read_file(const std::string& path, std::size_t limit) {
    const Closing<std::FILE> file{open_file(path), std::fclose};
    std::string bytes;
    char block[8192];
    while (file.open && bytes.size() <= limit && !std::feof(file.open) && !std::ferror(file.open))
        bytes.append(block, std::fread(block, 1, sizeof block, file.open));
    if (!file.open || std::ferror(file.open))
        fail_file("read", path, errno);
    if (bytes.size() > limit)
        fail(CL_INVALID_VALUE, {"the file \"", path, "\" is larger than the limit of ", limit >> 20, " MiB"});
    return bytes;
}

/// Writes beside the file and renames, so that readers see the old bytes or the new ones. Throws on failure.
CLEAT_SETUP inline void replace_file(const std::string& path, std::string_view bytes, bool is_private) {
    static std::atomic<unsigned> count{0};
    std::string partial;
    std::FILE* file = nullptr;
    do { // a killed process, or one in another container, may have had this process's id
        partial = text({path, ".", process_id(), "-", count++, ".tmp"});
        file = create_file(partial, is_private);
    } while (!file && errno == EEXIST);
    if (!file)
        fail_file("write", path, errno);
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) != 0 || !written || !rename_file(partial, path)) {
        const int error = errno;
        remove_file(partial);
        fail_file("write", path, error);
    }
}

} // namespace detail
} // namespace cleat::inline CLEAT_ABI
