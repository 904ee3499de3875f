#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/svm_state.hpp>
#include <cleat/runtime/detail/drivers/quirks.hpp>

#include <algorithm>

namespace cleat::inline CLEAT_ABI::detail {

struct SvmRow {
    const char* name;
    cl_bitfield flags;
};

/// In the order of `SvmLevel`. The bits are `CL_MEM_SVM_FINE_GRAIN_BUFFER` and `CL_MEM_SVM_ATOMICS`.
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
    const bool needs_buffer = quirks_of(in.devices().front()).svm_spoils_parameters;
    // 0 asks for the alignment of OpenCL's largest type, which is at least 64 bytes.
    data = calls.allocate(raw_context, row.flags, bytes, alignment > 64 ? static_cast<cl_uint>(alignment) : 0);
    if (!data)
        fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, {"cannot allocate ", bytes, " bytes of shared virtual memory"});
    cl_int code = CL_SUCCESS;
    if (needs_buffer)
        as_buffer = Handle{api::clCreateBuffer(raw_context, CL_MEM_USE_HOST_PTR, bytes, data, &code)};
    if (code != CL_SUCCESS)
        calls.deallocate(raw_context, data);
    check(code, "create a buffer over shared virtual memory");
    allocation = {Internals::state(in), bytes};
}

CLEAT_INLINE SvmState::~SvmState() {
    as_buffer = {};
    try {
        if (data && !process().driver_lost)
            calls.deallocate(raw_context, data);
    } catch (const std::exception& error) {
        log(LogLevel::warn, {error.what()});
    }
}

CLEAT_INLINE void use_svm(Command& command, const std::shared_ptr<SvmState>& memory, const char* action) {
    if (memory->raw_context != command.state().raw_context)
        fail(CL_INVALID_CONTEXT, {"cannot ", action, ": it belongs to another context than the queue"});
    command.keep_alive(memory);
}

CLEAT_INLINE void enqueue_svm_copy(Command& command, const SvmState& memory, const char* action, void* to,
                                   const void* from, std::size_t bytes, bool touches_host) {
    if (bytes == 0)
        return;
    command.enqueue({"transfer", action, bytes, touches_host}, [&](const Ticket& t) {
        return memory.calls.copy(t.queue, touches_host ? t.blocking : CL_FALSE, to, from, bytes, t.wait_count, t.waits,
                                 t.event);
    });
    if (touches_host)
        command.settle();
}

CLEAT_INLINE void enqueue_svm_fill(Command& command, const SvmState& memory, const void* value, std::size_t element) {
    if (memory.bytes == 0)
        return;
    const auto* const pattern = static_cast<const unsigned char*>(value);
    if (const std::size_t period = fill_is_cut_short(command, memory.bytes) ? 0 : fill_period(pattern, element))
        return command.enqueue({"transfer", "fill an SvmBuffer", memory.bytes}, [&](const Ticket& t) {
            return memory.calls.fill(t.queue, memory.data, pattern, period, memory.bytes, t.wait_count, t.waits,
                                     t.event);
        });
    // Drivers take only patterns of 1, 2, 4 ... 128 bytes. So copy one element in, then keep doubling.
    const auto first = detail::share<std::vector<unsigned char>>(pattern, pattern + element);
    command.keep_alive(first);
    auto* const start = static_cast<unsigned char*>(memory.data);
    enqueue_svm_copy(command, memory, "fill an SvmBuffer", start, first->data(), element, false);
    for (std::size_t done = element; done < memory.bytes; done *= 2)
        enqueue_svm_copy(command, memory, "fill an SvmBuffer", start + done, start,
                         std::min<std::size_t>(done, memory.bytes - done), false);
}

CLEAT_INLINE MappedSvm::MappedSvm(Command& command, std::shared_ptr<SvmState> memory, Access access)
    : MappedMemory{command, memory->bytes, access}, memory_{std::move(memory)} {
    use_svm(command, memory_, "map an SvmBuffer");
    if (bytes_ == 0)
        return;
    command.enqueue({"transfer", "map an SvmBuffer", bytes_, true}, [&](const Ticket& t) {
        return memory_->calls.map(t.queue, t.blocking, flags(), memory_->data, bytes_, t.wait_count, t.waits, t.event);
    });
    if (!opened(command, memory_->data))
        return;
    ++memory_->mappings;
    memory_->writable_mappings += writable() ? 1 : 0;
}

CLEAT_INLINE void MappedSvm::enqueue_unmap(Command& command, void* data) {
    --memory_->mappings;
    memory_->writable_mappings -= writable() ? 1 : 0;
    command.keep_alive(memory_);
    command.enqueue({"transfer", "unmap an SvmBuffer", bytes_}, [&](const Ticket& t) {
        return memory_->calls.unmap(t.queue, data, t.wait_count, t.waits, t.event);
    });
}

} // namespace cleat::inline CLEAT_ABI::detail
