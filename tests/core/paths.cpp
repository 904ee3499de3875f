#include "support/test.hpp"

#include <cleat/core/detail/os/paths.hpp>

TEST_CASE("a path is split and joined by its text alone") {
    using cleat::detail::folder_of, cleat::detail::path_in;
    CHECK(folder_of("a/b/c.cl") == "a/b/");
    CHECK(folder_of("/c.cl") == "/");
    CHECK(folder_of("a/..") == "a/");
    CHECK(folder_of("c.cl").empty());
    CHECK(path_in("a", "../c.cl") == "a/../c.cl");
    CHECK(path_in("a/", "c.cl") == "a/c.cl");
    CHECK(path_in("a//b:", "c.cl") == "a//b:/c.cl");
    CHECK(path_in("", "c.cl") == "c.cl");
    CHECK(path_in("a", "/c.cl") == "/c.cl");
#ifdef _WIN32
    CHECK(folder_of("C:c.cl") == "C:");
    CHECK(folder_of("\\\\server\\share\\c.cl") == "//server/share/");
    CHECK(path_in("\\\\?\\C:\\a", "c.cl") == "\\\\?\\C:\\a/c.cl");
    CHECK(path_in("C:\\a\\", "c.cl") == "C:\\a\\c.cl");
    CHECK(path_in("C:", "c.cl") == "C:c.cl");
    CHECK(path_in("C:/a", "D:/c.cl") == "D:/c.cl");
#endif
}
