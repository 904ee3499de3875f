#pragma once

#include <cleat/memory/detail/buffer/buffer_state.hpp>
#include <cleat/memory/detail/check/buffer_check_state.hpp>

namespace cleat::inline CLEAT_ABI::detail {

CLEAT_INLINE std::string describe(const BufferState& state) {
    return text({"Buffer", quoted_name(state.record.get()), " of ", state.bytes, " bytes"});
}

CLEAT_INLINE void fail_action(cl_int code, const char* action, const MemoryRecord* memory, Pieces reason) {
    fail(code, {"cannot ", action, quoted_name(memory), ": ", text(reason)});
}

inline void check_queue(Command& command, const BufferState& buffer, const char* action, bool only_reads) {
    if (const char* reason = unusable_on(command.state(), buffer))
        fail_action(CL_INVALID_CONTEXT, action, buffer.record.get(), {reason});
    if (const auto& state = buffer.root().check; state && state->note_use(command, only_reads))
        log(LogLevel::warn, {"asked to ", action, quoted_name(buffer.record.get()), ", and nothing has written its ",
                             buffer.bytes, " bytes"});
}

CLEAT_INLINE void check_use(Command& command, const BufferState& buffer, const char* action, Access host) {
    check_queue(command, buffer, action, host == Access::read_only);
    const Access allowed = buffer.options.host_access;
    if ((can_read(host) && !can_read(allowed)) || (can_write(host) && !can_write(allowed)))
        fail_action(CL_INVALID_OPERATION, action, buffer.record.get(), {"its host_access forbids that"});
}

CLEAT_INLINE void check_source(Command& command, const BufferState& buffer, const char* action) {
    check_queue(command, buffer, action, true);
}

CLEAT_INLINE void note_transfer(const Command& command, const Region& region, Access use, std::string_view action) {
    if (const auto& state = region.buffer->root().check) [[unlikely]]
        state->races.note(command, {{region.start(), region.start() + region.bytes},
                                    can_write(use),
                                    false,
                                    text({"a command to ", action, quoted_name(region.record())})});
}

CLEAT_INLINE void note_unseen_use(const BufferState& buffer) {
    if (const auto& state = buffer.root().check)
        state->is_written = state->is_shared = true;
}

CLEAT_INLINE Refusal host_side_refusal(const QueueState& queue, const BufferState& buffer, std::size_t offset,
                                       std::size_t bytes, std::size_t alignment) {
    if (const MappedRanges& mapped = buffer.root().writable_mappings;
        mapped.any() && mapped.overlap(buffer.origin + offset, bytes))
        return {still_mapped, CL_INVALID_OPERATION};
    // A CPU works on borrowed memory in place, with instructions that fault on a misaligned vector.
    if (queue.limits.is_cpu && reinterpret_cast<std::uintptr_t>(buffer.user_memory) % alignment != 0)
        return {text({"the buffer lies over host memory that is not aligned to ", alignment, " bytes"}),
                CL_INVALID_ARG_VALUE};
    return {};
}

CLEAT_INLINE void check_unmapped(const Region& region, const char* action) {
    if (const MappedRanges& mapped = region.buffer->root().writable_mappings;
        mapped.any() && mapped.overlap(region.start(), region.bytes))
        fail_action(CL_INVALID_OPERATION, action, region.record(), {still_mapped});
}

CLEAT_INLINE void check_same_size(const char* action, const Region& region, const char* other_name, std::size_t other) {
    if (region.count() != other) [[unlikely]]
        fail_action(
            CL_INVALID_VALUE, action, region.record(),
            {"it has ", region.count(), " elements and ", other_name, " has ", other, "; use slice() for a part"});
}

CLEAT_INLINE void check_whole_elements(std::size_t bytes, std::size_t element) {
    if (bytes % element != 0)
        fail(CL_INVALID_BUFFER_SIZE, {"cannot view ", bytes, " bytes as elements of ", element, " bytes"});
}

} // namespace cleat::inline CLEAT_ABI::detail
