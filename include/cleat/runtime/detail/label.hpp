/// \file
/// What a command is called.
#pragma once

#include <cleat/core/object.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// What a command is, for messages and the trace.
struct Label {
    const char* category = ""; ///< "kernel", "transfer", or "check" for what `CLEAT_CHECK` adds to a launch.
    std::string_view name{};   ///< A kernel's name, or a verb phrase such as "write a buffer".
    std::size_t amount = 0;    ///< Work-items or bytes.
    bool blocks = false;       ///< It touches host memory, so its plain form ends before it returns.
    bool continues = false;    ///< It is a later part of what the user sees as one command.
};

} // namespace cleat::inline CLEAT_ABI::detail
