/// \file
/// Reads and writes the cache entry of one build.
#pragma once

#include <cleat/program/detail/build/binaries.hpp>
#include <cleat/program/detail/cache/cache.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The cache entry for one combination of source, options and devices.
class CacheSlot {
public:
    /// `more` is appended to the program's text, so that a probe or a note gets an entry of its own.
    CLEAT_SETUP explicit CacheSlot(const BuildInput& input, std::string_view more = {})
        : CacheSlot{input.context.devices(), text({input.text, more}), input.options, input.cacheable} {}

    CLEAT_SETUP CacheSlot(const std::vector<Device>& devices, std::string source, std::string_view options,
                          bool cacheable)
        : cache_{cacheable ? Cache::from_environment() : Cache{}} {
        if (cache_.folder.empty())
            return;
        entry_.source = std::move(source);
        entry_.options = options;
        try {
            entry_.devices = identify_devices(devices);
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: not used, as ", error.what()});
            cache_.folder.clear();
        }
        for (SavedDevice& device : entry_.devices) {
            if (device.name.empty() || device.driver.empty())
                cache_.folder.clear();
            // Another version of cleat may read signatures differently.
            append(device.details,
                   {"\ncleat ", CLEAT_VERSION_MAJOR, ".", CLEAT_VERSION_MINOR, ".", CLEAT_VERSION_PATCH});
        }
        inputs_ = build_inputs(entry_);
        key_ = checksum(inputs_);
    }

    explicit operator bool() const { return !cache_.folder.empty(); }
    [[nodiscard]] const Cache& cache() const { return cache_; }
    [[nodiscard]] std::uint64_t key() const { return key_; }
    [[nodiscard]] std::string path() const { return cache_.path_of(key_); }
    [[nodiscard]] std::size_t source_bytes() const { return entry_.source.size(); }

    /// Returns the entry, which has no devices on a miss. An entry holds all the inputs of its build, so a collision of
    /// hashes is only a miss.
    [[nodiscard]] CLEAT_SETUP SavedProgram read() const {
        try {
            if (const std::string bytes = *this ? cache_.read(key_) : std::string{}; !bytes.empty())
                if (SavedProgram entry = decode(bytes, path()); build_inputs(entry) == inputs_)
                    return entry;
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", error.what(), "; it is rebuilt"});
        }
        return {};
    }

    /// Stores the entry with `note` as its log. An entry with no binary records only that note, and that the build
    /// succeeded.
    CLEAT_SETUP void write(std::string note = {}) {
        store(std::move(note));
        evict();
    }

    /// Like `write`, but does not look at the other entries.
    CLEAT_SETUP void store(std::string note) {
        entry_.log = std::move(note);
        if (*this && cache_.store(key_, encode(entry_)))
            log(LogLevel::debug, {"program cache: stored ", path()});
    }

    /// Removes other entries until the cache is within its limits.
    CLEAT_SETUP void evict() const {
        if (*this)
            cache_.evict(key_);
    }

    /// Stores a program or a module. A failure is logged, not thrown.
    CLEAT_SETUP void write(const Context& context, const Built& built, const std::vector<Signature>& signatures,
                           bool with_binaries) {
        try {
            if (*this && with_binaries)
                read_binaries(context, built.handle.get(), entry_.devices);
            entry_.signatures = std::vector<Signature>{signatures};
            write(built.log);
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", error.what()});
        }
    }

private:
    Cache cache_;
    SavedProgram entry_; ///< The entry to be written, which starts with only the inputs of the build.
    std::string inputs_;
    std::uint64_t key_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
