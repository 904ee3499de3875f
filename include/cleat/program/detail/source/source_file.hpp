/// \file
/// One part of a source, and the text that all parts make.
#pragma once

#include <cleat/core/config.hpp>

#include <string>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

struct SourceFile {
    std::string name{};   ///< For messages; empty for text that was given none.
    std::string text{};   ///< From `plain_text`.
    std::string path{};   ///< Where it is on disk, links resolved; empty for text in memory.
    std::string folder{}; ///< Where its own includes are sought first.
    bool header = false;  ///< There only to be included.
};

struct Expanded {
    std::string text{};
    /// The same with the includes that macros name written in too, which holds only under these options. Empty where
    /// there are none.
    std::string whole{};
    std::vector<std::string> folders{}; ///< Where the driver is told to look.
    std::string flags{};                ///< What the driver gets.
    unsigned traits = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
