/// \file
/// Maps memory, and unmaps it at its end.
#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/flags.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What a `Mapping` holds, whatever kind of memory is mapped.
class MappedMemory {
public:
    MappedMemory(const MappedMemory&) = delete;
    MappedMemory& operator=(const MappedMemory&) = delete;
    virtual ~MappedMemory() = default;

    [[nodiscard]] void* data() const noexcept;
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    void unmap();

protected:
    MappedMemory(const Command& command, std::size_t size, Access access);

    [[nodiscard]] bool writable() const noexcept { return can_write(access_); }

    [[nodiscard]] cl_map_flags flags() const noexcept {
        return access_ == Access::write_only ? CL_MAP_WRITE_INVALIDATE_REGION
               : writable()                  ? CL_MAP_READ | CL_MAP_WRITE
                                             : CL_MAP_READ;
    }

    /// To call once the command that maps is enqueued. False if it was left out.
    bool opened(Command& command, void* data);

    /// For the derived class's destructor.
    void unmap_or_log() noexcept;

    std::size_t bytes_;

private:
    virtual void enqueue_unmap(Command& command, void* data) = 0;

    Queue queue_;
    Access access_;
    void* data_ = nullptr;
    Event mapped_;
    mutable std::atomic<bool> seen_{false};
};

/// Maps a region of a buffer, and unmaps it at its end.
class MappedRegion final : public MappedMemory {
public:
    MappedRegion(Command& command, const Region& region, Access access);
    ~MappedRegion() override;

private:
    void enqueue_unmap(Command& command, void* data) override;

    std::shared_ptr<BufferState> buffer_;
    std::size_t offset_;
};

} // namespace cleat::inline CLEAT_ABI::detail

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/memory/impl/mapped_memory.ipp>
#endif
