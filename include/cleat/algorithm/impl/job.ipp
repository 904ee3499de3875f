#pragma once

#include <cleat/algorithm/detail/job.hpp>
#include <cleat/algorithm/detail/programs.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// Sets all the arguments of a launch. They need no checks: the job has checked the ranges, and every argument has its
/// parameter's exact type.
struct Job::Arguments {
    const Job& job;
    std::initializer_list<ExtraArgument> extras;
    std::vector<std::optional<std::uint64_t>>& numbers;

    static constexpr bool has_hooks = false;
    static void check(Cursor&) {}
    static void before(Cursor&) {}
    static void after(Cursor&) {}

    void set(Cursor& cursor) const {
        const auto number = [&](std::uint64_t value, bool wide) {
            const ArgumentSlot slot = cursor.next();
            std::optional<std::uint64_t>& known = numbers.at(slot.index());
            if (known == value)
                return;
            known.reset();
            const auto narrow = static_cast<cl_uint>(value);
            if (wide)
                slot.set_bytes(&value, sizeof value);
            else
                slot.set_bytes(&narrow, sizeof narrow);
            known = value;
        };
        auto large = job.large_values_.begin();
        for_each_argument(
            job.spec_,
            [&](const NamedRange& range, const Binding* binding) {
                const ArgumentSlot slot = cursor.next();
                const BufferState& buffer = *range.operand->buffer;
                if (BufferSetter::set_handle(slot, buffer.handle ? buffer : *job.placeholder_)) [[unlikely]] {
                    BufferSetter::note(slot, use_of(CheckedRange{job.name(), range, binding}));
                    numbers.at(slot.index() + 1).reset(); // CLEAT_CHECK also sets the offset argument
                }
                number(range.operand->offset, job.config_.has_int64);
            },
            [&](const NamedValue& value, const Binding*) {
                if (value.element.size == 0)
                    number(value.number, job.spec_.wide);
                else if (!value.element.declared)
                    cursor.next().set_bytes(value.bytes, value.element.size);
                else if (goes_in_buffer(value.element))
                    cursor.next().set_memory((*large++)->handle.get());
                else
                    set_pieces(cursor, value);
            });
        number(job.count_, job.spec_.wide);
        number(job.aligned_, false);
        for (const ExtraArgument& extra : extras) {
            if (extra.is_memory)
                cursor.next().set_memory(extra.memory ? extra.memory : job.placeholder_->handle.get());
            else
                number(extra.number, job.spec_.wide);
        }
    }

    [[nodiscard]] BufferUse use_of(const CheckedRange& one) const {
        const Operand& operand = *one.range.operand;
        const Scalar scalar = one.range.is_moved ? Scalar::none : operand.element.scalar;
        BufferUse use = BufferUse::of(operand.region(), {.scalar = scalar, .lanes = operand.element.lanes},
                                      can_write(one.range.use), text({job.name(), ", ", one.role()}));
        use.offset_bytes = job.offset_type().size;
        return use;
    }

    static void set_pieces(Cursor& cursor, const NamedValue& value) {
        for (std::size_t at = 0; at < value.element.size; at += sizeof(ValuePiece)) {
            ValuePiece piece{};
            std::memcpy(&piece, static_cast<const char*>(value.bytes) + at,
                        (std::min)(sizeof piece, value.element.size - at));
            cursor.next().set_bytes(&piece, sizeof piece);
        }
    }
};

CLEAT_INLINE Job::Job(const char* algorithm, AnyQueue on, Family family, std::size_t count)
    : on_{on}, queue_{Internals::state(on.queue)}, programs_{queue_.context.slot<AlgorithmPrograms>()},
      config_{programs_.config(queue_.device)}, count_{count}, spec_{.algorithm = algorithm,
                                                                     .family = family,
                                                                     .wide = count > config_.max_32_bit_count,
                                                                     .largest = 1},
      scratch_{on.queue} {}

