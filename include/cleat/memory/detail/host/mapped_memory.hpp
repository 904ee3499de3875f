/// \file
/// What every kind of mapping shares, and the mapping of a buffer.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/flags.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The part of a mapping that buffers, images and SVM have in common.
///
/// The derived class's unmap call is a function pointer. With a virtual function, GCC would compile every kind of
/// mapping in every file that includes cleat.
class MappedMemory {
public:
    [[nodiscard]] void* data() const noexcept;
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    /// Blocks until every queue sees what the host wrote. Does nothing if the memory is not mapped.
    void unmap();

protected:
    using EnqueueUnmap = void (*)(MappedMemory& self, Command& command, void* data, Wait wait);

    /// The `EnqueueUnmap` of a derived class.
    template <class Derived>
    static void unmap_as(MappedMemory& self, Command& command, void* data, Wait wait) {
        static_cast<Derived&>(self).enqueue_unmap(command, data, wait);
    }

    MappedMemory(const Command& command, std::size_t size, Access access, EnqueueUnmap unmap_call);
    ~MappedMemory() = default;

    [[nodiscard]] bool writable() const noexcept { return can_write(access_); }

    [[nodiscard]] cl_map_flags flags() const noexcept {
        return access_ == Access::write_only ? CL_MAP_WRITE_INVALIDATE_REGION
               : writable()                  ? CL_MAP_READ | CL_MAP_WRITE
                                             : CL_MAP_READ;
    }

    /// Enqueues the map command, whose call sets `data`. If the wait then throws a pending error of the queue, this
    /// function unmaps the memory first.
    void enqueue_map(Command& command, std::string_view action, MemoryRecord* memory, void* const& data,
                     DriverCall call);

    /// Records the address and the event of the map command. Returns false if the command was cancelled instead of
    /// being enqueued.
    bool record_map(Command& command, void* data);

    /// Unmaps, and logs any failure. Every derived class's destructor calls this function.
    void unmap_or_log() noexcept;

    std::size_t bytes_;
    bool is_recorded_ = false; ///< `record_map` has returned true, so the derived class has counted the mapping.

private:
    EnqueueUnmap enqueue_unmap_;
    Queue queue_;
    Access access_;
    void* data_ = nullptr;
    Event mapped_;                              ///< The event of an asynchronous map command.
    mutable std::atomic<bool> accessed_{false}; ///< Whether `data()` has been called.
};

/// Maps a region of a buffer, and unmaps it when destroyed.
class MappedRegion : public MappedMemory {
public:
    MappedRegion(Command& command, const Region& region, Access access);
    ~MappedRegion() { unmap_or_log(); }

    [[nodiscard]] const std::shared_ptr<BufferState>& buffer() const noexcept { return buffer_; }

private:
    friend MappedMemory;
    void enqueue_unmap(Command& command, void* data, Wait wait);

    std::shared_ptr<BufferState> buffer_;
    std::size_t offset_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/mapped_memory.ipp>
#endif
