/// \file
/// A file that only one writer can hold at a time. The system releases the file when the writer's process ends.
#pragma once

#include <cleat/core/detail/os/permissions.hpp>

#ifndef _WIN32
#include <sys/file.h>
#endif

namespace cleat::inline CLEAT_ABI::detail {

/// Others may read the file meanwhile.
class LockedFile {
public:
    LockedFile() = default;
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;
    ~LockedFile() { close(); }

    [[nodiscard]] bool is_open() const noexcept { return file_ >= 0; }

    /// Opens or creates a file that is private to the user. Returns false, without blocking, if another thread or
    /// process holds the file or if it cannot be opened.
    CLEAT_SETUP bool open(const std::filesystem::path& path) {
#ifdef _WIN32
        static_cast<void>(::_wsopen_s(&file_, path.c_str(), _O_WRONLY | _O_CREAT | _O_APPEND | _O_BINARY | _O_NOINHERIT,
                                      _SH_DENYWR, _S_IREAD | _S_IWRITE));
#else
        file_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0600);
        if (is_open() && (!is_private_to_user(path) || ::flock(file_, LOCK_EX | LOCK_NB) != 0))
            close();
#endif
        return is_open();
    }

    /// Replaces all but the first `kept` bytes, and returns whether that worked.
    CLEAT_SETUP bool replace_end(std::size_t kept, std::string_view bytes) const noexcept {
#ifdef _WIN32
        return is_open() && ::_chsize_s(file_, static_cast<long long>(kept)) == 0 &&
               ::_write(file_, bytes.data(), static_cast<unsigned>(bytes.size())) >= 0;
#else
        return is_open() && ::ftruncate(file_, static_cast<off_t>(kept)) == 0 &&
               ::write(file_, bytes.data(), bytes.size()) >= 0;
#endif
    }

    void close() noexcept {
        if (!is_open())
            return;
#ifdef _WIN32
        ::_close(file_);
#else
        ::close(file_);
#endif
        file_ = -1;
    }

private:
    int file_ = -1;
};

} // namespace cleat::inline CLEAT_ABI::detail