CLEAT_INLINE void Job::range(const char* name, const Operand& operand, Access use, AccessPattern pattern,
                             ElementType as) {
    spec_.ranges.add({name, &operand, as.size != 0 ? as : operand.element, use, pattern, as.size != 0});
    spec_.wide |= operand.count > config_.max_32_bit_count;
    if (operand.count > 1 && operand.start() % sizeof(cl_uint4) != 0)
        aligned_ = 0;
}

CLEAT_INLINE void Job::result(const char* range_name, const Result& result) {
    if (result.range && result.range->count != 1)
        fail(CL_INVALID_VALUE,
             {name(), ": ", result.range->role, " must be one element and has ", result.range->count, "; use slice()"});
    if (!result.range) {
        to_host_ = &result;
        const ElementType& element = fetched_.element.size != 0 ? fetched_.element : result.element;
        fetched_ = {"the result", scratch(ScratchUse::result, element.size), {}, 0, 1, element};
    }
    range(range_name, result.range ? *result.range : fetched_, Access::write_only,
          spec_.family == Family::reduce ? AccessPattern::after_reads : AccessPattern::anywhere);
}

CLEAT_INLINE void Job::count_result(const Result& count) {
    if (count.range)
        check_index_width(name(), *count.range, count_);
    else if (!config_.has_int64) // kernels then write only the low half of the count
        fetched_.element = offset_type();
    result("result", count);
}

CLEAT_INLINE void Job::value(const char* name, const ElementType& element, const void* bytes) {
    spec_.values.add({name, element, bytes ? bytes : zeros_.assign(element.size, 0).data()});
}

CLEAT_INLINE void Job::operation(const AnyOperation& operation, const ElementType& type) {
    function({.purpose = Purpose::operation,
              .snippet = operation.snippet,
              .result = type,
              .x = type,
              .builtin = operation.builtin});
    set_sum_type(type);
    define("SUMS");
    define("COMMUTATIVE", operation.builtin);
}

CLEAT_INLINE void Job::set_sum_type(const ElementType& element) {
    spec_.sum = element;
    fit_in_tiles(element.held_size());
    set_sum_size(element.held_size());
}

CLEAT_INLINE void Job::add_sources(std::initializer_list<std::string_view> constants) {
    for (const std::string_view constant : constants)
        spec_.sources.add(constant.data());
}

CLEAT_INLINE void Job::request_chain(bool wanted) {
    chained_ = wanted && config_.chain_block != 0 && spec_.summed <= 2 * sizeof(cl_ulong);
    define("CHAIN_BLOCK", chained_ ? config_.chain_block : 0);
}

CLEAT_INLINE std::pair<std::shared_ptr<BufferState>, cl_uint> Job::board(std::size_t groups) {
    if (groups < 2)
        return {};
    return scratch_.stamped(ScratchUse::board, (groups + groups / config_.chain_block) * 2 * sum_bytes(spec_.summed),
                            1);
}

CLEAT_INLINE std::vector<Event> Job::acquire_arrays() {
    std::vector<std::pair<ArrayState*, bool>> uses;
    for_each_range(spec_, [&](const CheckedRange& one) {
        ArrayState* const array = one.range.operand->array.get();
        if (!array)
            return;
        const auto found = std::find_if(uses.begin(), uses.end(), [&](auto& use) { return use.first == array; });
        (found != uses.end() ? *found : uses.emplace_back(array, false)).second |= can_write(one.range.use);
    });
    std::vector<Event> events;
    for (const auto& [array, writes] : uses) {
        for (Event& event : array->acquire(on_.queue, writes, on_.async != nullptr))
            events.push_back(std::move(event));
        arrays_.emplace_back(*array, on_.queue, writes);
    }
    return events;
}

CLEAT_INLINE const Shape& Job::start() {
    check_ranges(spec_, on_.queue);
    if (spec_.wide && !config_.has_int64)
        fail(CL_INVALID_VALUE, {name(), ": ", queue_.device.name(), " has no 64-bit integers, which more than ",
                                config_.max_32_bit_count, " elements need"});
    program_ = programs_.get(queue_.device, spec_);
    shape_ = &program_->shape;
    chunks_ = chunks_for(*shape_, count_);
    for_each_argument(
        spec_, [](const NamedRange&, const Binding*) {},
        [&](const NamedValue& value, const Binding*) {
            if (goes_in_buffer(value.element))
                large_values_.push_back(create_buffer(queue_.context, 1, value.element.size,
                                                      {.access = Access::read_only}, CL_MEM_COPY_HOST_PTR,
                                                      value.bytes));
        });
    const std::vector<Event> events = acquire_arrays();
    if (on_.async)
        sequence_.emplace(events.empty() ? *on_.async : async_.emplace(on_.queue.async(on_.async->events(), events)));
    else if (!events.empty())
        on_.queue.barrier(events);
    scope_.emplace(queue_);
    return *shape_;
}

