/// \file
/// Allocating, copying and mapping shared virtual memory, whatever its element type.
#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>
#include <cleat/memory/svm_level.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// `SvmBuffer` passes these to the bodies, so that only a program that uses one refers to them.
struct SvmCalls {
    decltype(api::clSVMAlloc) allocate = api::clSVMAlloc;
    decltype(api::clSVMFree) deallocate = api::clSVMFree;
    decltype(api::clEnqueueSVMMap) map = api::clEnqueueSVMMap;
    decltype(api::clEnqueueSVMUnmap) unmap = api::clEnqueueSVMUnmap;
    decltype(api::clEnqueueSVMMemcpy) copy = api::clEnqueueSVMMemcpy;
    decltype(api::clEnqueueSVMMemFill) fill = api::clEnqueueSVMMemFill;
    decltype(api::clSetKernelArgSVMPointer) set_argument = api::clSetKernelArgSVMPointer;
};

/// The driver frees such memory at once, in use or not, so every command keeps this alive until it is done.
struct SvmState {
    SvmCalls calls;
    Context context;
    cl_context raw_context;
    SvmLevel level;
    std::size_t bytes;
    void* data = nullptr; ///< Null when there are no elements.
    /// Where SVM pointers spoil parameters, kernels get this buffer over the same memory.
    Handle<cl_mem> as_buffer;
    Allocation allocation;
    std::atomic<int> mappings{0};
    std::atomic<int> writable_mappings{0};

    SvmState(const Context& in, std::size_t count, std::size_t element, std::size_t alignment, SvmLevel wanted,
             const SvmCalls& with);

    SvmState(const SvmState&) = delete;
    SvmState& operator=(const SvmState&) = delete;

    ~SvmState();
};

/// Throws unless the command may use the memory, and keeps that alive for it.
void use_svm(Command& command, const std::shared_ptr<SvmState>& memory, const char* action);

/// `touches_host` makes the plain form block.
void enqueue_svm_copy(Command& command, const SvmState& memory, const char* action, void* to, const void* from,
                      std::size_t bytes, bool touches_host);

void enqueue_svm_fill(Command& command, const SvmState& memory, const void* value, std::size_t element);

/// Maps all of the memory, and unmaps it at its end.
class MappedSvm final : public MappedMemory {
public:
    MappedSvm(Command& command, std::shared_ptr<SvmState> memory, Access access);

    ~MappedSvm() override { unmap_or_log(); }

private:
    void enqueue_unmap(Command& command, void* data) override;

    std::shared_ptr<SvmState> memory_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/svm_state.ipp>
#endif
