/// \file
/// Allocating, copying and mapping shared virtual memory, whatever its element type.
#pragma once

#include <cleat/memory/detail/buffer/transfer.hpp>
#include <cleat/memory/detail/host/mapped_memory.hpp>
#include <cleat/memory/svm_level.hpp>
#include <cleat/runtime/detail/nvidia.hpp>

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

/// The driver frees such memory at once, in use or not, so every command keeps this alive until it is done.
struct SvmState {
    Context context;
    cl_context raw_context;
    SvmLevel level;
    std::size_t bytes;
    void* data = nullptr; ///< Null when there are no elements.
    /// On NVIDIA, a parameter that was once given an SVM pointer refuses buffers for good. So there, kernels get this
    /// buffer over the same memory.
    Handle<cl_mem> as_buffer;
    std::atomic<int> mappings{0};
    std::atomic<int> writable_mappings{0};

    SvmState(const Context& in, std::size_t count, std::size_t element, std::size_t alignment, SvmLevel wanted)
        : context{in}, raw_context{in.native()}, level{wanted}, bytes{allocation_bytes(in, count, element)} {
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
        const bool needs_buffer = is_nvidia(in.platform());
        // 0 asks for the alignment of OpenCL's largest type, which is at least 64 bytes.
        data = api::clSVMAlloc(raw_context, row.flags, bytes, alignment > 64 ? static_cast<cl_uint>(alignment) : 0);
        if (!data)
            fail(CL_MEM_OBJECT_ALLOCATION_FAILURE, {"cannot allocate ", bytes, " bytes of shared virtual memory"});
        cl_int code = CL_SUCCESS;
        if (needs_buffer)
            as_buffer = Handle{api::clCreateBuffer(raw_context, CL_MEM_USE_HOST_PTR, bytes, data, &code)};
        if (code != CL_SUCCESS)
            api::clSVMFree(raw_context, data);
        check(code, "create a buffer over shared virtual memory");
    }
    SvmState(const SvmState&) = delete;
    SvmState& operator=(const SvmState&) = delete;

    ~SvmState() {
        as_buffer = {};
        try {
            if (data)
                api::clSVMFree(raw_context, data);
        } catch (const std::exception& error) {
            log(LogLevel::warn, {error.what()});
        }
    }
};

/// Throws unless the command may use the memory, and keeps that alive for it.
void use_svm(Command& command, const std::shared_ptr<SvmState>& memory, const char* action);

/// `touches_host` makes the plain form block.
inline void enqueue_svm_copy(Command& command, const char* action, void* to, const void* from, std::size_t bytes,
                             bool touches_host) {
    if (bytes == 0)
        return;
    command.enqueue({"transfer", action, bytes}, [&](const Ticket& t) {
        return api::clEnqueueSVMMemcpy(t.queue, touches_host ? t.blocking : CL_FALSE, to, from, bytes, t.wait_count,
                                       t.waits, t.event);
    });
    if (touches_host)
        command.settle();
}

inline void enqueue_svm_fill(Command& command, const SvmState& memory, const void* value, std::size_t element) {
    if (memory.bytes == 0)
        return;
    const auto* const pattern = static_cast<const unsigned char*>(value);
    if (const std::size_t period = fill_is_cut_short(command, memory.bytes) ? 0 : fill_period(pattern, element))
        return command.enqueue({"transfer", "fill an SvmBuffer", memory.bytes}, [&](const Ticket& t) {
            return api::clEnqueueSVMMemFill(t.queue, memory.data, pattern, period, memory.bytes, t.wait_count, t.waits,
                                            t.event);
        });
    // Drivers take only patterns of 1, 2, 4 ... 128 bytes. So copy one element in, then keep doubling.
    const auto first = std::make_shared<std::vector<unsigned char>>(pattern, pattern + element);
    command.keep_alive(first);
    auto* const start = static_cast<unsigned char*>(memory.data);
    enqueue_svm_copy(command, "fill an SvmBuffer", start, first->data(), element, false);
    for (std::size_t done = element; done < memory.bytes; done *= 2)
        enqueue_svm_copy(command, "fill an SvmBuffer", start + done, start, smaller(done, memory.bytes - done), false);
}

/// Maps all of the memory, and unmaps it at its end.
class MappedSvm final : public MappedMemory {
public:
    MappedSvm(Command& command, std::shared_ptr<SvmState> memory, Access access)
        : MappedMemory{command, memory->bytes, access}, memory_{std::move(memory)} {
        use_svm(command, memory_, "map an SvmBuffer");
        if (bytes_ == 0)
            return;
        command.enqueue({"transfer", "map an SvmBuffer", bytes_}, [&](const Ticket& t) {
            return api::clEnqueueSVMMap(t.queue, t.blocking, flags(), memory_->data, bytes_, t.wait_count, t.waits,
                                        t.event);
        });
        opened(command, memory_->data);
        ++memory_->mappings;
        memory_->writable_mappings += writable() ? 1 : 0;
    }
    ~MappedSvm() override { unmap_or_log(); }

private:
    void enqueue_unmap(Command& command, void* data) override {
        --memory_->mappings;
        memory_->writable_mappings -= writable() ? 1 : 0;
        command.keep_alive(memory_);
        command.enqueue({"transfer", "unmap an SvmBuffer", bytes_}, [&](const Ticket& t) {
            return api::clEnqueueSVMUnmap(t.queue, data, t.wait_count, t.waits, t.event);
        });
    }

    std::shared_ptr<SvmState> memory_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/svm_state.ipp>
#endif
