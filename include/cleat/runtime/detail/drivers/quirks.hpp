/// \file
/// Driver behaviour that the specification does not promise. Other code tests for a behaviour, never for a vendor.
#pragma once

#include <cleat/runtime/device.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The behaviours of one device's driver. In each comment, "it" is the driver.
struct Quirks {
    bool cancels_early = false;          ///< It cancels a command early, so later commands overtake earlier ones.
    bool cancels_late = false;           ///< For a moment after a user event has failed, it cancels new commands too.
    bool cancels_one_step = false;       ///< It cancels only the commands that depend directly on a failed event.
    bool needs_kernels_kept = false;     ///< It may crash if a kernel is released before its launches have ended.
    bool callbacks_hide_failure = false; ///< A callback is given `CL_COMPLETE` for a command that failed.
    bool barriers_forget = false;        ///< Out of order, a barrier with a wait list undoes the previous barrier.
    bool keeps_arguments = false;        ///< A kernel retains the buffers that it was last given.
    bool misreads_packed = false;        ///< It misreads a field of a struct argument if the field is not aligned.
    bool borrows_samplers = false;       ///< It reads a kernel's sampler as it runs, but does not retain it.
    bool binaries_are_slow = false;      ///< It compiles every kernel when asked for a binary.
    bool cache_sees_includes = false;    ///< Its own program cache notices a change in an included file.
    bool finish_returns_early = false;   ///< `clFinish` does not wait for commands that have been flushed.
    bool finish_locks_queue = false;     ///< `clFinish` keeps other threads from using the queue while it waits.
    bool transfers_return_early = false; ///< A blocking transfer may return early if another thread flushes the queue.
    bool statuses_lag = false;           ///< It may show a command as running after a later command has ended.
    bool waits_spin = false;             ///< Each of its waits keeps a core busy.
    bool flush_blocks = false;           ///< `clFlush` runs the commands, and nothing runs in the background.
    bool single_threaded = false;        ///< Two threads must not call it at once.
    bool checks_bounds = false;          ///< It reports and skips a kernel's access outside a whole buffer.
    bool breaks_optimised = false;       ///< It refuses or miscomputes some code that was optimised or inlined.
    bool unsafe_at_exit = false;         ///< It must not be called once the program is ending.
    bool breaks_out_of_order = false;    ///< An out-of-order queue cannot be trusted.
    bool fill_has_32_bits = false;       ///< It truncates a fill's offset and size to 32 bits, but not a copy's.
    bool offset_has_31_bits = false;  ///< A kernel gets the low 32 bits of the global offset, with their sign extended.
    bool copies_small_writes = false; ///< A write of one row of up to 64 KiB reads the host memory too early.
    bool copies_blocking_writes = false; ///< A small blocking write reads the host memory too early.
    bool layers_copy_singly = false;     ///< A 1D array's layers copy to another kind of image only one at a time.
    bool svm_spoils_parameters = false;  ///< A parameter that was once given an SVM pointer refuses all buffers.
    bool argument_info_breaks = false;   ///< With argument information, a kernel that has no parameters does not build.
    bool takes_ptx = false;              ///< Its compiler takes inline PTX.
    bool groups_progress = false;        ///< Work-groups start in order and keep running, so a group may await another.
    bool fill_needs_event = false;       ///< A fill writes garbage unless the call asks for an event.
    bool times_are_ticks = false;        ///< Profiling times count ticks of 125/3 ns.
    bool understates_groups = false;     ///< A kernel may allow a larger work-group than its device reports.
    bool understates_kernels = false;    ///< A kernel may run in a larger work-group than it reports.
    bool release_blocks = false;         ///< The last release of a queue waits for its commands and callbacks.
    bool disowns_kernels = false;        ///< A kernel query for the wrong device fails with `CL_INVALID_KERNEL`.
    bool offset_has_32_bits = false;     ///< A kernel gets the low 32 bits of the global offset.
    bool ids_have_32_bits = false;       ///< A range's offset and size are cut to 32 bits, so no id reaches 2^32.
    bool gives_no_times = false;         ///< Profiling times are placeholders, which are the same for every command.
    bool untimed_is_zero = false;        ///< On a queue without profiling, it gives times of 0 instead of an error.
    bool maps_first_layers = false;      ///< A mapping of a 1D array starts at layer 0, whichever layer is asked for.
    bool images_copy_buffers = false;    ///< An image over a buffer gets memory of its own.
    bool images_ignore_origin = false;   ///< A kernel sees an image over a sub-buffer at the start of the parent.
    bool scales_copy_offset = false;     ///< A copy from an image multiplies the buffer's offset by the pixel's size.
    bool misplaces_layers = false;       ///< A 1D array's layers land in the wrong place in another kind of image.
    bool loads_from_null = false;        ///< A kernel may load through a pointer in code that it does not reach.
    bool invents_types = false;    ///< Where it has no argument information, it reports types such as `__opaque_ptr;8`.
    bool pitches_must_fit = false; ///< It refuses a pitch that is larger than the buffer, even an unused pitch.
    bool sums_local_memory = false; ///< Each kernel reports the local memory of all the kernels of its program.
    bool hides_units = false;       ///< It reports one compute unit, however many the device has.
    bool refuses_null = false;      ///< It refuses a null pointer as a kernel argument.
    bool limits_loops = false;      ///< It ends all the loops of a work-item once they have made 65,535 turns in all.
    bool doubles_local = false;     ///< A kernel reports twice the local memory that it declares.
    bool loads_unguarded = false; ///< It may make a load that the code skips, if all work-items have the same address.
    bool shares_structs = false;  ///< A function that changes its struct parameter changes its caller's struct.
    bool misplaces_casts = false; ///< It misplaces the elements behind a cast from a struct's pointer.
    bool garbles_byte_structs = false; ///< It computes wrongly with a struct whose first field has 8 bits.
    bool loses_stores = false;         ///< It drops stores to a struct that one basic block copies and then overwrites.

    bool releases_await_semaphores = false; ///< A release blocks while any queue of the process waits for a semaphore.
    bool events_await_semaphores = false;   ///< An event does not show its end while its context waits for a semaphore.
    bool loses_late_signals = false;        ///< A semaphore's signal may never come if it is behind a user event.
    bool misreads_linear_images = false;    ///< It may import a linear image as if the image were tiled.
    bool sub_buffers_hide_no_room = false;  ///< It accepts a command on a sub-buffer whose parent it has no room for.
    bool writes_mapped_memory = false;      ///< The host sees a kernel's stores to a mapped buffer in host memory.
};

/// Returns the behaviours of the device's driver, from the table in impl/quirks.ipp.
Quirks quirks_of(const Device& device);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/quirks.ipp>
#endif
