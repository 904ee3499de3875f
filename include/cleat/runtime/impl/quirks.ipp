#pragma once

#include <cleat/runtime/detail/drivers/quirks.hpp>
#include <cleat/runtime/detail/drivers/recognise.hpp>

#include <climits>
#include <cstdlib>

namespace cleat::inline CLEAT_ABI::detail {

/// The major versions of a driver that have a behaviour.
struct Releases {
    long first = 0, last = LONG_MAX;

    [[nodiscard]] bool has(const Device& device) const {
        if (first == 0 && last == LONG_MAX)
            return true;
        const long major = std::strtol(device.driver_version().c_str(), nullptr, 10);
        return major >= first && major <= last;
    }
};

inline constexpr Releases before_25{.last = 24}, up_to_25{.last = 25}, from_25{.first = 25};

struct QuirkRow {
    Driver driver;
    bool Quirks::*behaviour;
    std::string_view evidence;
    DeviceType devices = DeviceType::all;
    std::string_view names{}; ///< Patterns for `mentions` that select devices by name; empty for all devices.
    Releases releases{};
    bool (*only_if)(const Device&) = nullptr; ///< A query that shows whether this device has the behaviour.
};

inline bool has_no_timer(const Device& device) {
    return query_or<std::size_t>(device.native(), CL_DEVICE_PROFILING_TIMER_RESOLUTION) == 0;
}

inline constexpr QuirkRow quirk_rows[] = {
    {Driver::pocl, &Quirks::cancels_early, "PoCL 3.1 runs a read beside the kernel before a cancelled command"},
    {Driver::oclgrind, &Quirks::cancels_early,
     "Oclgrind 21.10 runs a read ahead of the kernel before a cancelled command"},

    {Driver::intel, &Quirks::cancels_one_step, "Intel's CPU runtime 2026 runs what waits for a cancelled command",
     DeviceType::cpu},
    {Driver::intel, &Quirks::copies_blocking_writes,
     "Intel's CPU runtime 2026, in plain C: after a non-blocking read, a blocking write of 256 bytes from that memory "
     "sends the old bytes. A non-blocking write sends the new bytes",
     DeviceType::cpu},
    {Driver::pocl, &Quirks::callbacks_hide_failure, "PoCL 7.1 reports success; 3.1 does not call back at all"},
    {Driver::pocl, &Quirks::barriers_forget, "PoCL 3.1 and 7 then read before an earlier kernel has ended"},
    {Driver::rusticl, &Quirks::keeps_arguments, "Mesa 22.3 frees a buffer only when the argument is set again"},
    {Driver::rusticl, &Quirks::misreads_packed, "Mesa 22.3, 25.0 and 26.2 read an int at offset 1 from offset 0",
     DeviceType::all, "llvmpipe"},
    {Driver::pocl, &Quirks::borrows_samplers, "PoCL 3.1 reads a released sampler"},
    {Driver::pocl, &Quirks::binaries_are_slow, "PoCL 3.1: it takes as long as each kernel's first launch"},
    {Driver::pocl, &Quirks::writes_mapped_memory, "PoCL 3.1 and 7 map the memory that kernels use", DeviceType::cpu},
    {Driver::pocl, &Quirks::cache_sees_includes, "PoCL 3.1 and 7 build again when an included file changes"},
    {Driver::rusticl, &Quirks::finish_returns_early, "Mesa 22.3 returns with commands still running"},
    {Driver::rusticl, &Quirks::finish_locks_queue, "Mesa 22.3 holds the queue's lock until the commands end"},
    {Driver::rusticl, &Quirks::transfers_return_early, "Rusticl returns before the transfer has run"},
    {Driver::rusticl, &Quirks::statuses_lag, "Rusticl shows a read as running after a later marker has ended"},
    {Driver::rusticl,
     &Quirks::gives_no_times,
     "Mesa 22.3 gives 0, 1, 2 and 3 ns",
     DeviceType::all,
     "",
     {},
     has_no_timer},
    {Driver::rusticl, &Quirks::untimed_is_zero, "Mesa 25.0 does; 26.2 gives the error"},
    {Driver::oclgrind, &Quirks::flush_blocks, "Oclgrind 21.10 spins behind an unset user event"},
    {Driver::oclgrind, &Quirks::single_threaded, "Oclgrind 21.10 corrupts its own tables of commands"},
    {Driver::oclgrind, &Quirks::checks_bounds, "Oclgrind 21.10 reports an invalid write, though not past a sub-buffer"},
    {Driver::oclgrind, &Quirks::breaks_optimised,
     "Oclgrind 21.10 takes a lane's true for 255, and lacks 24-bit integers, llvm.fshl and noalias scopes"},
    {Driver::oclgrind, &Quirks::unsafe_at_exit, "Oclgrind 21.10 writes to a freed thread-local"},
    {Driver::oclgrind, &Quirks::breaks_out_of_order, "Oclgrind 21.10 ignores barriers in that mode"},
    {Driver::intel, &Quirks::breaks_out_of_order, "Intel's CPU runtime deadlocks when threads share one",
     DeviceType::cpu},
    {Driver::nvidia, &Quirks::callbacks_hide_failure, "H100, driver 580: a cancelled fill's callback is given success"},
    {Driver::nvidia, &Quirks::waits_spin,
     "Driver 580, in plain C: clFinish and clWaitForEvents use a whole core while a kernel runs for 115 ms. Polling "
     "and sleeping use 4% of a core. A callback comes 10 to 20 ms late"},
    {Driver::nvidia, &Quirks::fill_has_32_bits, "H200: such a fill is cut short, with no error"},
    {Driver::nvidia, &Quirks::offset_has_31_bits, "H200: the launch succeeds, with wrong ids"},
    {Driver::nvidia, &Quirks::copies_small_writes,
     "H200, driver 580, in plain C: after a non-blocking read into pageable memory, a non-blocking write of up to "
     "64 KiB from that memory sends the old bytes, even if it waits for the read's event. A rectangle of two rows, or "
     "a copy from a buffer over that memory, sends the new bytes"},
    {Driver::nvidia, &Quirks::needs_kernels_kept,
     "H200, driver 580, in plain C under MALLOC_PERTURB_: four threads launch and replace a kernel, and a thread of "
     "the driver crashes in 21 of 21 runs, even if the programs are kept. It crashes in none of 18 if the kernels are "
     "kept, or are released only once a later marker has ended"},
    {Driver::nvidia, &Quirks::cancels_late,
     "H200, driver 580, in plain C: a read that is enqueued just after a user event has failed is cancelled 9 times in "
     "10, and 1 in 3 after a wait for the cancelled command. Once a marker has succeeded, none of 24,902 is"},
    {Driver::nvidia, &Quirks::releases_await_semaphores,
     "H200, driver 580, in plain C: behind a wait that is not signalled, the release of the semaphore, of imported "
     "memory and of an idle ordinary buffer each block"},
    {Driver::nvidia, &Quirks::events_await_semaphores,
     "H200, driver 580, in plain C: a later kernel, fill or marker on another queue runs, and clFinish returns, but "
     "its event stays CL_SUBMITTED, so a command that depends on it does not run, except in the same in-order queue"},
    {Driver::nvidia, &Quirks::loses_late_signals,
     "H200, driver 580, in plain C: a frame loop hangs if one signal is enqueued behind a pending user event"},
    {Driver::nvidia, &Quirks::misreads_linear_images,
     "H200, driver 580, in plain C, with or without a pitch: at 1024 x 1024 nearly every pixel is wrong, and "
     "1920 x 1080 and 333 x 77 are refused. Optimal tiling works at all three sizes"},
    {Driver::nvidia, &Quirks::sub_buffers_hide_no_room,
     "H200, driver 580: on a full device, a launch on a sub-buffer of an unused buffer succeeds, and the next read of "
     "the buffer fails. A launch, a fill or a write of the buffer itself fails at once"},
    {Driver::nvidia, &Quirks::layers_copy_singly, "H200: a buffer gets only the first layer"},
    {Driver::nvidia, &Quirks::svm_spoils_parameters, "H200: clSetKernelArg fails from then on"},
    {Driver::nvidia, &Quirks::argument_info_breaks, "H200: ptxas reports a parsing error near '}'"},
    {Driver::nvidia, &Quirks::understates_kernels, "H200: each reports 256, and most run with 1024"},
    {Driver::nvidia, &Quirks::takes_ptx, "H200: the sort's warp instructions build and run"},
    {Driver::nvidia, &Quirks::groups_progress, "H200: single-pass scans end; CUB's rely on the same"},
    {Driver::nvidia, &Quirks::writes_mapped_memory,
     "H200, driver 580, in plain C: the host sees stores and atomics after clFinish, and the launch costs no more. A "
     "read instead adds 4 us to 11 us, and so does an event"},

    {Driver::rusticl, &Quirks::maps_first_layers, "Mesa 22.3 does; 25.0 does not", DeviceType::all, "", before_25},
    {Driver::rusticl, &Quirks::images_copy_buffers, "Mesa 22.3 does; 25.0 does not", DeviceType::all, "", before_25},
    {Driver::rusticl,
     &Quirks::images_ignore_origin,
     "Mesa 25.0 does; 26.2 does not",
     DeviceType::all,
     "",
     {.last = 25}},
    {Driver::rusticl,
     &Quirks::scales_copy_offset,
     "Mesa 25.0 does; 22.3 and 26.2 do not",
     DeviceType::all,
     "",
     {.last = 25}},
    {Driver::rusticl, &Quirks::misplaces_layers, "Mesa 22.3 and 26.2 copy only layer 0, and 26.2 corrupts its heap"},
    {Driver::rusticl, &Quirks::loads_from_null, "Mesa 26.2 crashes on a loop of no turns over a null pointer",
     DeviceType::all, "llvmpipe"},
    {Driver::rusticl, &Quirks::hides_units, "Mesa: zink_screen.c always reports 1", DeviceType::gpu, "zink"},

    {Driver::rusticl, &Quirks::limits_loops, "Mesa 22.3 on llvmpipe ends a loop of 300,000 turns early; 25.0 does not",
     DeviceType::all, "llvmpipe", before_25},
    {Driver::rusticl, &Quirks::doubles_local, "Mesa 22.3 reports 8,200 bytes for 1,025 words; 25.0 reports 4,100",
     DeviceType::all, "", before_25},
    {Driver::rusticl, &Quirks::misplaces_casts, "Mesa 22.3 on llvmpipe transforms structs wrongly; 25.0 does not",
     DeviceType::all, "", before_25},
    {Driver::rusticl, &Quirks::shares_structs, "Mesa 22.3 scans wrongly with an operation that changes `a` or `b`",
     DeviceType::all, "", before_25},
    {Driver::rusticl, &Quirks::garbles_byte_structs,
     "Mesa 22.3 on llvmpipe sorts and scans them wrongly; 25.0 does not", DeviceType::all, "llvmpipe", before_25},
    {Driver::rusticl, &Quirks::loses_stores, "Mesa 25.0 does, and 22.3 does if the struct has padding; 26.2 does not",
     DeviceType::all, "", up_to_25},
    {Driver::rusticl, &Quirks::loads_unguarded, "Mesa 26.2 on llvmpipe crashes on the load after a loop's last turn",
     DeviceType::all, "llvmpipe", from_25},

    // The remaining rows come from drivers' sources and other projects' reports. tests/personalities simulates them.
    {Driver::amd, &Quirks::understates_groups,
     "ROCm/clr: cl_device.cpp reports the preferred size, and cl_execute.cpp checks the kernel's own"},
    {Driver::amd, &Quirks::release_blocks, "ROCm/clr: HostQueue::terminate awaits a marker, then the queue's thread"},
    {Driver::amd, &Quirks::disowns_kernels, "ROCm/clr: clGetKernelWorkGroupInfo returns CL_INVALID_KERNEL"},
    {Driver::apple, &Quirks::fill_needs_event, "GROMACS issue 4852, and its clearDeviceBufferAsync", DeviceType::gpu},
    {Driver::apple, &Quirks::times_are_ticks, "OpenMM issue 2489: an M1 Pro's times are 42 times too short",
     DeviceType::gpu, "apple"},
    {Driver::intel, &Quirks::offset_has_32_bits,
     "intel/compute-runtime: setGlobalWorkOffsetValues is given offsets cast to uint32_t", DeviceType::gpu},
    {Driver::intel, &Quirks::invents_types, "intel/compute-runtime: generateMetadata in metadata_generation.cpp",
     DeviceType::gpu},
    {Driver::openclon12, &Quirks::ids_have_32_bits,
     "OpenCLOn12: kernel_tasks.cpp refuses such an offset, but casts the number of groups to uint32_t"},
    {Driver::openclon12, &Quirks::pitches_must_fit, "OpenCLOn12: resource_tasks.cpp checks both pitches"},
    {Driver::openclon12, &Quirks::hides_units, "OpenCLOn12: device.cpp always reports 1"},
    {Driver::clvk, &Quirks::ids_have_32_bits, "clvk: cvk_ndrange holds offsets and sizes as uint32_t"},
    {Driver::clvk, &Quirks::sums_local_memory,
     "clvk: CL_KERNEL_LOCAL_MEM_SIZE counts the whole module's work-group variables"},
    {Driver::clvk, &Quirks::hides_units, "clvk: cvk_device_properties reports 1 for a chip that it does not list"},
    {Driver::clvk, &Quirks::refuses_null, "clvk: set_arg in kernel.hpp returns CL_INVALID_MEM_OBJECT"},
};

CLEAT_INLINE Quirks quirks_of(const Device& device) {
    const Driver driver = driver_of(device.platform().name());
    Quirks quirks;
    for (const QuirkRow& row : quirk_rows)
        if (row.driver == driver && (row.devices == DeviceType::all || device.is(row.devices)) &&
            (row.names.empty() || mentions(device.name(), row.names)) && row.releases.has(device) &&
            (!row.only_if || row.only_if(device)))
            quirks.*row.behaviour = true;
    return quirks;
}

} // namespace cleat::inline CLEAT_ABI::detail
