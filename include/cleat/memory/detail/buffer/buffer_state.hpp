/// \file
/// What is known of a buffer, whatever its element type, and the checks that all its commands share.
#pragma once

#include <cleat/memory/access.hpp>
#include <cleat/memory/detail/buffer/mapped_ranges.hpp>
#include <cleat/runtime/detail/command.hpp>

namespace cleat::inline CLEAT_ABI::detail {

struct BufferCheckState;

struct BufferState {
    Context context;
    cl_context raw_context = nullptr;
    std::shared_ptr<void> owner;         ///< What must outlive the handle: a pool's lease, or an OpenGL object.
    std::shared_ptr<BufferState> parent; ///< Set for a sub-buffer. A parent has no parent.
    std::size_t origin = 0;              ///< Where a sub-buffer starts in its parent.
    Handle<cl_mem> handle;               ///< Null when there are no elements.
    std::size_t bytes = 0;               ///< The size that the user sees. A pooled block may be larger.
    MemoryOptions options;
    const void* user_memory = nullptr;     ///< The host memory that the buffer lies over, if it is borrowed.
    cl_command_queue pool_queue = nullptr; ///< The only queue that may use a pooled buffer.
    /// Set for imported memory. It points to the queue that has acquired the memory, or to null.
    const std::atomic<const void*>* acquired_by = nullptr;
    MappedRanges writable_mappings;       ///< The root holds the mappings of its sub-buffers too.
    std::shared_ptr<MemoryRecord> record; ///< Never null. A pooled buffer has its block's record.
    Allocation allocation;
    std::shared_ptr<BufferCheckState> check; ///< Set for a root that `CLEAT_CHECK` guards.

    [[nodiscard]] BufferState& root() noexcept { return parent ? *parent : *this; }
    [[nodiscard]] const BufferState& root() const noexcept { return parent ? *parent : *this; }
    /// Whether `host_side_refusal` may refuse the buffer.
    [[nodiscard]] bool has_host_side() const noexcept { return writable_mappings.any() || user_memory || parent; }
};

std::string describe(const BufferState& state);

/// A range of bytes in a buffer, and the size of the elements that messages count in.
struct Region {
    const std::shared_ptr<BufferState>& buffer;
    std::size_t offset;
    std::size_t bytes;
    std::size_t element;

    [[nodiscard]] cl_mem memory() const noexcept { return buffer->handle.get(); }
    [[nodiscard]] MemoryRecord* record() const noexcept { return buffer->record.get(); }
    [[nodiscard]] std::size_t count() const noexcept { return bytes / element; }
    /// Several drivers get a sub-buffer's origin wrong in a rectangle or an image copy, so those use this and `start`.
    [[nodiscard]] cl_mem root_memory() const noexcept { return buffer->root().handle.get(); }
    /// Returns where the region starts in the root buffer.
    [[nodiscard]] std::size_t start() const noexcept { return buffer->origin + offset; }

    [[nodiscard]] bool overlaps(const Region& other) const noexcept {
        return bytes != 0 && other.bytes != 0 && root_memory() == other.root_memory() &&
               start() < other.start() + other.bytes && other.start() < start() + bytes;
    }
};

inline constexpr const char* not_acquired = "OpenCL may use imported memory only inside an external::Scope";

/// Returns the reason why this queue cannot use the buffer, or null if it can.
inline const char* unusable_on(const QueueState& queue, const BufferState& buffer) noexcept {
    if (buffer.raw_context != queue.raw_context) [[unlikely]]
        return of_another_context;
    if (buffer.pool_queue && buffer.pool_queue != queue.handle.get() && !queue.is_placeholder) [[unlikely]]
        return "the buffer comes from the Pool of another queue";
    if (buffer.acquired_by && !buffer.acquired_by->load()) [[unlikely]]
        return not_acquired;
    return nullptr;
}

/// Throws "cannot ACTION: REASON". The name of the memory, if it has one, follows the action.
[[noreturn]] CLEAT_COLD void fail_action(cl_int code, const char* action, const MemoryRecord* memory, Pieces reason);

/// Throws unless the command may use the buffer, and the host may access it as `host` says.
void check_use(Command& command, const BufferState& buffer, const char* action, Access host = Access::none);

/// Throws unless the command may copy from the buffer.
void check_source(Command& command, const BufferState& buffer, const char* action);

/// Tells `CLEAT_CHECK` of the bytes that a transfer touches, so that it can warn of a race with another queue.
void note_transfer(const Command& command, const Region& region, Access use, std::string_view action);

/// Tells `CLEAT_CHECK` that the buffer may be used in ways that it does not see.
void note_unseen_use(const BufferState& buffer);

inline constexpr const char* still_mapped = "it is mapped for writing: end the mapping's scope first";

/// The reason why a kernel cannot use bytes of a buffer that the host has mapped or lent. It is empty if the kernel
/// can.
struct Refusal {
    std::string reason{};
    cl_int code = CL_SUCCESS;
};
Refusal host_side_refusal(const QueueState& queue, const BufferState& buffer, std::size_t offset, std::size_t bytes,
                          std::size_t alignment);

void check_unmapped(const Region& region, const char* action);
void check_same_size(const char* action, const Region& region, const char* other_name, std::size_t other);
void check_whole_elements(std::size_t bytes, std::size_t element);

/// The properties of a new buffer, and the driver's function that takes them.
struct BufferProperties {
    const cl_ulong* list = nullptr; ///< Null if there are none. Otherwise it ends with 0.
    decltype(api::clCreateBufferWithProperties) create = nullptr;
};

/// Returns the size of an allocation in bytes. Throws if the size overflows, or is over the device's limit while no
/// `MemoryOptions::flags` and no properties are given.
std::size_t allocation_bytes(const Context& context, std::size_t count, std::size_t element, cl_mem_flags flags = 0,
                             bool has_properties = false);

/// Returns a buffer's state that has no handle yet. It gets a new record unless one is given.
std::shared_ptr<BufferState> new_buffer_state(const Context& context, std::size_t bytes, const MemoryOptions& options,
                                              const std::shared_ptr<MemoryRecord>& record = nullptr);

/// Creates a buffer that `CLEAT_CHECK` ignores. `host_use` is 0, `CL_MEM_COPY_HOST_PTR` or `CL_MEM_USE_HOST_PTR`.
/// If the device is full, this calls `MemoryRecovery::make_room`, whose rule for locks applies.
std::shared_ptr<BufferState> create_unchecked_buffer(const Context& context, std::size_t count, std::size_t element,
                                                     const MemoryOptions& options = {}, cl_mem_flags host_use = 0,
                                                     const void* host = nullptr,
                                                     const BufferProperties& properties = {});

/// Creates a buffer for the user. Under `CLEAT_CHECK` it blocks until new memory is filled with NaNs.
std::shared_ptr<BufferState> create_buffer(const Context& context, std::size_t count, std::size_t element,
                                           const MemoryOptions& options, cl_mem_flags host_use = 0,
                                           const void* host = nullptr, const BufferProperties& properties = {});

/// Like `create_buffer`, with the user's list of properties.
std::shared_ptr<BufferState> create_buffer_with(const Context& context, std::size_t count, std::size_t element,
                                                const MemoryOptions& options, const MemoryProperty* properties,
                                                std::size_t property_count,
                                                decltype(api::clCreateBufferWithProperties) create);

std::shared_ptr<BufferState> wrap_buffer(Handle<cl_mem> handle);

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/buffer_state.ipp>
#include <cleat/memory/impl/create_buffer.ipp>
#endif
