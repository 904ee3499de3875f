/// \file
/// What a piece of a command is, for messages and observers.
#pragma once

#include <cleat/core/object.hpp>

namespace cleat::inline CLEAT_ABI::detail {

enum class CommandKind {
    kernel,
    transfer,
    check,   ///< Work that `CLEAT_CHECK` adds to a launch.
    link,    ///< Does no work. Its event joins the events in its wait list.
    marker,  ///< The driver's marker, which may wait for all earlier commands.
    barrier, ///< The driver's barrier, which later commands wait for.
};

struct Label {
    CommandKind kind = CommandKind::link;
    std::string_view name{}; ///< A kernel's name, or a literal such as "write a buffer".
    std::size_t amount = 0;  ///< Work-items or bytes.
    bool blocks = false;     ///< The piece touches host memory, so a plain command waits for it.
    bool continues = false;  ///< The piece is a later part of what the user sees as one command.

    [[nodiscard]] bool does_work() const noexcept { return kind < CommandKind::link; }

    /// Such as `the kernel "blur"` or `write a buffer`.
    [[nodiscard]] CLEAT_SETUP std::string subject() const {
        const bool is_launch = kind == CommandKind::kernel || kind == CommandKind::check;
        return is_launch ? text({"the kernel \"", name, "\""}) : text({name});
    }
};

} // namespace cleat::inline CLEAT_ABI::detail
