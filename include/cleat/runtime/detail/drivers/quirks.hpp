/// \file
/// What drivers do that the specification does not promise. Code asks for the behaviour, never for a vendor.
#pragma once

#include <cleat/runtime/device.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct Quirks {
    bool needs_events_kept = false; ///< It aborts when a user event fails ahead of a command whose event is gone.
    bool cancels_early =
        false; ///< It cancels a command before those ahead of it end, and later ones then overtake those.
    bool cancels_one_step = false;       ///< It cancels only what waits for the failed user event itself.
    bool callbacks_hide_failure = false; ///< A callback is given `CL_COMPLETE` for a command that failed.
    bool barriers_forget = false;        ///< Out of order, a barrier with a wait list lifts the barrier before it.
    bool keeps_arguments = false;        ///< A kernel retains the buffers that it was last given.
    bool borrows_samplers = false;       ///< It reads a kernel's sampler as it runs, but does not retain it.
    bool binaries_are_slow = false;      ///< It compiles every kernel when asked for a binary.
    bool cache_sees_includes = false;    ///< Its own cache of programs is keyed on the preprocessed text.
    bool finish_needs_marker = false;    ///< `clFinish` returns at once if all commands are flushed.
    bool flush_blocks = false;           ///< `clFlush` runs the commands, and nothing runs in the background.
    bool unsafe_at_exit = false;         ///< It must not be called once the program is ending.
    bool breaks_out_of_order = false;    ///< An out-of-order queue cannot be trusted.
    bool fill_has_32_bits = false;       ///< A fill's offset and size are cut to 32 bits. Copies are right.
    bool offset_has_31_bits = false;  ///< A kernel gets the low 32 bits of the global offset, with their sign extended.
    bool copies_small_writes = false; ///< A write of up to 64 KiB goes along with the command.
    bool layers_copy_singly = false;  ///< A 1D array's layers copy to another kind of image only one at a time.
    bool svm_spoils_parameters = false; ///< A parameter that was once given an SVM pointer refuses buffers for good.
    bool argument_info_breaks = false;  ///< With argument information, a kernel that has no parameters does not build.
    bool takes_ptx = false;             ///< Its compiler takes inline PTX.
};

/// From the table in impl/quirks.ipp.
Quirks quirks_of(const Device& device);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/runtime/impl/quirks.ipp>
#endif
