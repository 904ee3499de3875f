/// \file
/// The place of one build in the disk cache.
#pragma once

#include <cleat/program/detail/build/binaries.hpp>
#include <cleat/program/detail/cache/cache.hpp>
#include <cleat/program/detail/cache/saved_format.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Where binaries are slow, a larger program is only noted at its first build and stored at its second, so a source
/// that is being edited never pays.
constexpr bool binary_can_wait(const Quirks& quirks, std::size_t kernels) {
    return quirks.binaries_are_slow && kernels > 4;
}

/// The place in the cache of one source, options and list of devices.
class CacheSlot {
public:
    /// `more` is text after the program's own.
    CLEAT_SETUP explicit CacheSlot(const BuildInput& input, std::string_view more = {})
        : cache_{input.cacheable ? Cache::from_environment() : Cache{}} {
        if (cache_.folder.empty())
            return;
        entry_.source = text({input.text, more});
        entry_.options = input.options;
        try {
            entry_.devices = identify_devices(input.context);
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: not used, as ", error.what()});
            cache_.folder.clear();
        }
        for (SavedDevice& device : entry_.devices) {
            if (device.name.empty() || device.driver.empty())
                cache_.folder.clear();
            // Another cleat may read signatures differently.
            append(device.details,
                   {"\ncleat ", CLEAT_VERSION_MAJOR, ".", CLEAT_VERSION_MINOR, ".", CLEAT_VERSION_PATCH});
        }
        inputs_ = build_inputs(entry_);
        key_ = checksum(inputs_);
    }

    explicit operator bool() const { return !cache_.folder.empty(); }
    [[nodiscard]] std::string path() const { return cache_.path_of(key_); }

    /// An entry holds all that it was built from, so a clash of hashes is only a miss. No devices means a miss.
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

    /// Stores only that this was built.
    CLEAT_SETUP void write() const {
        if (*this)
            cache_.write(key_, encode(entry_));
    }

    /// Stores a note in the place of a program.
    CLEAT_SETUP void write_note(std::string note) {
        entry_.log = std::move(note);
        write();
    }

    /// Stores what a build gave. A failure is logged.
    CLEAT_SETUP void write(const ProgramState& program, bool seen_before) && {
        try {
            if (seen_before ||
                !binary_can_wait(quirks_of(program.input.context.devices().front()), program.kernel_names.size()))
                read_binaries(program.input.context, program.handle.get(), entry_.devices);
            entry_.log = program.log;

            entry_.signatures = std::vector<Signature>{program.signatures};
            write();
        } catch (const Error& error) {
            log(LogLevel::warn, {"program cache: ", error.what()});
        }
    }

private:
    Cache cache_;
    SavedProgram entry_; ///< What it is built from.
    std::string inputs_;
    std::uint64_t key_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
