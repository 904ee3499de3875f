/// \file
/// A launch under `CLEAT_CHECK`: the kernel works on guarded copies, and its changes are copied back.
#pragma once

#include <cleat/memory/detail/check/buffer_check_state.hpp>
#include <cleat/program/detail/check/inspector.hpp>
#include <cleat/program/detail/launch/enqueue_kernel.hpp>
#include <cleat/program/detail/launch/null_pointer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Whether `skip=` lists the kernel. The kernels of an algorithm are named "ALGORITHM.STEP", and the algorithm's name
/// stands for all of them.
inline bool is_skipped(const CheckOptions& options, std::string_view kernel) {
    return has_word(options.skipped, kernel) || has_word(options.skipped, kernel.substr(0, kernel.find('.')));
}

class CheckedLaunch {
public:
    /// Enqueues the kernel with its copies and their inspection. Needs the locks of the queue and of the kernel.
    CLEAT_SETUP static void enqueue(const KernelLaunch& launch, LaunchCheck& check) {
        CheckedLaunch own{launch, check};
        const std::lock_guard lock{own.order_.mutex};
        own.note_uses(launch.whole);
        own.await_turn();
        try {
            if (!own.is_skipped_) // such a launch still takes its turn, or a checked launch could undo its writes
                own.copy_in();
            enqueue_pieces(launch);
            own.copy_out();
        } catch (...) {
            own.take_turn();
            throw;
        }
        own.take_turn();
        own.set_conclusion();
    }

private:
    CheckedLaunch(const KernelLaunch& launch, LaunchCheck& check)
        : command_{launch.command}, kernel_{launch.kernel}, check_{check} {
        command_.need_event();
    }

    /// Leaves in `check_.buffers` the arguments that can be guarded.
    CLEAT_SETUP void note_uses(const Grid& grid) {
        std::size_t items = 1;
        for (std::size_t axis = 0; axis < grid.size.size(); ++axis)
            items = saturating_multiply(items, saturating_add(grid.offset[axis], grid.size[axis]));
        for (BufferUse& use : check_.buffers)
            if (use.offset_bytes == 0) // an algorithm's work-items are not its elements
                use.overrun = overrun_for(
                    use.bytes, std::max<std::size_t>(use.type.size, kernel_.signature.parameters[use.index].type.size),
                    items, use.writes);
        check_.buffers.remove_if([&](const BufferUse& use) { return !note_use(use); });
        // A simulator runs one command at a time, and a kernel that waits for the host would hold up all the others.
        takes_turn_ = !check_.buffers.empty() && !queue_.quirks.single_threaded && !check_.may_wait_for_host;
    }

    /// Returns whether the argument can be guarded.
    CLEAT_SETUP bool note_use(const BufferUse& use) {
        // An empty buffer is a null pointer, which must stay null unless the kernel only ever indexes it.
        if (use.bytes == 0)
            return !is_exact_ && (use.offset_bytes != 0 || use_of_pointer(kernel_, use.index) == PointerUse::followed);
        BufferCheckState* const state = use.root->check.get();
        if (!state) {
            check_.raw_buffers.push_back(use.root->handle.get());
            return false;
        }
        const bool writes = use.writes && use.root->options.access != Access::read_only;
        if (!is_skipped_)
            state->races.note(command_, {{use.begin, use.end()}, writes, true, use.subject});
        if (state->note_use(command_, !writes) && !is_skipped_)
            log(LogLevel::warn, {use.subject, ": nothing has written this buffer"});
        return true;
    }

    /// Makes the pieces wait for the launch whose turn comes before.
    CLEAT_SETUP void await_turn() {
        if (!takes_turn_)
            return;
        for (const EventPtr& wait : command_.waits())
            if (wait->is_foreign)
                order_.note_waits_for_host(wait);
        const bool is_late =
            queue_.user_events->must_track(queue_.tracked) || order_.may_wait_for_host() || order_.has_late_turns();
        if (const EventPtr last = order_.last(); last && !has_ended(*last)) {
            if (is_late) // the signal hides that the launch waits for this one, which may be behind a semaphore
                queue_.user_events->note_dependency(queue_.tracked, *last);
            else
                command_.follow(last);
        }
        if (!is_late)
            return;
        command_.enqueue_link();
        takes_turn_ = command_.will_run();
        if (!takes_turn_)
            return;
        ready_ = command_.waits().back();
        signal_ = new_signal(queue_);
        try {
            signal_->ahead = ready_->ahead; // so that the tracker never waits for the signal behind a user event
            command_.follow(signal_);
        } catch (...) {
            complete_signal(*signal_);
            throw;
        }
    }

