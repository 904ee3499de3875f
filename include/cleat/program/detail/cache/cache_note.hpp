/// \file
/// Keeps numbers that were measured for a source or a device in the disk cache.
#pragma once

#include <cleat/program/detail/cache/cache_slot.hpp>
#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Returns the cache entry for one subject of a source. The entry holds only the source's checksum, because one source
/// may have many subjects.
CLEAT_SETUP inline CacheSlot slot_about(const BuildInput& input, std::string_view subject) {
    return CacheSlot{{.context = input.context,
                      .options = input.options,
                      .text = text({"note on ", input.text.size(), " bytes with the checksum ", checksum(input.text)}),
                      .cacheable = input.cacheable},
                     text({"\n", subject})};
}

/// Returns a text that tells the queue's device from the other devices of its context, and from its sub-devices.
CLEAT_SETUP inline std::string device_label(const QueueState& queue) {
    const auto& devices = queue.context.devices();
    return text({"device ", std::find(devices.begin(), devices.end(), queue.device) - devices.begin(), " with ",
                 queue.limits.compute_units, " units"});
}

/// One cache entry that holds a list of numbers for each of many keys. A key must have no colon and no line end.
class CacheNote {
public:
    /// Reads the entry. A missing or damaged entry has no keys.
    CLEAT_SETUP CacheNote(CacheSlot&& slot, CheckMode check)
        : slot_{std::move(slot)}, stored_{slot_.read().log}, may_write_{check == CheckMode::off} {}

    /// Reads the entry for one subject of a source.
    CLEAT_SETUP CacheNote(const BuildInput& input, std::string_view subject)
        : CacheNote{slot_about(input, subject), Internals::state(input.context).check} {}

    /// Returns the numbers that the key had when the entry was read, or an empty list.
    [[nodiscard]] CLEAT_SETUP std::vector<std::int64_t> get(std::string_view key) const {
        std::vector<std::int64_t> numbers;
        for (const std::string& word : split(value_in(stored_, key), ' '))
            if (std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back()).ec != std::errc{})
                return {};
        return numbers;
    }

    /// Gives the key these numbers at the next `save`.
    CLEAT_SETUP void set(std::string_view key, const std::vector<std::int64_t>& numbers) {
        append(changes_, {"\n", key, ": "});
        for (const std::int64_t number : numbers)
            append(changes_, {number, " "});
    }

    /// Writes the changes, and keeps the other keys that the entry has by now. It does not look at the cache's other
    /// entries, so a launch may call it.
    CLEAT_SETUP void save() {
        const std::string changes = std::exchange(changes_, {});
        if (changes.empty() || !may_write_)
            return;
        std::string all = changes;
        for (const std::string& line : split(slot_.read().log, '\n'))
            if (value_in(changes, std::string_view{line}.substr(0, line.find(':'))).empty())
                append(all, {"\n", line});
        slot_.store(std::move(all));
    }

    /// Removes other entries until the cache is within its limits.
    void evict() const { slot_.evict(); }

private:
    /// Returns all that follows the colon in the key's line, or an empty view.
    CLEAT_SETUP static std::string_view value_in(std::string_view lines, std::string_view key) {
        const std::size_t at = lines.find(text({"\n", key, ":"}));
        if (at == lines.npos)
            return {};
        lines.remove_prefix(at + key.size() + 2);
        return lines.substr(0, lines.find('\n'));
    }

    CacheSlot slot_;
    std::string stored_, changes_; ///< Each line of these is a line end, a key, a colon and numbers.
    bool may_write_;               ///< False under `CLEAT_CHECK`, which distorts timings.
};

} // namespace cleat::inline CLEAT_ABI::detail
