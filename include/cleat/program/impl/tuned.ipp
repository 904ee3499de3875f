#pragma once

#include <cleat/core/detail/scope_exit.hpp>
#include <cleat/program/detail/launch/enqueue_kernel.hpp>
#include <cleat/program/detail/tuning/kernel_tuning.hpp>
#include <cleat/program/each.hpp>
#include <cleat/program/tuned.hpp>
#include <cleat/runtime/detail/side_work.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// One launch of a `tuned` range.
struct TunedLaunch : KernelLaunch {
    QueueState& queue = command.state();
    bool is_as_each = false; ///< With no shape, the range is split as by `each`.

    /// Returns the pieces that cover the range with work-groups of this shape.
    [[nodiscard]] Cover cover(const Size3& shape) const {
        const Grid grid{whole.offset, range.size().values(), shape};
        if (shape == no_shape)
            return is_as_each ? Cover{split_range(whole, group_policy(queue, limits))} : Cover{whole};
        if (divides(shape, grid.size))
            return Cover{grid};
        // Rounding must not add global ids beyond 31 bits, which some drivers mishandle.
        const bool is_short =
            std::equal(grid.offset.begin(), grid.offset.end(), grid.size.begin(),
                       [](std::size_t offset, std::size_t size) { return fits(offset, size, INT32_MAX); });
        if (is_short && range.rounds_up())
            return cover_by_rounding(grid);
        return may_shift(grid.offset, volume(shape)) && may_split(kernel)
                   ? cover_by_splitting(grid, queue.limits.is_cpu)
                   : cover_by_shrinking(grid);
    }

    /// Calls `enqueue(grid)` for each piece. Returns false if there is no piece, or the driver refuses the shape.
    template <class Enqueue>
    [[nodiscard]] bool run(const Size3& shape, const Enqueue& enqueue) const {
        const Cover pieces = cover(shape);
        for (std::size_t index = 0; index < pieces.count; ++index) {
            const cl_int code = enqueue(pieces.grids[index]);
            if (code != CL_SUCCESS && (index != 0 || shape == no_shape || code == CL_MEM_OBJECT_ALLOCATION_FAILURE))
                fail(pieces.grids[index], code);
            if (code != CL_SUCCESS)
                return false;
        }
        return pieces.count != 0;
    }

    [[nodiscard]] bool run_untimed(const Size3& shape) const {
        return run(shape, [&](const Grid& grid) { return try_piece(grid); });
    }

    /// Launches the kernel as a timed trial. Returns false if nothing was launched, so that the caller must launch the
    /// kernel.
    [[nodiscard]] CLEAT_SETUP bool run_trial(ShapeTrial& trial) const {
        const ScopeExit publish{[&] { trial.is_enqueued = true; }};
        try {
            return queue.has_times ? time_here(trial) : time_on_side_queue(trial);
        } catch (const Error& error) { // a full device says nothing about the shape
            trial.was_made = trial.was_made && error.code() != CL_MEM_OBJECT_ALLOCATION_FAILURE;
            throw;
        }
    }

private:
    [[nodiscard]] CLEAT_SETUP bool time_here(ShapeTrial& trial) const {
        command.need_event();
        return run(trial.shape, [&](const Grid& grid) {
            const cl_int code = try_piece(grid);
            if (code == CL_SUCCESS && command.will_run())
                note_piece(trial, command.last_piece());
            return code;
        });
    }

    [[nodiscard]] CLEAT_SETUP bool time_on_side_queue(ShapeTrial& trial) const {
        // If the side queue were in order for an out-of-order queue, it would tie independent launches together.
        const cl_command_queue_properties order =
            queue.options.out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
        if (!queue.timing_queue)
            queue.timing_queue = Handle{api::clCreateCommandQueue(queue.raw_context, queue.raw_device,
                                                                  CL_QUEUE_PROFILING_ENABLE | order, nullptr)};
        if (!queue.timing_queue) // the search then gets no times, and ends
            return false;
        trial.was_made = false;
        const SideWork work{command};
        if (!work.start())
            return false;
        trial.was_made = true;
        const auto end_work = [&] {
            if (!trial.last)
                return;
            api::clFlush(queue.timing_queue.get());
            work.end_with(trial.last, {CommandKind::kernel, kernel.signature.name});
        };
        bool ran = false;
        try {
            ran = run(trial.shape, [&](const Grid& grid) {
                const auto call = [&](const Ticket& t) { return call_driver(t, grid); };
                CommandPiece piece{
                    {}, call, CommandForm::internal, {trial.last ? trial.last : work.start()}, queue.new_event()};
                const cl_int code = piece.enqueue(queue.timing_queue.get());
                if (code == CL_SUCCESS)
                    note_piece(trial, piece.event);
                return code;
            });
        } catch (...) {
            end_work();
            throw;
        }
        end_work();
        return ran;
    }

    static void note_piece(ShapeTrial& trial, const EventPtr& piece) {
        trial.first = trial.first ? trial.first : piece;
        trial.last = piece;
    }
};

CLEAT_INLINE void enqueue_tuned(const KernelLaunch& given) {
    TunedLaunch launch{given};
    const auto& [command, kernel, limits, range, whole] = given;
    const QueueState& queue = command.state();
    if (queue.quirks.gives_no_times)
        return enqueue_each(given);
    const Size3& items = range.size().values();
    if (const SettledLaunch& last = kernel.settled;
        last.size == items && last.plain_group == whole.group && last.device == queue.raw_device &&
        last.dimensions == launch.dimensions() && launch.try_piece({whole.offset, items, last.group}) == CL_SUCCESS)
        return;
    if (!kernel.tuning)
        kernel.tuning = KernelTuning::of(kernel, limits);
    Size3 shape = no_shape;
    std::shared_ptr<ShapeTrial> trial;
    bool is_final = true;
    if (!kernel.tuning->is_plain) {
        const std::lock_guard lock{kernel.tuning->mutex};
        SizeClass& size = kernel.tuning->class_of({queue, range}, kernel, queue, limits);
        launch.is_as_each = size.key.starts_as_each() && may_split(kernel);
        if (!size.is_settled() && size.can_learn_from([&](const Size3& one) { return launch.cover(one).count != 0; })) {
            trial = size.next_trial(command.will_run() && !queue.user_events->must_track(queue.tracked), volume(items));
            is_final = size.is_settled();
            if (is_final)
                kernel.tuning->remember(size);
        }
        shape = size.choice();
        is_final = is_final && (size.is_settled() || shape == no_shape);
    }
    if (is_final && whole.size == items && (shape == no_shape ? !launch.is_as_each : divides(shape, items)))
        kernel.settled = {queue.raw_device, launch.dimensions(), items, whole.group,
                          shape == no_shape ? whole.group : shape};
    if (trial && launch.run_trial(*trial))
        return;
    if (!launch.run_untimed(shape))
        static_cast<void>(launch.run_untimed(no_shape));
}

} // namespace cleat::inline CLEAT_ABI::detail
