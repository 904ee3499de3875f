// The host's C preprocessor, as an oracle.
#pragma once

#include "program/source/scratch.hpp"

#include <sstream>

namespace scratch {

/// The words that it makes of a file; none if it fails.
inline std::vector<std::string> preprocessed(const fs::path& file, const fs::path& includes,
                                             const std::string& options = {}) {
    const std::string out = file.string() + ".out";
    const std::string command = "cpp -P -w -undef " + options + " -I \"" + includes.string() + "\" \"" + file.string() +
                                "\" > \"" + out + "\" 2>&1";
    if (std::system(command.c_str()) != 0)
        return {};
    std::istringstream in{read(out)};
    return {std::istream_iterator<std::string>{in}, {}};
}

inline bool has_preprocessor() {
    const Folder folder;
    return !preprocessed(folder.write("trial", "a\n"), folder.path()).empty();
}

} // namespace scratch
