/// \file
/// The disk cache: a folder of files that appear whole, bounded in size.
#pragma once

#include <cleat/core/detail/files.hpp>
#include <cleat/core/error.hpp>
#include <cleat/core/log.hpp>

#include <charconv>

namespace cleat::inline CLEAT_ABI::detail {

inline constexpr std::uint64_t default_cache_limit = std::uint64_t{256} << 20;

/// A byte count such as "4096", "64M" or "2 GiB"; `fallback` for anything else.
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

/// Whether a name is one that the cache gives: "cleat-HASH.program", or that with ".PID-N.tmp" while it is written.
CLEAT_SETUP constexpr bool is_cache_file(std::string_view name) {
    if (!name.starts_with("cleat-") || name.find_first_not_of("0123456789abcdef", 6) != 22 ||
        name.substr(22, 8) != ".program")
        return false;
    name.remove_prefix(30);
    return name.empty() || (name.size() > 7 && name.front() == '.' && name.ends_with(".tmp") &&
                            name.find_first_not_of("0123456789-", 1) == name.size() - 4);
}

/// No member throws for a fault of the disk: it is logged, and the cache acts as if empty.
struct Cache {
    std::string folder{}; ///< Empty when the cache is off.
    std::uint64_t limit = default_cache_limit;

    CLEAT_SETUP static Cache from_environment() {
        if (has_word("off 0 no false", lower_case(trim(environment("CLEAT_CACHE")))))
            return {};
        Cache cache{text({environment("CLEAT_CACHE_DIR")}),
                    parse_byte_count(trim(environment("CLEAT_CACHE_SIZE")), default_cache_limit)};
        const auto otherwise_under = [&](const char* variable, const char* name) {
            if (cache.folder.empty() && is_absolute(environment(variable)))
                cache.folder = path_in(environment(variable), name);
        };
#if defined(_WIN32)
        otherwise_under("LOCALAPPDATA", "cleat/cache");
#elif defined(__APPLE__)
        otherwise_under("HOME", "Library/Caches/cleat");
#else
        otherwise_under("XDG_CACHE_HOME", "cleat");
        otherwise_under("HOME", ".cache/cleat");
#endif
        return cache;
    }

    [[nodiscard]] CLEAT_SETUP std::string path_of(std::uint64_t key) const {
        std::string name = "cleat-";
        for (int shift = 60; shift >= 0; shift -= 4)
            name += "0123456789abcdef"[key >> shift & 15];
        return path_in(folder, name += ".program");
    }

    /// Empty when there is no entry. A binary is code, so one that another user could have written counts as none.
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

    CLEAT_SETUP void write(std::uint64_t key, std::string_view bytes) const {
        const std::string path = path_of(key);
        if (bytes.size() > limit)
            return log(LogLevel::info, {"program cache: ", bytes.size(), " bytes are over its limit of ", limit});
        try {
            for (std::size_t end = 0; end = path.find_first_of(path_separators, end + 1), end != path.npos;)
                make_private_folder(path.substr(0, end));
            replace_file(path, bytes, true);
            log(LogLevel::debug, {"program cache: stored ", path});
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", error.what()});
        }
        evict(path);
    }

private:
    /// Removes the least recently used files until the rest fit, and what killed writers left an hour ago or more.
    CLEAT_SETUP void evict(const std::string& newest) const {
        constexpr std::int64_t hour = std::int64_t{3600} * 1'000'000'000;
        const FileFacts kept = file_facts(newest);
        std::vector<std::string> paths = list_folder(folder);
        std::vector<FileFacts> facts(paths.size());
        std::uint64_t total = kept.size;
        for (std::size_t index = 0; index < paths.size(); ++index) {
            const bool ours = is_cache_file(paths[index]);
            const std::string& path = paths[index] = path_in(folder, paths[index]);
            const FileFacts file = ours && path != newest ? file_facts(path) : FileFacts{};
            if (file.own && kept.own && path.ends_with(".tmp") && kept.modified - file.modified > hour) {
                remove_file(path);
            } else if (file.own) {
                facts[index] = file;
                total += file.size;
            }
        }
        while (total > limit) {
            std::size_t oldest = 0;
            for (std::size_t index = 0; index < facts.size(); ++index)
                if (facts[index].own && (!facts[oldest].own || facts[index].modified < facts[oldest].modified))
                    oldest = index;
            if (facts.empty() || !facts[oldest].own)
                return;
            remove_file(paths[oldest]);
            total -= facts[oldest].size;
            facts[oldest] = {};
        }
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