CLEAT_INLINE std::shared_ptr<BufferState> Job::scratch(ScratchUse use, std::size_t bytes) {
    return bytes != 0 ? scratch_.get(use, bytes) : nullptr;
}

CLEAT_INLINE std::shared_ptr<BufferState> Job::sums(std::size_t count) {
    return scratch(ScratchUse::sums, count * sum_bytes(spec_.summed));
}

CLEAT_INLINE void Job::launch(std::string_view step, std::size_t groups, std::initializer_list<ExtraArgument> extras) {
    const auto& kernels = program_->kernels;
    const auto found = std::find_if(kernels.begin(), kernels.end(), [&](auto& one) { return one.step == step; });
    if (found == kernels.end())
        fail(CL_INVALID_KERNEL_NAME, {"the driver built an algorithm without its kernel \"", step, "\""});
    bool has_null = std::any_of(extras.begin(), extras.end(), [](auto& one) { return one.is_memory && !one.memory; });
    for_each_range(spec_, [&](const CheckedRange& one) { has_null |= !one.range.operand->buffer->handle; });
    if (has_null && !placeholder_)
        placeholder_ = scratch(ScratchUse::placeholder, 1);
    KernelState& kernel = Internals::state(found->kernel);
    Launcher::run(on_.queue, kernel, Range{groups * shape_->group}.group(shape_->group),
                  kernel.signature.parameters.size(), Arguments{*this, extras, found->numbers});
}

CLEAT_INLINE void Job::copy(const Region& from, const Region& to) const {
    Command command{on_.queue};
    enqueue_copy(command, from, to);
}

CLEAT_INLINE void Job::clear(const Region& region) const {
    constexpr cl_ulong zero = 0;
    Command command{on_.queue};
    check_use(command, *region.buffer, "fill a buffer", Access::none);
    enqueue_fill(command, region, &zero);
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
        scope.defer({.waits = {{verdict.event}}});
    scope.add(std::move(verdict));
}

CLEAT_INLINE Event Job::read_result(const Event& done) const {
    const auto judge = [algorithm = name(), role = limited_ ? limited_->role : "",
                        room = limited_ ? limited_->count : 0, count = static_cast<const std::size_t*>(to_host_->data),
                        owner = to_host_->owner] {
        if (*count > room)
            fail(CL_INVALID_VALUE, {algorithm, ": ", role, " has ", room, " elements, and the result needs ", *count});
    };
    if (!on_.async) {
        Command command{on_.queue};
        enqueue_read(command, fetched_.region(), to_host_->data);
        if (limited_)
            judge();
        return {};
    }
    const Async after = on_.queue.async(done, on_.async->events());
    Command command{after};
    command.keep_alive(to_host_->owner);
    enqueue_read(command, fetched_.region(), to_host_->data);
    Event read = command.event();
    if (limited_)
        add_verdict({nullptr, judge}, read);
    return read;
}

CLEAT_INLINE Event Job::finish() {
    Verdict on_indices = host_report_ ? read_report() : Verdict{};
    Event done = sequence_ ? sequence_->end() : Event{};
    sequence_.reset();
    if (on_indices.event)
        add_verdict(std::move(on_indices), done);
    scope_->end();
    if (on_.async)
        for (ArrayUse& use : arrays_)
            use.end(done);
    if (to_host_)
        done = read_result(done);
    scratch_.end(on_.async || to_host_ || !scratch_.needs_event() ? done : on_.queue.marker());
    return done;
}

} // namespace cleat::inline CLEAT_ABI::detail
