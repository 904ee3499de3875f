/// \file
/// What `tuned` has learned about one kernel, by device and size.
#pragma once

#include <cleat/program/detail/cache/cache_note.hpp>
#include <cleat/program/detail/launch/plan_grid.hpp>
#include <cleat/program/detail/tuning/shape_search.hpp>

#include <list>

namespace cleat::inline CLEAT_ABI::detail {

/// Identifies a class of range sizes that share one search. Two sizes are in the same class if each axis rounds up to
/// the same power of two.
struct SizeKey {
    cl_device_id device = nullptr;
    Size3 sides{};
    Size3 group{}; ///< The work-group to beat; zeros if the range gives none.
    std::size_t dimensions = 0;
    bool rounds_up = false;
    bool is_ragged = false; ///< The width is no multiple of 32, so the driver often chooses a poor group.

    SizeKey(const QueueState& queue, const Range& range)
        : device{queue.raw_device}, dimensions{range.size().dimensions()}, rounds_up{range.rounds_up()},
          is_ragged{!rounds_up && range.size()[0] % 32 != 0} {
        for (std::size_t axis = 0; axis < 3; ++axis)
            sides[axis] = std::bit_ceil(range.size().values()[axis]);
        if (range.group().dimensions() != 0)
            group = range.group().values();
    }

    /// Whether the split of `each` takes the place of the driver's choice, in trials too. For a large prime, the
    /// driver's choice is up to 250 times as slow.
    [[nodiscard]] bool starts_as_each() const {
        return is_ragged && group == no_shape && volume(sides) > std::size_t{1} << 20;
    }

    bool operator==(const SizeKey&) const = default;
};

/// A launch that tries one shape, and whose time has not been collected yet.
struct ShapeTrial {
    Size3 shape{};
    std::size_t items = 0;
    std::shared_ptr<EventState> first{}, last{}; ///< Events of the first and last piece; null if the shape cannot run.
    bool was_made = true;
    std::atomic<bool> is_enqueued{false}; ///< Until this is set, only the launching thread uses the other fields.
};

/// The search for the best work-group shape for one kernel, one device and one class of sizes.
class SizeClass {
public:
    const SizeKey key;

    CLEAT_SETUP SizeClass(const SizeKey& given, const KernelState& kernel, const QueueState& queue,
                          const KernelLimits& limits, const CacheNote& note)
        : key{given}, subject_{text({"kernel \"", kernel.signature.name, "\", up to ", sizes_text(), " work-items on ",
                                     queue.device.name()})},
          note_key_{text({sizes_text(), key.rounds_up ? " rounded" : "",
                          key.group != no_shape ? " against " + size_text(key.group, key.dimensions) : "", " on ",
                          device_label(queue)})},
          // A launch costs a few microseconds, so a kernel that takes under 5000 ns is not worth tuning.
          search_{space_for(queue, limits), 5000 / static_cast<double>(volume(key.sides))} {
        search_.start(note.get(note_key_));
        if (search_.is_settled())
            log(LogLevel::debug, {subject_, ": tuned() remembers ", choice_text()});
    }

    [[nodiscard]] bool is_settled() const noexcept { return search_.is_settled(); }
    [[nodiscard]] Size3 choice() const { return search_.choice(); }

    template <class Suits>
    [[nodiscard]] bool can_learn_from(const Suits& suits) const {
        return search_.can_learn_from(suits);
    }

    /// Returns the trial that this launch should make, which the caller fills in. Returns null if no trial is due.
    CLEAT_SETUP std::shared_ptr<ShapeTrial> next_trial(bool may_try, std::size_t items) {
        collect();
        const std::optional<Size3> shape = may_try ? search_.next_trial() : std::nullopt;
        if (!shape)
            return nullptr;
        auto trial = trials_.emplace_back(share<ShapeTrial>());
        trial->shape = *shape;
        trial->items = items;
        return trial;
    }

    /// Puts what the search has learned into the note, from which a later process can continue an unfinished search.
    CLEAT_SETUP void put_news(CacheNote& note) {
        if (!search_.is_settled())
            collect();
        if (std::exchange(has_news_, false))
            note.set(note_key_, search_.save());
    }

private:
    [[nodiscard]] CLEAT_SETUP std::string sizes_text() const {
        return text({size_text(key.sides, key.dimensions), key.is_ragged ? " ragged" : ""});
    }

    [[nodiscard]] CLEAT_SETUP ShapeSpace space_for(const QueueState& queue, const KernelLimits& limits) const {
        ShapeSpace space{group_policy(queue, limits), key.dimensions};
        if (queue.quirks.understates_kernels)
            space.policy.max_size = queue.limits.max_group_size;
        for (std::size_t axis = 0; axis < 3; ++axis)
            space.policy.max_extent[axis] = (std::min)(space.policy.max_extent[axis], key.sides[axis]);
        return space;
    }

