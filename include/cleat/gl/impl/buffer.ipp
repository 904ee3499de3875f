#pragma once

#include <cleat/gl/buffer.hpp>
#include <cleat/gl/detail/object_state.hpp>
#include <cleat/memory/detail/buffer/transfer.hpp>

namespace cleat::inline CLEAT_ABI::detail {

class GlBuffer final : public GlObject {
public:
    std::shared_ptr<BufferState> buffer;

    CLEAT_SETUP GlBuffer(const Context& in, unsigned gl_name, std::size_t element, const GlUse& use)
        : GlObject{"buffer", in, use} {
        name = gl_name;
        const std::size_t bytes = query_size();
        if (bytes % element != 0)
            refuse({"its ", bytes, " bytes are not a whole number of ", element, "-byte elements"},
                   CL_INVALID_BUFFER_SIZE);
        if (bytes != 0)
            try_to_share([&](cl_mem_flags flags) {
                buffer = new_buffer_state(context, bytes, {});
                buffer->handle = create("share it", calls.from_buffer, context.native(), flags, name);
            });
        if (!shared)
            buffer = create_unchecked_buffer(context, bytes / element, element, {.access = access});
        buffer->options = options();
    }

    [[nodiscard]] cl_mem memory() const override { return buffer->handle.get(); }

    void check_unchanged() const override {
        if (const std::size_t bytes = query_size(); bytes != buffer->bytes)
            refuse({"it had ", buffer->bytes, " bytes and now has ", bytes, ": make a new gl::Buffer"});
    }

    void fetch(Command& command) const override {
        through_staging(true, [&](void* host) { enqueue_write(command, {buffer, 0, buffer->bytes, 1}, host); });
    }

    void store(Command& command) const override {
        through_staging(false, [&](void* host) { enqueue_read(command, {buffer, 0, buffer->bytes, 1}, host); });
    }

private:
    // These two targets are their own binding queries, and belong to no vertex array.
    static constexpr unsigned copy_read = 0x8F36;
    static constexpr unsigned copy_write = 0x8F37;

    [[nodiscard]] std::size_t query_size() const {
        if (!gl.is_buffer(name))
            refuse({"the current OpenGL context has no such buffer; a new name becomes one when it is first bound"});
        const GlBinding bound{gl, gl.bind_buffer, copy_read, copy_read, name};
        const auto ask = [&](unsigned query) {
            std::int64_t value = 0;
            gl.buffer_parameter(copy_read, query, &value);
            return value;
        };
        constexpr unsigned size = 0x8764, mapped = 0x88BC, map_flags = 0x911F, persistent = 0x40;
        if (ask(mapped) != 0 && (ask(map_flags) & persistent) == 0)
            refuse({"it is mapped: call glUnmapBuffer first"}, CL_INVALID_OPERATION);
        return static_cast<std::size_t>(ask(size));
    }

    /// Copies through a temporary OpenGL buffer, and calls `move(host)` while that buffer is mapped. The user's buffer
    /// may have immutable storage that forbids mapping and updates, but a copy between buffers is always allowed.
    template <class Move>
    void through_staging(bool from_gl, Move move) const {
        constexpr unsigned stream_draw = 0x88E0, stream_read = 0x88E1, map_read = 1, map_write = 2;
        const auto bytes = static_cast<Gl::Bytes>(buffer->bytes);
        if (bytes == 0)
            return;
        const GlName staging{gl, gl.generate_buffers, gl.delete_buffers};
        const GlBinding source{gl, gl.bind_buffer, copy_read, copy_read, from_gl ? name : staging.get()};
        const GlBinding destination{gl, gl.bind_buffer, copy_write, copy_write, from_gl ? staging.get() : name};
        const unsigned own = from_gl ? copy_write : copy_read;
        gl.buffer_data(own, bytes, nullptr, from_gl ? stream_read : stream_draw);
        if (from_gl)
            gl.copy_buffer(copy_read, copy_write, 0, 0, bytes);
        void* const host = gl.map_buffer(own, 0, bytes, from_gl ? map_read : map_write);
        if (host)
            move(host);
        if (!host || !gl.unmap_buffer(own))
            refuse({"OpenGL cannot provide ", bytes, " bytes to copy it through"}, CL_OUT_OF_RESOURCES);
        if (!from_gl)
            gl.copy_buffer(copy_read, copy_write, 0, 0, bytes);
    }
};

CLEAT_INLINE std::shared_ptr<GlObject> wrap_gl_buffer(const Context& in, unsigned name, std::size_t element,
                                                      const GlUse& use) {
    return share<GlBuffer>(in, name, element, use);
}

CLEAT_INLINE const std::shared_ptr<BufferState>& buffer_of(const GlObject& object) {
    return static_cast<const GlBuffer&>(object).buffer;
}

} // namespace cleat::inline CLEAT_ABI::detail
