/// \file
/// Numbers that were learned about a source on a device, kept in the disk cache.
#pragma once

#include <cleat/program/detail/cache/cache_slot.hpp>
#include <cleat/runtime/detail/queue_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class CacheNote {
public:
    /// `subject` says what they are about.
    CLEAT_SETUP CacheNote(const BuildInput& input, const QueueState& queue, std::string_view subject)
        : slot_{digest_of(input),
                text({"\n", place_of(input.context, queue), " ", queue.limits.compute_units, " ", subject})},
          is_kept_{queue.check == CheckMode::off} {}

    /// None if there are none, or they are damaged.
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
        if (is_kept_)
            slot_.write_note(std::move(words));
    }

private:
    /// A source may have many notes, so they hold only its checksum.
    CLEAT_SETUP static BuildInput digest_of(const BuildInput& input) {
        return {.context = input.context,
                .options = input.options,
                .text = text({"note on ", input.text.size(), " bytes with the checksum ", checksum(input.text)}),
                .cacheable = input.cacheable};
    }

    CLEAT_SETUP static std::ptrdiff_t place_of(const Context& context, const QueueState& queue) {
        return std::find(context.devices().begin(), context.devices().end(), queue.device) - context.devices().begin();
    }

    CacheSlot slot_;
    bool is_kept_; ///< `CLEAT_CHECK` changes what is fast.
};

} // namespace cleat::inline CLEAT_ABI::detail
