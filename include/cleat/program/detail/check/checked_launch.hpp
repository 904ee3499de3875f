/// \file
/// A launch under `CLEAT_CHECK`: the kernel works on guarded copies, and its changes are copied back.
#pragma once

#include <cleat/memory/detail/check/watch.hpp>
#include <cleat/program/detail/check/inspector.hpp>
#include <cleat/program/detail/launch/kernel_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class CheckedLaunch {
public:
    CheckedLaunch(Command& command, KernelState& kernel)
        : command_{command}, queue_{command.state()}, kernel_{kernel}, name_{kernel.signature.name},
          is_exact_{queue_.quirks.checks_bounds && queue_.check == CheckMode::bounds} {
        command.never_block();
    }

    CLEAT_SETUP void add(BufferUse use) {
        const std::shared_ptr<BufferWatch>& watch = use.root->watch;
        if (!watch)
            return add(use.root->handle.get());
        if (use.bytes == 0)
            return;
        if (watch->note_use(command_, !use.writes))
            log(LogLevel::warn, {use.subject, ": nothing has written this buffer"});
        uses_.push_back(std::move(use));
    }

    /// An argument that is not guarded.
    void add(cl_mem raw) {
        if (raw)
            unguarded_.push_back(raw);
    }

    /// The kernel may wait for the host, so the launch must not wait for it.
    void expect_dialogue() { has_dialogue_ = true; }

    /// Under the kernel's lock, once its arguments are set.
    template <class EnqueueKernel>
    void enqueue(const EnqueueKernel& enqueue_kernel) {
        if (!uses_.empty()) {
            memory_ = &queue_.context.slot<CheckMemory>();
            inspector_ = is_exact_ ? nullptr : &queue_.context.slot<Inspector>();
        }
        const std::lock_guard order{queue_.timeline.order}; // first, as a `Turn` takes them
        const std::lock_guard gates{queue_.timeline.gates->mutex};
        copy_in();
        enqueue_kernel();
        copy_out();
    }

    /// Blocks and throws for a fault, or leaves that to a later wait.
    CLEAT_SETUP void conclude() {
        for (Shadow& shadow : copies_)
            for (BufferUse& use : shadow.uses)
                use.root.reset(); // a verdict that is put off must not keep the context alive
        const auto shadows = share<std::list<Shadow>>(std::move(copies_));
        const bool done = command_.conclude(name_, has_dialogue_, [shadows, findings = findings_] {
            for (const Shadow& shadow : *shadows)
                if (const std::size_t first = std::size_t{2} * shadow.memory.slot; findings)
                    Inspector::judge(shadow, (*findings)[first], (*findings)[first + 1]);
        });
        if (found_.memory)
            blocks_.push_back(std::move(found_));
        for (CheckBlock& block : blocks_) {
            block.busy_on = done ? std::nullopt
                                 : std::optional<std::weak_ptr<QueueState>>{Internals::shared_state(command_.queue())};
            if (done || queue_.timeline.in_order)
                memory_->give_back(std::move(block));
        }
    }