    [[nodiscard]] CLEAT_SETUP std::string choice_text() const {
        return choice() == no_shape ? "the untuned groups" : text({"groups of ", size_text(choice(), key.dimensions)});
    }

    [[nodiscard]] CLEAT_SETUP static std::optional<double> time_for_each_item(const ShapeTrial& trial) {
        if (!trial.last || status_of(*trial.last) != CL_COMPLETE)
            return std::nullopt;
        try {
            const auto taken =
                time_of(*trial.last, CL_PROFILING_COMMAND_END) - time_of(*trial.first, CL_PROFILING_COMMAND_START);
            return static_cast<double>(std::max<std::int64_t>(taken.count(), 0)) / static_cast<double>(trial.items);
        } catch (const Error&) { // a missing time must not make a launch fail
            return std::nullopt;
        }
    }

    /// Records the times of the trials that have ended, without blocking.
    CLEAT_SETUP void collect() {
        for (; !trials_.empty(); trials_.pop_front()) {
            const ShapeTrial& trial = *trials_.front();
            if (!trial.is_enqueued || (trial.last && !has_ended(*trial.last)))
                break;
            if (trial.was_made)
                search_.record(trial.shape, time_for_each_item(trial));
            else
                search_.put_back(trial.shape);
            has_news_ = true;
        }
        if (!search_.is_settled())
            return;
        log(LogLevel::info, {subject_, ": tuned() settles on ", choice_text(),
                             choice() == no_shape ? ", as no shape is clearly faster"
                                                  : text({", ", std::round(100 * search_.gain()) / 100,
                                                          " times as fast as the untuned groups"})});
    }

    std::string subject_, note_key_;
    ShapeSearch search_;
    std::list<std::shared_ptr<ShapeTrial>> trials_;
    bool has_news_ = false;
};

/// The searches for one kernel. All the `Kernel` objects of one name in a program share them.
class KernelTuning {
public:
    const bool is_plain; ///< The kernel requires a work-group size or uses local memory, so it is not tuned.
    std::mutex mutex;

    CLEAT_SETUP KernelTuning(const KernelState& kernel, bool plain)
        : is_plain{plain}, note_{Internals::state(kernel.program).input, text({"groups for ", kernel.signature.name})} {
    }
    KernelTuning(const KernelTuning&) = delete;
    KernelTuning& operator=(const KernelTuning&) = delete;

    CLEAT_SETUP ~KernelTuning() {
        try {
            if (process().forked)
                return;
            for (SizeClass& size : classes_)
                size.put_news(note_);
            note_.save();
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }

    /// Finds or makes the kernel's searches. The caller holds the kernel's lock, and has set the kernel's arguments.
    CLEAT_SETUP static std::shared_ptr<KernelTuning> of(const KernelState& kernel, const KernelLimits& limits) {
        const ProgramState& program = Internals::state(kernel.program);
        const std::lock_guard lock{program.mutex};
        for (const auto& [name, tuning] : program.tunings)
            if (name == kernel.signature.name)
                return tuning;
        const auto is_local = [](const Parameter& parameter) { return parameter.kind == ParameterKind::local; };
        const std::vector<Parameter>& parameters = kernel.signature.parameters;
        // NVIDIA's driver reports one byte of local memory even for a kernel that uses none.
        const bool plain = kernel.required_group[0] != 0 ||
                           std::any_of(parameters.begin(), parameters.end(), is_local) ||
                           query<CL_KERNEL_LOCAL_MEM_SIZE>(OnDevice<cl_kernel>{kernel.handle.get(), limits.device}) > 1;
        if (plain)
            log(LogLevel::info,
                {"kernel \"", kernel.signature.name,
                 "\": tuned() launches it plainly, as it requires a work-group size or uses local memory"});
        program.tunings.push_back({kernel.signature.name, share<KernelTuning>(kernel, plain)});
        return program.tunings.back().tuning;
    }

    /// Finds or starts the search for a class of sizes. The caller holds `mutex`.
    SizeClass& class_of(const SizeKey& key, const KernelState& kernel, const QueueState& queue,
                        const KernelLimits& limits) {
        const auto found =
            std::find_if(classes_.begin(), classes_.end(), [&](const SizeClass& one) { return one.key == key; });
        if (found != classes_.end())
            classes_.splice(classes_.begin(), classes_, found);
        else
            classes_.emplace_front(key, kernel, queue, limits, note_);
        return classes_.front();
    }

    /// Keeps the winner of a search that has just settled. The caller holds `mutex`.
    CLEAT_SETUP void remember(SizeClass& size) {
        size.put_news(note_);
        // Each save writes the winners of all the classes, so the saves become rarer as the winners add up.
        if (++winners_ > saved_winners_ + saved_winners_ / 8) {
            saved_winners_ = winners_;
            note_.save();
        }
    }

private:
    CacheNote note_;
    std::list<SizeClass> classes_; ///< The most recently used class comes first.
    std::size_t winners_ = 0, saved_winners_ = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
