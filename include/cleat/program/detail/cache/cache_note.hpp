/// \file
/// Keeps numbers that were measured for a source on a device in the disk cache.
#pragma once

#include <cleat/program/detail/cache/cache_slot.hpp>
#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class CacheNote {
public:
    /// `subject` distinguishes the notes on one source and device.
    CLEAT_SETUP CacheNote(const BuildInput& input, const QueueState& queue, std::string_view subject)
        : slot_{digest_of(input),
                text({"\n", device_index(input.context, queue), " ", queue.limits.compute_units, " ", subject})},
          may_write_{queue.check == CheckMode::off} {}

    /// Returns the stored numbers, or an empty list if the note is missing or damaged.
    [[nodiscard]] CLEAT_SETUP std::vector<std::int64_t> read() const {
        std::vector<std::int64_t> numbers;
        for (const std::string& word : split(slot_.read().log, ' '))
            if (std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back()).ec != std::errc{})
                return {};
        return numbers;
    }

    CLEAT_SETUP void write(const std::vector<std::int64_t>& numbers) {
        std::string words;
        for (const std::int64_t number : numbers)
            append(words, {number, " "});
        if (may_write_)
            slot_.write(std::move(words));
    }

private:
    /// Replaces the source by its checksum, because one source may have many notes.
    CLEAT_SETUP static BuildInput digest_of(const BuildInput& input) {
        return {.context = input.context,
                .options = input.options,
                .text = text({"note on ", input.text.size(), " bytes with the checksum ", checksum(input.text)}),
                .cacheable = input.cacheable};
    }

    CLEAT_SETUP static std::ptrdiff_t device_index(const Context& context, const QueueState& queue) {
        return std::find(context.devices().begin(), context.devices().end(), queue.device) - context.devices().begin();
    }

    CacheSlot slot_;
    bool may_write_; ///< False under `CLEAT_CHECK`, which distorts timings.
};

} // namespace cleat::inline CLEAT_ABI::detail
