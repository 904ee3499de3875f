/// \file
/// What a piece of a command is, for messages and observers.
#pragma once

#include <cleat/core/object.hpp>
#include <cleat/runtime/detail/memory_record.hpp>

namespace cleat::inline CLEAT_ABI::detail {

enum class CommandKind {
    kernel,
    transfer,
    check,   ///< Work that `CLEAT_CHECK` adds to a launch.
    link,    ///< Does no work. Its event joins the events in its wait list.
    marker,  ///< The driver's marker, which may wait for all earlier commands.
    barrier, ///< The driver's barrier, which later commands wait for.
};

/// What the plain form of a piece blocks for.
enum class Wait {
    none,
    for_host,   ///< Until the host has the data, as for a read or a map.
    for_device, ///< Until every queue sees the data, as for a write or an unmap. A blocking call does not ensure that.
};

struct Label {
    CommandKind kind = CommandKind::link;
    std::string_view name{}; ///< A kernel's name, or a literal such as "write a buffer".
    std::size_t amount = 0;  ///< Work-items or bytes.
    Wait wait = Wait::none;
    bool continues = false;              ///< The piece is a later part of what the user sees as one command.
    MemoryRecord* memory = nullptr;      ///< What a transfer acts on, or what a copy reads.
    MemoryRecord* destination = nullptr; ///< What a copy writes.
    const void* host = nullptr;          ///< Set if a read changes only the `amount` bytes at this address.

    [[nodiscard]] bool does_work() const noexcept { return kind < CommandKind::link; }

    /// The name of the piece with the names of its memory, such as `copy a buffer "old" to "new"`.
    [[nodiscard]] CLEAT_SETUP std::string title() const {
        return text({name, quoted_name(memory), quoted_name(destination, " to ")});
    }

    /// Such as `the kernel "blur"` or `write a buffer`.
    [[nodiscard]] CLEAT_SETUP std::string subject() const {
        const bool is_launch = kind == CommandKind::kernel || kind == CommandKind::check;
        return is_launch ? text({"the kernel \"", name, "\""}) : title();
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