    /// Takes the turn for the pieces that have been enqueued.
    CLEAT_SETUP void take_turn() {
        const EventPtr& done = command_.last_piece();
        if (signal_)
            LaunchOrder::take_turn_later(queue_.launch_order, *ready_, done, signal_);
        else if (takes_turn_ && done)
            order_.take_turn(done);
        if (check_.may_wait_for_host && done)
            order_.note_waits_for_host(done);
        if (takes_turn_)
            check(queue_.flush(), "flush a queue");
    }

    CLEAT_SETUP void set_conclusion() {
        for (CheckBlock& block : blocks_)
            if (takes_turn_)
                memory().give_back(std::move(block));
        for (Shadow& shadow : copies_)
            for (BufferUse& use : shadow.uses)
                use.root.reset(); // a verdict that is put off must not keep the context alive
        FindingReporter report;
        if (options_.warns)
            report = {memory().warnings, memory().warnings->count_launch(name_)};
        const auto judge = [shadows = share<std::list<Shadow>>(std::move(copies_)), findings = findings_, report] {
            for (const Shadow& shadow : *shadows)
                if (const std::size_t first = std::size_t{2} * shadow.memory.slot; findings)
                    Inspector::judge(shadow, (*findings)[first], (*findings)[first + 1], report);
        };
        check_.conclude = [&command = command_, name = name_, judge] { add_verdict(command, name, judge); };
    }

    CLEAT_SETUP void copy_in() {
        for (Shadow& shadow : plan_shadows(std::move(check_.buffers), is_exact_)) {
            // A driver that checks bounds also reports a write to a read-only buffer, if it gets the buffer itself.
            if (has_unguarded_alias(shadow) || (is_exact_ && shadow.is_read_only && shadow.writes()))
                continue;
            const auto room = static_cast<std::size_t>(std::min<std::uint64_t>(queue_.limits.max_allocation, SIZE_MAX));
            if (try_copy(shadow, room) || (shadow.overrun != 0 && try_copy(shadow, 0)))
                copies_.push_back(std::move(shadow));
            else
                warn_of_no_room(shadow);
        }
        for (const Shadow& shadow : copies_)
            redirect(shadow);
    }

    /// Returns false if the device has no room for the copy. Its rear guard grows until the copy has `room` bytes.
    CLEAT_SETUP bool try_copy(Shadow& shadow, std::size_t room) {
        shadow.lay_out((std::max)(queue_.limits.alignment, sizeof(cl_ulong16)), !is_exact_, room);
        if (shadow.total > queue_.limits.max_allocation)
            return false;
        const std::size_t held = blocks_.size();
        try {
            make_copy(shadow);
            return true;
        } catch (const Error& error) {
            if (!means_no_room(error.code()))
                throw;
        }
        while (blocks_.size() > held)
            blocks_.pop_back();
        found_ = held != 0 ? found_ : nullptr;
        memory().free_idle();
        return false;
    }

    CLEAT_SETUP void copy_out() {
        for (const Shadow& shadow : copies_) {
            if (!is_exact_)
                inspector().inspect(command_, name_, shadow);
            if (shadow.is_copied_back_whole())
                copy_bytes(command_, name_, {shadow.memory.copy, shadow.front},
                           {shadow.root().handle.get(), shadow.begin}, shadow.bytes());
        }
        if (copies_.empty() || is_exact_)
            return;
        findings_ = fetch_findings(command_, name_, found_, 2 * copies_.size());
        for (const Shadow& shadow : copies_)
            if (shadow.is_copied_back_whole())
                shadow.root().check->overwriting = command_.last_piece();
    }

    /// Whether the kernel also has the buffer as an unguarded argument, through which it would not see its own writes.
    [[nodiscard]] CLEAT_SETUP bool has_unguarded_alias(const Shadow& shadow) const {
        cl_mem root = shadow.root().handle.get();
        return shadow.bytes() != 0 &&
               std::any_of(check_.raw_buffers.begin(), check_.raw_buffers.end(), [&](cl_mem raw) {
                   return raw == root || query_or<cl_mem>(raw, CL_MEM_ASSOCIATED_MEMOBJECT) == root;
               });
    }

