/// \file
/// The kernels that set and inspect the guards of a copy.
#pragma once

#include <cleat/memory/detail/check/check_memory.hpp>
#include <cleat/memory/detail/check/findings.hpp>
#include <cleat/program/detail/check/shadow.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A work-item handles one unit of 16 bytes. Sizes are counted in units, as a device may have no 64-bit integers.
inline constexpr const char* inspector_source = R"(
typedef union { uint4 whole; uint words[4]; ushort halves[8]; uchar bytes[16]; } Unit;

// `span` holds the first unit to skip, the number of units to skip, and the number of all units.
size_t own_unit(uint4 span) { return get_global_id(0) + (get_global_id(0) < span.x ? 0 : span.y); }

kernel void mark(global uint4* shadow, global uint2* found, uint slot, uint4 span, uint2 pattern) {
    if (get_global_id(0) == 0)
        found[slot] = (uint2)(UINT_MAX);
    if (own_unit(span) < span.z)
        shadow[own_unit(span)] = (uint4)(pattern, pattern);
}

bool is_nan(const Unit* unit, uint byte, uint size) {
    if (size == 2)
        return (unit->halves[byte / 2] & 0x7FFF) > 0x7C00;
    const uint word = unit->words[byte / 4];
    return size == 4 ? (word & 0x7FFFFFFF) > 0x7F800000 : ((unit->words[byte / 4 | 1] & 0x7FFFFFFF) | (word != 0)) > 0x7FF00000;
}

// `data` holds where the data begins in the shadow, its whole units, its remaining bytes, and a mode: 0 if `before` does
// not have the old data, 1 to write the changed bytes to `real` at `place`, or 2 if no byte may change. `nan` holds a
// number's size and its lanes, or in mode 2 an element's size.
kernel void inspect(global const uint4* shadow, global uint* found, uint slot, uint4 span, uint2 pattern,
                    global const uint4* before, global uchar* real, uint4 data, uint2 place, uint2 nan) {
    const size_t unit = own_unit(span), begin = data.x, end = begin + (size_t)data.y * 16 + data.z;
    if (unit >= span.z)
        return;
    Unit now, was;
    now.whole = shadow[unit];
    was.whole = data.w && unit >= begin / 16 && unit * 16 < end ? before[unit - begin / 16] : (uint4)(pattern, pattern);
    if (all(now.whole == was.whole))
        return;
    for (uint k = 0; k < 16; ++k) {
        const size_t at = unit * 16 + k;
        if (now.bytes[k] == was.bytes[k])
            continue;
        if (at < begin || at >= end) {
            atomic_min(found + 2 * slot, (uint)min(at < begin ? at : at - (end - begin), (size_t)UINT_MAX - 1));
        } else if (data.w == 2) {
            atomic_min(found + 2 * slot + 1, (uint)min((at - begin) / nan.x, (size_t)UINT_MAX - 1));
        } else if (data.w) {
            real[(size_t)place.x * 16 + place.y + (at - begin)] = now.bytes[k];
            if (nan.x != 0 && is_nan(&now, k / nan.x * nan.x, nan.x) && (nan.y != 3 || (at - begin) / nan.x % 4 != 3))
                atomic_min(found + 2 * slot + 1, (uint)min((at - begin) / nan.x, (size_t)UINT_MAX - 1));
        }
    }
}
)";

/// A context's slot. It calls the driver directly, so that its own launches are not checked. A launch needs the lock of
/// the `LaunchOrder`.
class Inspector {
public:
    static constexpr std::string_view cleat_slot_name = "inspector";
    static constexpr std::size_t unit = sizeof(uint4);

    CLEAT_SETUP explicit Inspector(const Context& inner) {
        const char* source = inspector_source;
        constexpr const char* action = "build the kernels of CLEAT_CHECK";
        program_ = create(action, api::clCreateProgramWithSource, inner.native(), cl_uint{1}, &source, nullptr);
        check(api::clBuildProgram(program_.get(), 0, nullptr, "", nullptr, nullptr), action);
        mark_ = create(action, api::clCreateKernel, program_.get(), "mark");
        inspect_ = create(action, api::clCreateKernel, program_.get(), "inspect");
        process().waits_since_build = 0;
    }

