// Files and caches that last for one test.
#pragma once

#include "support/test.hpp"

#include <fstream>
#include <iterator>

namespace scratch {

namespace fs = std::filesystem;

inline std::string read(const fs::path& file) {
    std::ifstream in{file, std::ios::binary};
    return {std::istreambuf_iterator<char>{in}, {}};
}

inline fs::path write(const fs::path& file, std::string_view bytes) {
    fs::create_directories(file.parent_path());
    std::ofstream{file, std::ios::binary} << bytes;
    return file;
}

struct Folder : test::TemporaryFolder {
    fs::path write(const std::string& name, std::string_view bytes) const {
        return scratch::write(path() / name, bytes);
    }

    [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator{path()}, {}}; }
};

/// An empty program cache, switched on whatever the environment says.
struct Cache : Folder {
    test::ScopedVariable where{"CLEAT_CACHE_DIR", path().string()};
    test::ScopedVariable on{"CLEAT_CACHE", ""};
    test::ScopedVariable size{"CLEAT_CACHE_SIZE", ""};
};

inline bool holds(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

} // namespace scratch
