/// \file
/// What a launch tells `CLEAT_CHECK` of its arguments.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The part of a buffer that one argument stands for.
struct BufferUse {
    std::shared_ptr<BufferState> root;
    std::size_t begin = 0; ///< Where the part starts in the root buffer.
    std::size_t bytes = 0;
    TypeInfo type{}; ///< Its size is that of the elements that messages count.
    bool writes = true;
    std::string subject{}; ///< What a message begins with.
    cl_uint index = 0;     ///< The index of the kernel's parameter.
    /// If this is not 0, the kernel takes the whole buffer, and then the offset as an integer of so many bytes.
    std::size_t offset_bytes = 0;
    std::size_t overrun =
        0; ///< How many bytes past its end the range of the launch suggests that the kernel may reach.

    [[nodiscard]] std::size_t end() const noexcept { return begin + bytes; }

    static BufferUse of(const Region& part, const TypeInfo& type, bool writes, std::string subject) {
        return {part.buffer->parent ? part.buffer->parent : part.buffer,
                part.start(),
                part.bytes,
                {.scalar = type.scalar, .lanes = type.lanes, .size = part.element},
                writes,
                std::move(subject)};
    }
};

struct LaunchCheck {
    std::list<BufferUse> buffers;
    std::list<cl_mem> raw_buffers;  ///< The arguments that cannot be guarded.
    bool may_wait_for_host = false; ///< The kernel has memory through which it may wait for the host.
    std::function<void()>
        conclude; ///< Set once the kernel is enqueued. It throws for a fault, or leaves that to a wait.
};

} // namespace cleat::inline CLEAT_ABI::detail
