#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/programs.hpp>
#include <cleat/algorithm/detail/stage_arguments.hpp>
#include <cleat/runtime/detail/sequence_scope.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE_FAST Job::Job(const char* algorithm, AnyQueue on, BadIndex on_bad)
    : algorithm_{algorithm}, on_{on}, on_bad_{on_bad}, queue_{Internals::state(on.queue)},
      programs_{queue_.context.slot<AlgorithmPrograms>()}, config_{programs_.config(queue_.device)}, scratch_{
                                                                                                         on.queue} {}

CLEAT_INLINE Operand Job::temporary(ScratchUse use, const ElementType& element, std::size_t count) {
    return {
        "the temporary", scratch_.get(use, saturating_multiply(count, element.size)), {}, 0, count, element, {}, true};
}

CLEAT_INLINE std::shared_ptr<HostSlot> Job::direct_slot() const {
    return config_.create_host_buffer && !on_.async
               ? queue_.context.slot<HostSlots>().for_kernels(queue_, config_.create_host_buffer)
               : nullptr;
}

CLEAT_INLINE const Operand& Job::result(const Result& result, Access access) {
    if (result.range && result.range->count != 1)
        fail(CL_INVALID_VALUE,
             {name(), ": ", result.range->role, " must be one element and has ", result.range->count, "; use slice()"});
    if (result.range)
        return *result.range;
    to_host_ = &result;
    if (access == Access::write_only && result.element.size <= host_slot_bytes)
        result_slot_ = direct_slot();
    if (result_slot_)
        return fetched_ = {"the result", result_slot_->buffer(), {}, result_slot_->offset(), 1, result.element, {},
                           true};
    return fetched_ = temporary(ScratchUse::result, result.element, 1);
}

CLEAT_INLINE const Operand& Job::count_result(const Result& count, std::size_t highest, Access access) {
    const Operand& range = result(count, access);
    if (count.range)
        check_index_width(name(), range, highest);
    else if (!config_.has_int64) // kernels then write only the low half of the count
        fetched_.element = element_of<cl_uint>;
    return range;
}

CLEAT_INLINE_FAST Stage& Job::add_stage(Recipe&& recipe) {
    if (recipe.is_wide && !config_.has_int64)
        fail(CL_INVALID_VALUE, {name(), ": ", queue_.device.name(), " has no 64-bit integers, which more than ",
                                config_.max_32_bit_count, " elements need"});
    Stage& added = stages_.emplace_back(std::move(recipe));
    for (const RangeArgument& range : added.recipe.ranges) {
        if (range.operand.is_internal)
            continue;
        check_usable(name(), on_.queue, range);
        for (const Stage& stage : stages_) {
            if (&stage == &added && !can_write(range.access))
                continue;
            for (const RangeArgument& other : stage.recipe.ranges) {
                check_no_overlap(name(), range, other);
                if (&stage != &added)
                    check_no_overlap(name(), other, range);
            }
        }
    }
    added.reports = on_bad_ == BadIndex::report && !added.recipe.checks.empty();
    if (added.reports)
        added.first_check = reporter_.add(added.recipe.checks);
    for (const KernelValue& value : added.recipe.values)
        if (goes_in_buffer(value.element))
            added.large_values.push_back(create_buffer(queue_.context, 1, value.element.size,
                                                       {.access = Access::read_only}, CL_MEM_COPY_HOST_PTR,
                                                       value.bytes.data()));
    return added;
}

CLEAT_INLINE_FAST Plan& Job::new_plan(Stage& stage, std::size_t max_group) {
    return stage.plan.emplace(stage.recipe, stage.recipe.tiling(max_group), scratch_);
}

CLEAT_INLINE_FAST std::size_t Job::find_program(Stage& stage) {
    auto program = programs_.get(queue_.device, stage.recipe, *stage.plan, stage.reports);
    const auto is_null = [](const std::shared_ptr<BufferState>& buffer) { return !buffer || !buffer->handle; };
    if (std::any_of(stage.recipe.ranges.begin(), stage.recipe.ranges.end(),
                    [&](auto& one) { return is_null(one.operand.buffer); }) ||
        std::any_of(stage.plan->scratches.begin(), stage.plan->scratches.end(),
                    [&](auto& one) { return is_null(one.buffer); }))
        placeholder_ = scratch_.get(ScratchUse::placeholder, 1);
    const std::size_t allowed = program->allowed_group;
    if (allowed >= stage.plan->tiling.group)
        stage.program = std::move(program);
    return allowed;
}

CLEAT_INLINE_FAST std::vector<Event> Job::acquire_arrays(std::vector<ArrayUse>& uses) const {
    std::vector<std::pair<ArrayState*, bool>> arrays;
    for (const Stage& stage : stages_) {
        for (const RangeArgument& range : stage.recipe.ranges) {
            ArrayState* const array = range.operand.array.get();
            if (!array)
                continue;
            const auto found =
                std::find_if(arrays.begin(), arrays.end(), [&](auto& one) { return one.first == array; });
            (found != arrays.end() ? *found : arrays.emplace_back(array, false)).second |= can_write(range.access);
        }
    }
    std::vector<Event> events;
    for (const auto& [array, writes] : arrays) {
        for (Event& event : array->acquire(on_.queue, writes, on_.async != nullptr))
            events.push_back(std::move(event));
        uses.emplace_back(*array, on_.queue, writes);
    }
    return events;
}