private:
    CLEAT_SETUP void copy_in() {
        for (Shadow& shadow : plan_shadows(std::move(uses_), is_exact_)) {
            if (has_unguarded_alias(shadow))
                continue;
            shadow.lay_out((std::max)(queue_.limits.alignment, sizeof(cl_ulong16)), !is_exact_);
            if (shadow.total > queue_.limits.max_allocation) {
                warn_of_no_room(shadow);
                continue;
            }
            const std::size_t held = blocks_.size();
            try {
                make_copy(shadow);
                copies_.push_back(std::move(shadow));
            } catch (const Error& error) {
                if (!means_no_room(error.code()))
                    throw;
                while (blocks_.size() > held)
                    blocks_.pop_back();
                memory_->free_idle();
                warn_of_no_room(shadow);
            }
        }
        for (const Shadow& shadow : copies_)
            redirect(shadow, shadow.memory.copy);
    }

    CLEAT_SETUP void copy_out() {
        for (const Shadow& shadow : copies_) {
            if (!is_exact_)
                inspector_->inspect(command_, name_, shadow);
            if (!shadow.memory.before && shadow.writes())
                copy_bytes(command_, name_, {shadow.memory.copy, shadow.front},
                           {shadow.root().handle.get(), shadow.begin}, shadow.bytes());
        }
        if (!copies_.empty() && !is_exact_)
            findings_ = fetch_findings(command_, name_, found_.memory.get(), 2 * copies_.size());
        if (copies_.empty() || !command_.will_run())
            return;
        const Event done = command_.event();
        for (const Shadow& shadow : copies_) {
            BufferWatch& watch = *shadow.root().watch;
            watch.launches.push_back(done);
            if (!shadow.memory.before && !is_exact_)
                watch.overwriting = done;
        }
    }

    /// The kernel would not see its own writes through that.
    [[nodiscard]] CLEAT_SETUP bool has_unguarded_alias(const Shadow& shadow) const {
        cl_mem root = shadow.root().handle.get();
        return std::any_of(unguarded_.begin(), unguarded_.end(), [&](cl_mem raw) {
            return raw == root || try_query<cl_mem>(raw, CL_MEM_ASSOCIATED_MEMOBJECT) == root;
        });
    }

    CLEAT_SETUP void warn_of_no_room(const Shadow& shadow) {
        if (!kernel_.ran_unguarded.exchange(true))
            log(LogLevel::warn,
                {shadow.uses.front().subject, ": ", queue_.device.name(), " has no room for a guarded copy of ",
                 shadow.bytes(), " bytes, so it runs unguarded"});
    }

    /// Whether all of the copy may simply go back, as nothing else can change the buffer meanwhile.
    [[nodiscard]] bool is_left_alone(const Shadow& shadow) const {
        return shadow.bytes() > small_shadow && queue_.check != CheckMode::nan && queue_.timeline.in_order &&
               queue_.timeline.gates->open == 0 && !has_dialogue_ && !shadow.root().watch->shared;
    }

    CLEAT_SETUP void make_copy(Shadow& shadow) {
        const auto take = [&](std::size_t bytes) {
            return blocks_.emplace_back(memory_->take(command_.queue(), bytes, is_exact_)).memory.get();
        };
        if (!is_exact_ && !has_dialogue_) // a simulator runs one command at a time
            shadow.root().watch->order(command_);
        ShadowMemory& made = shadow.memory = {.copy = take(shadow.total), .slot = static_cast<cl_uint>(copies_.size())};
        if (!is_exact_) {
            made.before = is_left_alone(shadow) ? nullptr : take(Inspector::data_unit_bytes(shadow));
            if (!found_.memory)
                found_ =
                    memory_->take(command_.queue(), 2 * sizeof(cl_uint) * kernel_.signature.parameters.size(), false);
            made.found = found_.memory.get();
            inspector_->mark(command_, name_, shadow);
        }
        copy_bytes(command_, name_, {shadow.root().handle.get(), shadow.begin}, {made.copy, shadow.front},
                   shadow.bytes());
        if (made.before)
            copy_bytes(command_, name_, Inspector::data_units(shadow, made.copy), {made.before, 0},
                       Inspector::data_unit_bytes(shadow));
    }

    /// Points the kernel's arguments at the copy.
    CLEAT_SETUP void redirect(const Shadow& shadow, cl_mem copy) {
        const auto set = [&](cl_uint index, std::size_t size, const void* value) {
            check(api::clSetKernelArg(kernel_.handle.get(), index, size, value), "set an argument for CLEAT_CHECK");
        };
        for (const BufferUse& use : shadow.uses) {
            const cl_buffer_region region{shadow.place_of(use), use.bytes};
            cl_mem given = copy;
            if (use.offset_bytes != 0) {
                const cl_ulong wide = region.origin;
                const auto narrow = static_cast<cl_uint>(wide);
                use.offset_bytes == sizeof wide ? set(use.index + 1, sizeof wide, &wide)
                                                : set(use.index + 1, sizeof narrow, &narrow);
            } else if (region.size != shadow.total) {
                given = parts_
                            .emplace_back(create("create a sub-buffer for CLEAT_CHECK", api::clCreateSubBuffer, copy,
                                                 cl_mem_flags{0}, cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION},
                                                 &region))
                            .get();
            }
            set(use.index, sizeof(cl_mem), &given);
        }
    }

    Command& command_;
    QueueState& queue_;
    KernelState& kernel_;
    std::string_view name_;
    bool is_exact_; ///< The copies have no guards, so that the driver sees their ends.
    bool has_dialogue_ = false;
    CheckMemory* memory_ = nullptr;
    Inspector* inspector_ = nullptr;
    std::list<BufferUse> uses_;
    std::list<cl_mem> unguarded_;
    std::list<Shadow> copies_;
    std::list<CheckBlock> blocks_;
    CheckBlock found_;
    std::list<Handle<cl_mem>> parts_;
    std::shared_ptr<std::vector<cl_uint>> findings_;
};

} // namespace cleat::inline CLEAT_ABI::detail
