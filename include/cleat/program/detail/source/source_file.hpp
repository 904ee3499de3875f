/// \file
/// One part of a source, and the text that all parts make.
#pragma once

#include <cleat/core/config.hpp>

#include <string>
#include <vector>

namespace cleat::inline CLEAT_ABI::detail {

struct SourceFile {
    std::string name{};   ///< The name in messages; empty for text that was given no name.
    std::string text{};   ///< The result of `plain_text`.
    std::string path{};   ///< The path on disk, with links resolved; empty for text in memory.
    std::string folder{}; ///< The folder in which the file's includes are sought first.
    bool header = false;  ///< The file is compiled only where it is included.
};

struct Expanded {
    std::string text{};
    /// The text with the includes that macros name written in too. It is valid only under the same options, and is
    /// empty if there are no such includes.
    std::string whole{};
    std::vector<std::string> folders{}; ///< The folders that the driver gets as -I options.
    std::string flags{};                ///< The options that the driver gets.
    unsigned traits = 0;
};

} // namespace cleat::inline CLEAT_ABI::detail