CLEAT_INLINE_FAST void Job::enqueue(const Stage& stage, const Step& step) {
    if (step.kernel) {
        const AlgorithmKernel& found = stage.program->kernel(step.kernel);
        KernelState& kernel = Internals::state(found.kernel);
        const std::size_t group = stage.plan->tiling.group;
        return Launcher::run(
            on_.queue, kernel, Range{step.groups * group}.group(group), kernel.signature.parameters.size(),
            StageArguments{stage.recipe, *stage.plan, step, stage.large_values, stage.reports ? &reporter_ : nullptr,
                           stage.first_check, placeholder_.get(), found.numbers});
    }
    Command command{on_.queue};
    if (step.from)
        return enqueue_copy(command, {step.from, step.from_offset, step.bytes, 1},
                            {step.to, step.to_offset, step.bytes, 1});
    constexpr cl_uint zero = 0;
    check_use(command, *step.to, "fill a buffer", Access::none);
    enqueue_fill(command, {step.to, step.to_offset, step.bytes, sizeof zero}, &zero);
}

CLEAT_INLINE void Job::add_verdict(Verdict verdict, const Event& given) const {
    if (given) {
        verdict.event = Internals::shared_state(given);
        if (has_failed(*verdict.event)) // the event may then be another command's
            return;
        verdict.event->judge = verdict.judge;
    }
    const ExclusiveScope scope{queue_};
    // Under CLEAT_CHECK the call already waits for its kernels, and must then throw for this verdict too.
    if (queue_.deferred.report != Report::nothing)
        scope.defer(deferred_wait({verdict.event}));
    scope.add(std::move(verdict));
}

CLEAT_INLINE void Job::fetch_result() const {
    Command command{on_.queue};
    if (!result_slot_)
        return enqueue_read(command, fetched_.region(), to_host_->data);
    command.enqueue(
        {CommandKind::transfer, "wait for a result", fetched_.size_bytes(), Wait::for_host}, [&](const Ticket& t) {
            return t.blocking ? queue_.finish_in_driver() : enqueue_marker_or_barrier(CommandKind::marker, t);
        });
    std::memcpy(to_host_->data, result_slot_->data(), fetched_.size_bytes());
    result_slot_->may_be_written = false;
}

CLEAT_INLINE Event Job::read_result(const Event& done, const Verdict& on_indices) const {
    const auto judge = [algorithm = name(), role = limited_ ? limited_->role : "",
                        room = limited_ ? limited_->count : 0, count = static_cast<const std::size_t*>(to_host_->data),
                        owner = to_host_->owner] {
        if (*count > room)
            fail(CL_INVALID_VALUE, {algorithm, ": ", role, " has ", room, " elements, and the result needs ", *count});
    };
    if (!on_.async) {
        fetch_result();
        if (limited_)
            judge();
        return {};
    }
    const Async after = on_.queue.async(done, on_.async->events());
    Command command{after};
    command.keep_alive(to_host_->owner);
    enqueue_read(command, fetched_.region(), to_host_->data);
    Event read = command.event();
    const auto judge_both = [first = on_indices.judge, judge, is_limited = limited_ != nullptr] {
        if (first)
            first();
        if (is_limited)
            judge();
    };
    if (limited_ || on_indices.event)
        add_verdict({nullptr, judge_both}, read);
    return read;
}

CLEAT_INLINE void Job::free_slots_later() const {
    for (const std::shared_ptr<HostSlot>& slot : {result_slot_, reporter_.direct_slot()})
        if (slot && slot->may_be_written)
            ExclusiveScope{queue_}.add_unmarked([slot] { slot->may_be_written = false; });
}

CLEAT_INLINE_FAST Event Job::run() {
    if (reporter_.is_needed())
        reporter_.start(queue_, scratch_, direct_slot());
    for (HostSlot* const slot : {result_slot_.get(), reporter_.direct_slot().get()})
        if (slot)
            slot->may_be_written = true;
    try {
        return enqueue_all();
    } catch (const Error&) {
        free_slots_later();
        throw;
    }
}

CLEAT_INLINE_FAST Event Job::enqueue_all() {
    std::vector<ArrayUse> arrays;
    const std::vector<Event> events = acquire_arrays(arrays);
    std::optional<Async> extended;
    std::optional<SequenceScope> sequence;
    if (on_.async)
        sequence.emplace(events.empty() ? *on_.async : extended.emplace(on_.queue.async(on_.async->events(), events)));
    else if (!events.empty())
        on_.queue.barrier(events);

    ExclusiveScope scope{queue_};
    for (const Stage& stage : stages_)
        for (const Step& step : stage.plan->steps)
            enqueue(stage, step);
    Verdict on_indices = reporter_.is_needed() ? reporter_.verdict(name(), on_.queue, config_.has_int64) : Verdict{};
    Event done = sequence ? sequence->end() : Event{};
    sequence.reset();
    if (reporter_.direct_slot())
        scope.add_unmarked(std::move(on_indices.judge));
    else if (on_indices.event && !(to_host_ && on_.async))
        add_verdict(on_indices, done);
    scope.end();

    if (on_.async)
        for (ArrayUse& use : arrays)
            use.end(done);
    if (to_host_)
        done = read_result(done, on_indices);
    scratch_.end(on_.async || to_host_ || !scratch_.needs_event() ? done : on_.queue.marker());
    return done;
}

} // namespace cleat::inline CLEAT_ABI::detail
