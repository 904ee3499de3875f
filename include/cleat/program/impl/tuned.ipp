#pragma once

#include <cleat/program/detail/launch/enqueue_kernel.hpp>
#include <cleat/program/detail/tuning/kernel_tuning.hpp>
#include <cleat/program/tuned.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One launch of a `tuned` range.
struct TunedLaunch {
    Command& command;
    const KernelState& kernel;
    const Range& range;
    const Grid& whole; ///< As a plain launch would have it.
    QueueState& queue = command.state();
    std::size_t dimensions = range.size().dimensions();

    [[nodiscard]] Cover cover(const Size3& shape) const {
        const Grid grid{whole.offset, range.size().values(), shape};
        if (shape == no_shape)
            return Cover{whole};
        if (divides(shape, grid.size))
            return Cover{grid};
        // Not every driver takes larger offsets or ids.
        const bool is_short =
            std::equal(grid.offset.begin(), grid.offset.end(), grid.size.begin(),
                       [](std::size_t offset, std::size_t size) { return fits(offset, size, INT32_MAX); });
        if (is_short && range.rounds_up())
            return cover_by_rounding(grid);
        return is_short && may_split(kernel) ? cover_by_splitting(grid, queue.limits.is_cpu) : cover_by_shrinking(grid);
    }

    /// Calls `enqueue(grid)` for each piece. Returns false if there is none, or the driver refuses the shape.
    template <class Enqueue>
    [[nodiscard]] bool run(const Size3& shape, const Enqueue& enqueue) const {
        const Cover pieces = cover(shape);
        for (std::size_t index = 0; index < pieces.count; ++index) {
            const cl_int code = enqueue(pieces.grids[index]);
            if (code != CL_SUCCESS && (index != 0 || shape == no_shape))
                fail_enqueue(kernel, queue, pieces.grids[index], dimensions, code);
            if (code != CL_SUCCESS)
                return false;
        }
        return pieces.count != 0;
    }

    [[nodiscard]] bool run_untimed(const Size3& shape) const {
        return run(shape, [&](const Grid& grid) { return try_piece(command, kernel, grid, dimensions); });
    }

    /// Returns false if the kernel is yet to be launched.
    [[nodiscard]] CLEAT_SETUP bool run_trial(ShapeTrial& trial) const {
        const auto publish = [](ShapeTrial* ended) { ended->is_enqueued = true; };
        const std::unique_ptr<ShapeTrial, decltype(publish)> at_the_end{&trial};
        if (queue.options.profiling || queue.track)
            return time_here(trial);
        command.never_block();
        const bool ran = time_on_lane(trial);
        command.catch_up({"kernel", kernel.signature.name});
        return ran;
    }

private:
    /// On a queue that has profiling.
    [[nodiscard]] CLEAT_SETUP bool time_here(ShapeTrial& trial) const {
        command.need_event();
        return run(trial.shape, [&](const Grid& grid) {
            const cl_int code = try_piece(command, kernel, grid, dimensions);
            if (code == CL_SUCCESS && command.will_run())
                note_piece(trial, Internals::shared_state(command.waits().back()));
            return code;
        });
    }

    /// On a queue of its own, between two markers of the user's.
    [[nodiscard]] CLEAT_SETUP bool time_on_lane(ShapeTrial& trial) const {
        const QueueHold hold{queue.timeline};
        if (hold && !queue.timing_lane)
            queue.timing_lane = Handle{
                api::clCreateCommandQueue(queue.raw_context, queue.raw_device, CL_QUEUE_PROFILING_ENABLE, nullptr)};
        cl_command_queue lane = queue.timing_lane.get();
        const Event start = hold && lane ? command.hand_over() : Event{};
        trial.was_made = start || (hold && !lane); // with no lane the search ends, for want of times
        if (!start)
            return false;
        cl_event after = Internals::state(start).handle.get();
        try {
            const bool ran = run(trial.shape, [&](const Grid& grid) {
                cl_event raw = nullptr;
                const cl_int code = call_driver({lane, CL_FALSE, 1, &after, &raw}, kernel, grid, dimensions);
                if (code == CL_SUCCESS)
                    note_piece(trial, make_event(Internals::shared_state(command.queue()), raw));
                return code;
            });
            if (ran) {
                check(api::clFlush(lane), "flush a queue");
                command.take_back(trial.last->handle.get());
            }
            return ran;
        } catch (...) { // nothing may overtake what is under way
            api::clFinish(lane);
            throw;
        }
    }

    static void note_piece(ShapeTrial& trial, const std::shared_ptr<EventState>& piece) {
        trial.first = trial.first ? trial.first : piece;
        trial.last = piece;
    }
};

CLEAT_INLINE void enqueue_tuned(Command& command, const KernelState& kernel, const KernelLimits& limits,
                                const Range& range, const Grid& whole) {
    const TunedLaunch launch{command, kernel, range, whole};
    const QueueState& queue = command.state();
    const Size3& items = range.size().values();
    if (const SettledLaunch& last = kernel.settled;
        last.size == items && last.plain_group == whole.group && last.device == queue.raw_device &&
        last.dimensions == launch.dimensions &&
        try_piece(command, kernel, {whole.offset, items, last.group}, launch.dimensions) == CL_SUCCESS)
        return;
    if (!kernel.tuning)
        kernel.tuning = KernelTuning::of(kernel, limits);
    Size3 shape = no_shape;
    std::shared_ptr<ShapeTrial> trial;
    bool is_final = true;
    if (!kernel.tuning->is_plain) {
        const std::lock_guard lock{kernel.tuning->mutex};
        SizeClass& size = kernel.tuning->class_of({queue, range}, kernel, queue, limits);
        if (!size.is_settled() && size.can_learn_from([&](const Size3& one) { return launch.cover(one).count != 0; })) {
            trial = size.next_trial(command.will_run() && !queue.timeline.minds_gates(), volume(items));
            is_final = size.is_settled();
        }
        shape = size.choice();
        is_final = is_final && (size.is_settled() || shape == no_shape);
    }
    if (is_final && whole.size == items && (shape == no_shape || divides(shape, items)))
        kernel.settled = {queue.raw_device, launch.dimensions, items, whole.group,
                          shape == no_shape ? whole.group : shape};
    if (trial && launch.run_trial(*trial))
        return;
    if (!launch.run_untimed(shape))
        static_cast<void>(launch.run_untimed(no_shape));
}

} // namespace cleat::inline CLEAT_ABI::detail
