/// \file
/// The file operations that sources, saved programs and the cache need.
#pragma once

#include <cleat/core/detail/os/environment.hpp>
#include <cleat/core/detail/os/permissions.hpp>

#include <atomic>
#include <cerrno>
#include <memory>

#ifdef _WIN32
#include <thread>
#endif

namespace cleat::inline CLEAT_ABI::detail {

struct FileFacts {
    bool regular = false;
    bool own = false; ///< Whether it is a regular file, not a link, that this user owns and no one else may write.
    std::uint64_t size = 0;
    std::filesystem::file_time_type::duration modified{}; ///< Since an epoch that depends on the system.
};

#ifdef _WIN32

CLEAT_SETUP inline FileFacts file_facts(std::string_view name) {
    const std::filesystem::path path = native_path(name);
    std::error_code error;
    if (!std::filesystem::is_regular_file(std::filesystem::symlink_status(path, error)))
        return {};
    const std::uint64_t size = std::filesystem::file_size(path, error);
    return error ? FileFacts{}
                 : FileFacts{true, is_private_to_user(path), size,
                             std::filesystem::last_write_time(path, error).time_since_epoch()};
}

#else

/// Makes one system call, because the cache asks about each of its files whenever it stores an entry.
CLEAT_SETUP inline FileFacts file_facts(std::string_view name) {
    struct stat facts {};
    if (::lstat(text({name}).c_str(), &facts) != 0 || !S_ISREG(facts.st_mode))
        return {};
#ifdef __APPLE__
    const timespec modified = facts.st_mtimespec;
#else
    const timespec modified = facts.st_mtim;
#endif
    return {true, is_private_to_user(facts), static_cast<std::uint64_t>(facts.st_size),
            std::chrono::nanoseconds{modified.tv_sec * 1'000'000'000LL + modified.tv_nsec}};
}

#endif

/// Returns the names of a folder's entries. An error ends the list early.
CLEAT_SETUP inline std::vector<std::string> list_folder(std::string_view path) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator at{native_path(path), error}; at != end(at); at.increment(error))
        names.push_back(path_text(at->path().filename()));
    return names;
}

CLEAT_SETUP inline void touch_file(std::string_view path) {
    std::error_code ignored;
    std::filesystem::last_write_time(native_path(path), std::filesystem::file_time_type::clock::now(), ignored);
}

CLEAT_SETUP inline void remove_file(std::string_view path) {
    std::error_code ignored;
    std::filesystem::remove(native_path(path), ignored);
}

/// Returns the folder for this user's cache called `name`, or "" if the environment names no such folder.
CLEAT_SETUP inline std::string user_cache_folder(std::string_view name) {
    const auto under = [](const char* variable, Pieces rest) {
        return is_absolute(environment(variable)) ? path_in(environment(variable), text(rest)) : std::string{};
    };
#if defined(_WIN32)
    return under("LOCALAPPDATA", {name, "/cache"});
#elif defined(__APPLE__)
    return under("HOME", {"Library/Caches/", name});
#else
    const std::string chosen = under("XDG_CACHE_HOME", {name});
    return chosen.empty() ? under("HOME", {".cache/", name}) : chosen;
#endif
}

/// Returns the message for an `errno` value.
CLEAT_SETUP inline std::string error_text(int error) { return std::generic_category().message(error); }

/// Calls `attempt`, which returns an `errno` value or 0, and returns its result. On Windows it retries for about a
/// second, because Windows refuses to open a file that is being replaced, or to replace a file that is open. A reader
/// or a virus scanner may have a file open for a moment.
template <class Attempt>
int retry_while_in_use(Attempt attempt) {
    int error = attempt();
#ifdef _WIN32
    for (int pause = 1; error == EACCES && pause <= 44; ++pause) {
        std::this_thread::sleep_for(std::chrono::milliseconds{pause});
        error = attempt();
    }
#endif
    return error;
}

[[noreturn]] CLEAT_COLD inline void fail_file(const char* action, const std::string& path, int error) {
    require_path(path);
    const bool is_relative = error == ENOENT && !is_absolute(path);
    fail(CL_INVALID_VALUE, {"cannot ", action, " \"", path, "\": ", error_text(error),
                            is_relative ? "; a relative path starts from the working folder, which is " : "",
                            is_relative ? real_path(".") : ""});
}

/// Returns a file's bytes. Throws if the file cannot be read, or has more than `limit` bytes.
CLEAT_SETUP inline std::string read_file(const std::string& path, std::size_t limit) {
    std::FILE* file = nullptr;
    const int error = retry_while_in_use([&] {
        file = open_file(native_path(path));
        return file ? 0 : errno;
    });
    if (!file)
        fail_file("read", path, error);
    // `take_over` already instantiates this `shared_ptr`, so it compiles faster than a `unique_ptr`.
    const std::shared_ptr<void> owner{static_cast<void*>(file),
                                      +[](void* open) { std::fclose(static_cast<std::FILE*>(open)); }};
    std::string bytes;
    char block[8192];
    while (bytes.size() <= limit && !std::feof(file) && !std::ferror(file))
        append(bytes, {std::string_view{block, std::fread(block, 1, sizeof block, file)}});
    if (std::ferror(file))
        fail_file("read", path, errno);
    if (bytes.size() > limit)
        fail(CL_INVALID_VALUE, {"the file \"", path, "\" is larger than the limit of ", limit >> 20, " MiB"});
    return bytes;
}

/// Writes a temporary file and renames it to `path`, so that readers see either the old or the new bytes. Throws on
/// failure.
CLEAT_SETUP inline void replace_file(const std::string& path, std::string_view bytes, bool is_private) {
    static std::atomic<unsigned> count{0};
    std::string partial;
    std::FILE* file = nullptr;
    do { // a killed process, or one in another container, may have had this process's id
        partial = text({path, ".", process_id(), "-", count++, ".tmp"});
        file = create_file(native_path(partial), is_private);
    } while (!file && errno == EEXIST);
    if (!file)
        fail_file("write", path, errno);
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const auto rename = [&] {
        std::error_code failure;
        std::filesystem::rename(native_path(partial), native_path(path), failure);
        return failure.default_error_condition().value();
    };
    const bool whole = std::fclose(file) == 0 && written;
    if (const int error = whole ? retry_while_in_use(rename) : errno; error != 0 || !whole) {
        remove_file(partial);
        fail_file("write", path, error);
    }
}

} // namespace cleat::inline CLEAT_ABI::detail
