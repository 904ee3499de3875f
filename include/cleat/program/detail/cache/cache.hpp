/// \file
/// The disk cache: a folder of bounded size, whose files are written atomically.
#pragma once

#include <cleat/core/detail/os/files.hpp>
#include <cleat/core/log.hpp>

#include <charconv>
#include <list>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::uint64_t default_cache_limit = std::uint64_t{256} << 20;

/// Parses a byte count such as "4096", "64M" or "2 GiB". Returns `fallback` for any other text.
CLEAT_SETUP inline std::uint64_t parse_byte_count(std::string_view value, std::uint64_t fallback) {
    std::uint64_t count = 0;
    const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), count);
    const std::string unit = lower_case(trim(value.substr(static_cast<std::size_t>(end - value.data()))));
    int shift = 0;
    for (const char* names : {"b", "k kb kib", "m mb mib", "g gb gib"}) {
        if (error == std::errc{} && (unit.empty() || has_word(names, unit)))
            return count > UINT64_MAX >> shift ? UINT64_MAX : count << shift;
        shift += 10;
    }
    if (!value.empty())
        log(LogLevel::warn, {"CLEAT_CACHE_SIZE=", value, " is ignored: write a whole number such as 512M"});
    return fallback;
}

/// Whether a file name is one of the cache's: "cleat-HASH.program", followed by ".PID-N.tmp" while it is being written.
CLEAT_SETUP constexpr bool is_cache_file(std::string_view name) {
    if (!name.starts_with("cleat-") || name.find_first_not_of("0123456789abcdef", 6) != 22 ||
        name.substr(22, 8) != ".program")
        return false;
    name.remove_prefix(30);
    return name.empty() || (name.size() > 7 && name.front() == '.' && name.ends_with(".tmp") &&
                            name.find_first_not_of("0123456789-", 1) == name.size() - 4);
}

/// The cache's folder. A disk error is logged and never thrown, and the cache then acts as if it were empty.
struct Cache {
    std::string folder{}; ///< Empty when the cache is off.
    std::uint64_t limit = default_cache_limit;

    CLEAT_SETUP static Cache from_environment() {
        if (has_word("off 0 no false", lower_case(trim(environment("CLEAT_CACHE")))))
            return {};
        Cache cache{text({environment("CLEAT_CACHE_DIR")}),
                    parse_byte_count(trim(environment("CLEAT_CACHE_SIZE")), default_cache_limit)};
        if (cache.folder.empty())
            cache.folder = user_cache_folder("cleat");
        return cache;
    }

    [[nodiscard]] CLEAT_SETUP std::string path_of(std::uint64_t key) const {
        return path_in(folder, text({"cleat-", hex(key, 16), ".program"}));
    }

    /// Returns an entry's bytes, or an empty string if there is no entry. A binary is code, so an entry that another
    /// user could have written is ignored.
    [[nodiscard]] CLEAT_SETUP std::string read(std::uint64_t key) const {
        const std::string path = path_of(key);
        try {
            if (const FileFacts facts = file_facts(path); facts.own && facts.size <= limit) {
                touch_file(path);
                return read_file(path, static_cast<std::size_t>(facts.size + (1 << 20)));
            }
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", error.what()});
        }
        return {};
    }

    /// The number of entries is limited too, because `evict` looks at every file.
    [[nodiscard]] std::uint64_t most_entries() const { return limit >> 16 > 4096 ? limit >> 16 : 4096; }

    CLEAT_SETUP void make_folder() const {
        const std::string path = path_of(0);
        for (std::size_t end = 0; end = path.find_first_of(path_separators, end + 1), end != path.npos;)
            make_private_folder(native_path(path.substr(0, end)));
    }

    /// Writes an entry without looking at the other entries, and returns whether that succeeded. The next `evict`
    /// restores the limits.
    CLEAT_SETUP bool store(std::uint64_t key, std::string_view bytes) const {
        if (bytes.size() > limit) {
            log(LogLevel::info, {"program cache: ", bytes.size(), " bytes are over its limit of ", limit});
            return false;
        }
        try {
            make_folder();
            replace_file(path_of(key), bytes, true);
            return true;
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", error.what()});
            return false;
        }
    }

    /// Removes the least recently used files, other than the given entry, until the rest fit the limits. Also removes
    /// the temporary files that killed writers left more than an hour ago.
    CLEAT_SETUP void evict(std::uint64_t newest_key) const {
        const std::string newest = path_of(newest_key);
        const FileFacts kept = file_facts(newest);
        std::uint64_t total = kept.size;
        struct Entry {
            FileFacts facts;
            std::string path;
        };
        std::list<Entry> entries;
        const std::string prefix = path_in(folder, {});
        for (const std::string& name : list_folder(folder)) {
            std::string path = prefix + name;
            const FileFacts file = is_cache_file(name) && path != newest ? file_facts(path) : FileFacts{};
            if (file.own && kept.own && name.ends_with(".tmp") &&
                kept.modified - file.modified > std::chrono::hours{1}) {
                remove_file(path);
            } else if (file.own) {
                total += file.size;
                entries.push_back({file, std::move(path)});
            }
        }
        while ((total > limit || entries.size() >= most_entries()) && !entries.empty()) {
            auto oldest = entries.begin();
            for (auto entry = entries.begin(); entry != entries.end(); ++entry)
                oldest = entry->facts.modified < oldest->facts.modified ? entry : oldest;
            remove_file(oldest->path);
            total -= oldest->facts.size;
            entries.erase(oldest);
        }
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
