/// \file
/// The temporary memory of algorithms, kept with the context and reused.
#pragma once

#include <cleat/algorithm/detail/operand.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

enum class ScratchUse { result, sums, keys, values };

/// What one call needs.
struct ScratchSet {
    std::array<Bytes, 4> buffers{};   ///< In the order of `ScratchUse`.
    cl_command_queue queue = nullptr; ///< Of its last use. Only compared: while `done` is pending, no other has it.
    Event done{};                     ///< Empty when that use is known to be over.
};

/// A context's slot. A set passes to another queue only once it is idle: making that queue wait instead would chain
/// unrelated work, and hang it behind a user event that is not set yet.
class ScratchStore {
public:
    static constexpr std::string_view cleat_slot_name = "scratch";

    using Sets = std::list<ScratchSet>;

    explicit ScratchStore(const Context& inner) : context_{inner} {}

    [[nodiscard]] const Context& context() const { return context_; }

    /// A list of one set that commands enqueued from now on may use.
    [[nodiscard]] Sets take(const Queue& queue) {
        Sets taken;
        const std::lock_guard lock{mutex_};
        auto found = std::find_if(sets_.begin(), sets_.end(), [&](auto& set) { return set.queue == queue.native(); });
        if (found == sets_.end()) {
            sets_.remove_if(has_failed);
            found = std::find_if(sets_.begin(), sets_.end(), is_idle);
        }
        if (found == sets_.end())
            taken.emplace_back();
        else
            taken.splice(taken.end(), sets_, found);
        taken.front().queue = queue.native();
        return taken;
    }

    void give_back(Sets& taken) {
        const std::lock_guard lock{mutex_};
        sets_.splice(sets_.begin(), taken);
    }

    void clear() {
        Sets dropped;
        const std::lock_guard lock{mutex_};
        dropped.swap(sets_);
    }

    [[nodiscard]] std::size_t size_bytes() {
        std::size_t total = 0;
        const std::lock_guard lock{mutex_};
        for (const ScratchSet& set : sets_)
            for (const Bytes& buffer : set.buffers)
                total += buffer ? buffer.size() : 0;
        return total;
    }

private:
    /// An earlier use of such a set may be still to run.
    static bool has_failed(const ScratchSet& set) {
        return set.done && status_of(Internals::state(set.done)) < CL_COMPLETE;
    }

    static bool is_idle(const ScratchSet& set) {
        if (!set.done)
            return true;
        // Not status(), which would flush another's queue.
        EventState& done = Internals::state(set.done);
        return status_of(done) == CL_COMPLETE && await(done) == CL_SUCCESS; // polling alone synchronises nothing
    }

    Context context_;
    std::mutex mutex_;
    Sets sets_;
};

/// One call's hold on a set. If the call throws, the set is dropped, as its commands may still be running.
class Scratch {
public:
    explicit Scratch(const Queue& queue) : store_{queue.context().slot<ScratchStore>()}, held_{store_.take(queue)} {}

    /// At least this many bytes, not initialised.
    [[nodiscard]] const Bytes& get(ScratchUse use, std::size_t bytes) {
        constexpr std::size_t least = 4096;
        Bytes& buffer = held_.front().buffers[static_cast<std::size_t>(use)];
        if (!buffer || buffer.size() < bytes) {
            buffer.reset(); // first, so that both are never needed at once
            buffer = Bytes{store_.context(), (std::max)(bytes, least)};
        }
        return buffer;
    }

    /// Room for the one value that `run_and_read` fetches.
    [[nodiscard]] Operand result(const TypeInfo& type) {
        return {"the result", get(ScratchUse::result, type.size), 0, 1, type};
    }

    /// Enqueues the commands as one, in the form that `on` asks for, and ends the hold.
    template <class Commands>
    Event run(Form on, const Commands& commands) {
        if (on.async)
            return end(sequence(*on.async, commands));
        commands(on.queue);
        end(on.queue.marker());
        return {};
    }

    /// The same, and fetches what they left in `result()`.
    template <class Commands>
    Event run_and_read(Form on, const HostResult& out, const Commands& commands) {
        const Bytes& value = get(ScratchUse::result, out.type.size);
        const Region region{Internals::shared_state(value), 0, out.type.size, out.type.size};
        if (on.async) {
            const Async after = on.queue.async(sequence(*on.async, commands), on.async->events());
            Command command{after};
            command.keep_alive(out.owner);
            enqueue_read(command, region, out.data);
            return end(command.event());
        }
        commands(on.queue);
        Command command{on.queue};
        enqueue_read(command, region, out.data);
        return end({});
    }

private:
    Event end(Event done) {
        held_.front().done = done;
        store_.give_back(held_);
        return done;
    }

    ScratchStore& store_;
    ScratchStore::Sets held_;
};

} // namespace cleat::inline CLEAT_ABI::detail
