#include "support/test.hpp"

#include <fstream>
#include <sstream>

TEST_CASE("an Error gives its code, and its name after the message") {
    const cleat::Error error{CL_INVALID_VALUE, "went wrong"};
    CHECK(error.code() == CL_INVALID_VALUE);
    CHECK(std::string{error.what()} == "went wrong [CL_INVALID_VALUE]");
    CHECK(std::string{cleat::Error{-9999, "odd"}.what()} == "odd [OpenCL error -9999]");
}

TEST_CASE("a BuildError carries the log, also in what()") {
    const cleat::BuildError error{CL_BUILD_PROGRAM_FAILURE, "no", "line 3"};
    CHECK(error.log() == "line 3");
    CHECK(std::string{error.what()} == "no [CL_BUILD_PROGRAM_FAILURE]\nline 3");
}

TEST_CASE("every error code in Khronos's header has its name") {
    std::ifstream header{CLEAT_TEST_CL_HEADER};
    SKIP_UNLESS(header, "there is no " CLEAT_TEST_CL_HEADER);
    int found = 0;
    for (std::string line; std::getline(header, line);) {
        std::istringstream words{line};
        std::string directive;
        std::string name;
        cl_int code = 0;
        if (words >> directive >> name >> code && directive == "#define" && code < 0 &&
            !name.starts_with("CL_BUILD_N") && name != "CL_BUILD_ERROR" && name != "CL_BUILD_IN_PROGRESS") {
            CHECK(cleat::error_name(code) == name);
            ++found;
        }
    }
    CHECK(found >= 58);
}

TEST_CASE("the log sink gets the levels that it asked for, and may throw") {
    std::vector<std::string> seen;
    cleat::set_log_sink([&](cleat::LogLevel, std::string_view text) { seen.emplace_back(text); },
                        cleat::LogLevel::info);
    cleat::detail::log(cleat::LogLevel::warn, {"a", 1});
    cleat::detail::log(cleat::LogLevel::info, {"b", -2.5});
    cleat::detail::log(cleat::LogLevel::debug, {"c"});
    cleat::set_log_sink([](cleat::LogLevel, std::string_view) { throw std::runtime_error{"sink"}; });
    CHECK_NOTHROW(cleat::detail::log(cleat::LogLevel::warn, {"d"}));
    cleat::set_log_sink({});
    cleat::detail::log(cleat::LogLevel::warn, {"e"});
    CHECK(seen == std::vector<std::string>{"a1", "b-2.5"});
}

TEST_CASE("CLEAT_LOG names the least important level that reaches standard error") {
    const test::ScopedVariable level{"CLEAT_LOG", "Info"};
    CHECK(cleat::detail::logs_to_stderr(cleat::LogLevel::warn));
    CHECK(cleat::detail::logs_to_stderr(cleat::LogLevel::info));
    CHECK_FALSE(cleat::detail::logs_to_stderr(cleat::LogLevel::debug));
    const test::ScopedVariable off{"CLEAT_LOG", ""};
    CHECK_FALSE(cleat::detail::logs_to_stderr(cleat::LogLevel::warn));
}
