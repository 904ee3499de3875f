#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/out_of_memory.hpp>
#include <cleat/memory/detail/svm_state.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

struct SvmRow {
    const char* name;
    cl_bitfield flags;
};

/// The rows are in the order of `SvmLevel`. Bit 10 is `CL_MEM_SVM_FINE_GRAIN_BUFFER`, and bit 11 is
/// `CL_MEM_SVM_ATOMICS`.
inline constexpr SvmRow svm_rows[] = {{"no", 0},
                                      {"coarse-grained", CL_MEM_READ_WRITE},
                                      {"fine-grained", CL_MEM_READ_WRITE | 1 << 10},
                                      {"fine-grained atomic", CL_MEM_READ_WRITE | 1 << 10 | 1 << 11}};

CLEAT_INLINE SvmState::SvmState(const Context& in, std::size_t count, std::size_t element, std::size_t alignment,
                                SvmLevel wanted, const SvmCalls& with)
    : calls{with}, context{in}, raw_context{in.native()}, level{wanted}, bytes{allocation_bytes(in, count, element)} {
    check_driver_usable();
    if (level == SvmLevel::none)
        fail(CL_INVALID_VALUE, {"cannot allocate shared virtual memory: its level cannot be none"});
    const SvmRow& row = svm_rows[static_cast<int>(level)];
    for (const Device& device : in.devices())
        if (const SvmLevel has = svm_level(device); has < level)
            fail(CL_INVALID_OPERATION, {"cannot allocate ", row.name, " shared virtual memory: ", device.name(),
                                        " has ", svm_rows[static_cast<int>(has)].name, " SVM",
                                        has == SvmLevel::none ? "; use a Buffer or an Array" : " only"});
    if (bytes == 0)
        return;
    const bool needs_buffer = Internals::state(in).quirks.svm_spoils_parameters;
    const auto record = new_record(bytes, "an SvmBuffer");
    for (MemoryRecovery recovery;;) {
        // 0 asks for the alignment of OpenCL's largest type, which is at least 64 bytes.
        data = calls.allocate(raw_context, row.flags, bytes, alignment > 64 ? static_cast<cl_uint>(alignment) : 0);
        if (data)
            break;
        recovery.make_room(in, CL_MEM_OBJECT_ALLOCATION_FAILURE, bytes,
                           text({"cannot allocate ", bytes, " bytes of shared virtual memory"}));
    }
    cl_int code = CL_SUCCESS;
    if (needs_buffer)
        as_buffer = Handle{api::clCreateBuffer(raw_context, CL_MEM_USE_HOST_PTR, bytes, data, &code)};
    if (code != CL_SUCCESS)
        calls.deallocate(raw_context, data);
    check(code, "create a buffer over shared virtual memory");
    allocation = {Internals::state(in).memory, record};
}

CLEAT_INLINE SvmState::~SvmState() {
    as_buffer = {};
    try {
        if (!data || process().driver_lost)
            return;
        if (ReleaseHook* const hook = process().release_hook;
            !hook || !hook->take_svm(raw_context, data, bytes, calls.deallocate))
            calls.deallocate(raw_context, data);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

CLEAT_INLINE void check_use(Command& command, const SvmState& memory, const char* action, Access) {
    if (memory.raw_context != command.state().raw_context)
        fail(CL_INVALID_CONTEXT, {"cannot ", action, ": ", of_another_context});
}

inline void enqueue_svm_copy(Command& command, const SvmState& memory, const char* action, void* to, const void* from,
                             std::size_t bytes, Wait wait) {
    if (bytes == 0)
        return;
    command.enqueue({CommandKind::transfer, action, bytes, wait}, [&](const Ticket& t) {
        return memory.calls.copy(t.queue, t.blocking, to, from, bytes, t.wait_count, t.waits, t.event);
    });
}

CLEAT_INLINE void enqueue_write(Command& command, const SvmRegion& to, const void* host) {
    command.keep_alive(to.buffer);
    enqueue_svm_copy(command, *to.buffer, "write an SvmBuffer", to.data(), host, to.bytes, Wait::for_device);
}

CLEAT_INLINE void enqueue_read(Command& command, const SvmRegion& from, void* host) {
    command.keep_alive(from.buffer);
    enqueue_svm_copy(command, *from.buffer, "read an SvmBuffer", host, from.data(), from.bytes, Wait::for_host);
}

CLEAT_INLINE void enqueue_copy(Command& command, const SvmRegion& from, const SvmRegion& to) {
    if (from.buffer == to.buffer)
        fail(CL_MEM_COPY_OVERLAP, {"cannot copy an SvmBuffer to itself"});
    command.keep_alive(from.buffer);
    command.keep_alive(to.buffer);
    enqueue_svm_copy(command, *from.buffer, "copy an SvmBuffer", to.data(), from.data(), from.bytes, Wait::none);
}

CLEAT_INLINE void enqueue_fill(Command& command, const SvmRegion& to, const void* value) {
    if (to.bytes == 0)
        return;
    const ExclusiveScope scope{command.state()};
    command.keep_alive(to.buffer);
    const auto* const pattern = static_cast<const unsigned char*>(value);
    if (const std::size_t period = fill_is_cut_short(command, to.bytes) ? 0 : fill_period(pattern, to.element))
        return command.enqueue({CommandKind::transfer, "fill an SvmBuffer", to.bytes}, [&](const Ticket& t) {
            return to.buffer->calls.fill(t.queue, to.data(), pattern, period, to.bytes, t.wait_count, t.waits, t.event);
        });
    // Drivers take only patterns of 1, 2, 4 ... 128 bytes. Copy one element in, then keep doubling the filled part.
    const auto first = share<std::string>(static_cast<const char*>(value), to.element);
    command.keep_alive(first);
    enqueue_svm_copy(command, *to.buffer, "fill an SvmBuffer", to.data(), first->data(), to.element, Wait::none);
    for (std::size_t done = to.element; done < to.bytes; done *= 2)
        enqueue_svm_copy(command, *to.buffer, "fill an SvmBuffer", to.data() + done, to.data(),
                         std::min<std::size_t>(done, to.bytes - done), Wait::none);
}

CLEAT_INLINE MappedSvm::MappedSvm(Command& command, const SvmRegion& region, Access access)
    : MappedMemory{command, region.bytes, access, unmap_as<MappedSvm>}, memory_{region.buffer} {
    check_use(command, *memory_, "map a buffer");
    if (bytes_ == 0)
        return;
    command.keep_alive(memory_);
    void* data = nullptr;
    enqueue_map(command, "map an SvmBuffer", nullptr, data, [&](const Ticket& t) {
        const cl_int code =
            memory_->calls.map(t.queue, t.blocking, flags(), region.data(), bytes_, t.wait_count, t.waits, t.event);
        data = code == CL_SUCCESS ? region.data() : nullptr;
        return code;
    });
    if (!record_map(command, data))
        return;
    ++memory_->mappings;
    memory_->writable_mappings += writable() ? 1 : 0;
}

CLEAT_INLINE void MappedSvm::enqueue_unmap(Command& command, void* data, Wait wait) {
    memory_->mappings -= is_recorded_ ? 1 : 0;
    memory_->writable_mappings -= is_recorded_ && writable() ? 1 : 0;
    command.keep_alive(memory_);
    command.enqueue({CommandKind::transfer, "unmap an SvmBuffer", bytes_, wait}, [&](const Ticket& t) {
        return memory_->calls.unmap(t.queue, data, t.wait_count, t.waits, t.event);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
