/// \file
/// Allocating, copying and mapping shared virtual memory, whatever its element type.
#pragma once

#include <cleat/memory/detail/host/mapped_memory.hpp>
#include <cleat/memory/svm_level.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The driver's SVM calls. `SvmBuffer` passes them in, so that a program without SVM links against OpenCL 1.2.
struct SvmCalls {
    decltype(api::clSVMAlloc) allocate = api::clSVMAlloc;
    decltype(api::clSVMFree) deallocate = api::clSVMFree;
    decltype(api::clEnqueueSVMMap) map = api::clEnqueueSVMMap;
    decltype(api::clEnqueueSVMUnmap) unmap = api::clEnqueueSVMUnmap;
    decltype(api::clEnqueueSVMMemcpy) copy = api::clEnqueueSVMMemcpy;
    decltype(api::clEnqueueSVMMemFill) fill = api::clEnqueueSVMMemFill;
    decltype(api::clSetKernelArgSVMPointer) set_argument = api::clSetKernelArgSVMPointer;
};

/// The driver frees SVM at once, even while commands use it, so every command keeps this state alive until it is done.
struct SvmState {
    SvmCalls calls;
    Context context;
    cl_context raw_context;
    SvmLevel level;
    std::size_t bytes;
    void* data = nullptr; ///< Null when there are no elements.
    /// A buffer over the same memory, which kernels get instead if the driver has the quirk `svm_spoils_parameters`.
    Handle<cl_mem> as_buffer;
    Allocation allocation;
    std::atomic<int> mappings{0};
    std::atomic<int> writable_mappings{0};

    SvmState(const Context& in, std::size_t count, std::size_t element, std::size_t alignment, SvmLevel wanted,
             const SvmCalls& with);

    ~SvmState();
};

/// A run of bytes in shared virtual memory. With the overloads below, it takes `Region`'s place in `BufferCommands`.
struct SvmRegion {
    const std::shared_ptr<SvmState>& buffer;
    std::size_t offset;
    std::size_t bytes;
    std::size_t element;

    [[nodiscard]] char* data() const noexcept { return static_cast<char*>(buffer->data) + offset; }
    [[nodiscard]] MemoryRecord* record() const noexcept { return buffer->allocation.record().get(); }
    [[nodiscard]] std::size_t count() const noexcept { return bytes / element; }
};

/// Throws unless the memory belongs to the context of the command's queue. The host may access SVM in every way.
void check_use(Command& command, const SvmState& memory, const char* action, Access host = Access::none);
inline void check_source(Command& command, const SvmState& memory, const char* action) {
    check_use(command, memory, action);
}

/// Transfers accept mapped SVM. Only a launch checks for mappings.
inline void check_unmapped(const SvmRegion&, const char*) {}

// Each of these commands keeps its SVM alive until it is done.
void enqueue_write(Command& command, const SvmRegion& to, const void* host);
void enqueue_read(Command& command, const SvmRegion& from, void* host);
void enqueue_copy(Command& command, const SvmRegion& from, const SvmRegion& to);
void enqueue_fill(Command& command, const SvmRegion& to, const void* value);

/// Maps shared virtual memory, and unmaps it when destroyed.
class MappedSvm : public MappedMemory {
public:
    MappedSvm(Command& command, const SvmRegion& region, Access access);
    ~MappedSvm() { unmap_or_log(); }

private:
    friend MappedMemory;
    void enqueue_unmap(Command& command, void* data, Wait wait);

    std::shared_ptr<SvmState> memory_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/svm_state.ipp>
#endif
