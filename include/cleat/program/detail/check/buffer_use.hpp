/// \file
/// How a launch tells `CLEAT_CHECK` of its buffers.
#pragma once

#include <cleat/core/type_info.hpp>
#include <cleat/memory/detail/buffer/buffer_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// The part of a buffer that one argument stands for.
struct BufferUse {
    std::shared_ptr<BufferState> root;
    std::size_t begin = 0; ///< In that.
    std::size_t bytes = 0;
    TypeInfo type{}; ///< Its size is that of the elements that messages count.
    bool writes = true;
    std::string subject{}; ///< What a message begins with.
    cl_uint index = 0;     ///< Of its parameter.
    /// If not 0, the kernel takes the whole buffer, and then the offset as an integer of so many bytes.
    std::size_t offset_bytes = 0;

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

} // namespace cleat::inline CLEAT_ABI::detail