    /// Returns where the units that hold any of the data begin.
    static MemoryPlace data_units(const Shadow& shadow, cl_mem copy) { return {copy, shadow.front / unit * unit}; }
    static std::size_t data_unit_bytes(const Shadow& shadow) {
        return (shadow.front % unit + shadow.bytes() + unit - 1) / unit * unit;
    }

    CLEAT_SETUP void mark(Command& command, std::string_view name, const Shadow& shadow) {
        const ShadowMemory& memory = shadow.memory;
        const uint4 span = span_of(shadow, false);
        launch(command, name, mark_.get(), span, memory.copy, memory.found, memory.slot, span,
               guard_pattern(shadow.uses.front()));
    }

    CLEAT_SETUP void inspect(Command& command, std::string_view name, const Shadow& shadow) {
        const ShadowMemory& memory = shadow.memory;
        const uint4 span = span_of(shadow, memory.before != nullptr);
        const TypeInfo real = command.state().check == CheckMode::nan ? shadow.real_type() : TypeInfo{};
        launch(command, name, inspect_.get(), span, memory.copy, memory.found, memory.slot, span,
               guard_pattern(shadow.uses.front()), memory.before ? memory.before : memory.copy,
               shadow.bytes() != 0 ? shadow.root().handle.get() : memory.copy,
               uint4{word(shadow.front), word(shadow.bytes() / unit), word(shadow.bytes() % unit),
                     !memory.before        ? 0U
                     : shadow.is_read_only ? 2U
                                           : 1U},
               uint2{word(shadow.begin / unit), word(shadow.begin % unit)},
               uint2{word(shadow.is_read_only ? shadow.uses.front().type.size : row_of(real.scalar).size), real.lanes});
    }

    /// Reports what `inspect` has left in its two words.
    CLEAT_SETUP static void judge(const Shadow& shadow, cl_uint guard, cl_uint value, const FindingReporter& report) {
        const auto report_write = [&](cl_int code, std::size_t place, const char* what, const char* reason) {
            report(code, shadow.nearest(place).index, shadow.describe_write(place, what).append(reason));
        };
        const TypeInfo& type = shadow.uses.front().type;
        if (guard != nothing_found)
            report_write(CL_INVALID_MEM_OBJECT, guard + (guard < shadow.front ? 0 : shadow.bytes()), "", "");
        if (value != nothing_found && shadow.is_read_only)
            report_write(CL_INVALID_OPERATION, shadow.front + value * type.size, "",
                         ", but a kernel may not change a read_only buffer or an in() argument");
        else if (value != nothing_found)
            report_write(CL_INVALID_VALUE, shadow.front + value * row_of(type.scalar).size, "a NaN to ", "");
    }

private:
    static cl_uint word(std::size_t value) { return static_cast<cl_uint>(value); }

    static uint4 span_of(const Shadow& shadow, bool with_data) {
        const std::size_t first = (shadow.front + unit - 1) / unit, end = (shadow.front + shadow.bytes()) / unit;
        return {word(first), word(with_data || end < first ? 0 : end - first), word(shadow.total / unit), 0};
    }

    template <class... Args>
    void launch(Command& command, std::string_view name, cl_kernel kernel, uint4 span, const Args&... arguments) {
        // The group has a fixed size, as a CPU's driver compiles the kernel for each size.
        const DeviceLimits& limits = command.state().limits;
        const std::size_t group = (std::min)({std::size_t{64}, limits.max_group_size, limits.max_group_extent[0]});
        const std::size_t items = (span.z - span.y + group - 1) / group * group;
        cl_uint index = 0;
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a handle is passed by its own size
        (check(api::clSetKernelArg(kernel, index++, sizeof arguments, &arguments), "set an argument for CLEAT_CHECK"),
         ...);
        command.enqueue({CommandKind::check, name, items * unit}, [&](const auto& t) {
            return api::clEnqueueNDRangeKernel(t.queue, kernel, 1, nullptr, &items, &group, t.wait_count, t.waits,
                                               t.event);
        });
        if (cl_mem none = nullptr; command.state().quirks.keeps_arguments && kernel == inspect_.get())
            api::clSetKernelArg(kernel, 6, sizeof(cl_mem), &none); // the user's buffer
    }

    Handle<cl_program> program_;
    Handle<cl_kernel> mark_, inspect_;
};

} // namespace cleat::inline CLEAT_ABI::detail
