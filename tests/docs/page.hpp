// What the code that extract.py takes from the docs runs in.
#pragma once

#include "support/test.hpp"

#include <cleat/cleat.hpp>

#include <fstream>
#include <iostream>

#undef assert
#define assert(condition) CHECK(static_cast<bool>(condition)) // one argument, as in <cassert>

class InEmptyFolder {
public:
    InEmptyFolder() { std::filesystem::current_path(folder_.path()); }
    InEmptyFolder(const InEmptyFolder&) = delete;
    InEmptyFolder& operator=(const InEmptyFolder&) = delete;
    ~InEmptyFolder() { std::filesystem::current_path(before_); }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    test::TemporaryFolder folder_;
};

inline void write_file(const std::filesystem::path& name, std::string_view text) {
    std::filesystem::create_directories(std::filesystem::absolute(name).parent_path());
    std::ofstream{name} << text;
}