    CLEAT_SETUP void warn_of_no_room(const Shadow& shadow) {
        if (!kernel_.ran_unguarded.exchange(true))
            log(LogLevel::warn,
                {shadow.uses.front().subject, ": ", queue_.device.name(), " has no room for a guarded copy of ",
                 shadow.bytes(), " bytes, so it runs unguarded"});
    }

    /// Whether the whole copy may be copied back, as nothing else can change the buffer meanwhile.
    [[nodiscard]] bool may_copy_back_whole(const Shadow& shadow) const {
        return shadow.bytes() > small_shadow && !shadow.is_read_only && queue_.check != CheckMode::nan &&
               !queue_.options.out_of_order && takes_turn_ && !signal_ && !shadow.root().check->is_shared;
    }

    CLEAT_SETUP void make_copy(Shadow& shadow) {
        const auto take = [&](std::size_t bytes) {
            blocks_.push_back(takes_turn_ ? memory().take(queue_, bytes) : CheckMemory::allocate(queue_, bytes));
            return blocks_.back().memory.get();
        };
        ShadowMemory& made = shadow.memory = {.copy = take(shadow.total), .slot = static_cast<cl_uint>(copies_.size())};
        if (!is_exact_) {
            made.before =
                shadow.bytes() == 0 || may_copy_back_whole(shadow) ? nullptr : take(Inspector::data_unit_bytes(shadow));
            made.found = found_ = found_ ? found_ : take(2 * sizeof(cl_uint) * kernel_.signature.parameters.size());
            inspector().mark(command_, name_, shadow);
        }
        if (shadow.bytes() != 0)
            copy_bytes(command_, name_, {shadow.root().handle.get(), shadow.begin}, {made.copy, shadow.front},
                       shadow.bytes());
        if (made.before)
            copy_bytes(command_, name_, Inspector::data_units(shadow, made.copy), {made.before, 0},
                       Inspector::data_unit_bytes(shadow));
    }

    /// Points the kernel's arguments at the copy.
    CLEAT_SETUP void redirect(const Shadow& shadow) {
        const auto set = [&](cl_uint index, std::size_t size, const void* value) {
            check(api::clSetKernelArg(kernel_.handle.get(), index, size, value), "set an argument for CLEAT_CHECK");
        };
        for (const BufferUse& use : shadow.uses) {
            const cl_buffer_region region{shadow.place_of(use), (std::max)(use.bytes, std::size_t{1})};
            const cl_ulong wide = region.origin;
            const auto narrow = static_cast<cl_uint>(wide);
            cl_mem given = shadow.memory.copy;
            if (use.offset_bytes == sizeof wide) {
                set(use.index + 1, sizeof wide, &wide);
            } else if (use.offset_bytes != 0) {
                set(use.index + 1, sizeof narrow, &narrow);
            } else if (region.size != shadow.total) {
                for (CheckBlock& block : blocks_)
                    if (block.memory.get() == shadow.memory.copy)
                        given = block.part(region);
            }
            set(use.index, sizeof(cl_mem), &given);
        }
    }

    [[nodiscard]] CheckMemory& memory() const { return queue_.context.slot<CheckMemory>(); }
    [[nodiscard]] Inspector& inspector() const { return queue_.context.slot<Inspector>(); }

    Command& command_;
    KernelState& kernel_;
    LaunchCheck& check_;
    QueueState& queue_ = command_.state();
    LaunchOrder& order_ = *queue_.launch_order;
    std::string_view name_ = kernel_.signature.name;
    const CheckOptions& options_ = Internals::state(queue_.context).check_options;
    bool is_skipped_ = is_skipped(options_, name_);
    /// The copies have no guards, so that a driver which checks bounds itself sees their ends.
    bool is_exact_ = queue_.quirks.checks_bounds && queue_.check == CheckMode::bounds;
    bool takes_turn_ = false;
    EventPtr ready_, signal_; ///< Set if the launch takes its turn later. The pieces wait for the signal.
    std::list<Shadow> copies_;
    std::list<CheckBlock> blocks_;
    cl_mem found_ = nullptr; ///< The block in which the inspector leaves its findings.
    std::shared_ptr<std::vector<cl_uint>> findings_;
};

} // namespace cleat::inline CLEAT_ABI::detail
