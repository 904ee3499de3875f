#include "program/build/common.hpp"

namespace {

template <class Build>
std::string message_of(Build build) {
    try {
        build();
    } catch (const cleat::Error& error) {
        return error.what();
    }
    return "no error";
}

/// Checks that the message for `place` is followed by `line`, once, with a caret under `word`.
void check_points(const std::string& message, const std::string& place, const std::string& line,
                  const std::string& word) {
    INFO(message);
    const std::size_t start = message.find(place + ": error: ");
    REQUIRE(start != message.npos);
    const std::size_t shown = message.find('\n', start) + 1, marks = message.find('\n', shown) + 1;
    CHECK(message.substr(shown, marks - shown).ends_with(line + '\n'));
    CHECK(message.find('^', marks) - marks == message.find(word, shown) - shown);
    CHECK(message.find(line, marks) == message.npos);
}

} // namespace

TEST_CASE("a build error in a string shows the line with a caret, and no name of the driver's") {
    const std::string code = "\nkernel void k(global int* out) {\n    out[0] = not_declared;\n}";
    for (const std::string& message : {message_of([&] { building::fresh(code); }), message_of([&] {
                                           cleat::Module{test::context(), code};
                                       })}) {
        check_points(message, "<source>:3:14", "    out[0] = not_declared;", "not_declared");
        CHECK_FALSE(scratch::holds(message, ".cl"));
    }
}

TEST_CASE("a build error in an included file shows that file's line, however the file was saved") {
    const scratch::Folder folder;
    folder.write("my lib/a.h", "\xEF\xBB\xBF#pragma once\r\nint f(void) {\r\n\treturn in_header;\r\n}");
    const auto file = folder.write("main.cl", "#include \"my lib/a.h\"\nint g(void) { return in_main; }\n");
    const std::string message = message_of([&] { building::fresh(cleat::Source::file(file).define("N", 1)); });
    check_points(message, "my lib/a.h:3:9", "return in_header;", "in_header");
    check_points(message, "main.cl:2:22", "int g(void) { return in_main; }", "in_main");
}

TEST_CASE("asking for a function that lacks the word kernel says so") {
    const cleat::Program none = building::fresh("void blur(global int* out) { *out = 1; }");
    CHECK_ERROR((cleat::Kernel{none, "blur"}), "\"kernel void blur(...)\"", "(none)");

    const cleat::Program program = building::fresh(R"(
        kernel void first(global int* out) { *out = abs(1); }
        // void in_comment() {}
        #define MACRO(x) x
        #if 0
        __kernel void unused() {}
        #endif
        void
        second (global int* out) { *out = 2; })");
    CHECK_ERROR((cleat::Kernel{program, "second"}), "\"kernel void second(...)\"", "first");
    for (const char* name : {"abs", "in_comment", "MACRO", "unused", "out", ""})
        CHECK_FALSE(scratch::holds(message_of([&] { cleat::Kernel{program, name}; }), "kernel void"));
}

TEST_CASE("objects of two contexts on one device are refused with the way to share a context") {
    const cleat::Queue other{test::device()};
    const cleat::Kernel twice{building::fresh(building::twice_source), "twice"};
    const cleat::Buffer<float> own{test::context(), 1}, foreign{other.context(), 1};
    CHECK_ERROR(twice(other, 1, foreign, 1), "twice", "another context", "same device", "queue.context()");
    CHECK_ERROR(twice(test::queue(), 1, foreign, 1), "twice", "out", "same device", "queue.context()");
    CHECK_ERROR(own.fill(other, 0), "fill a buffer", "same device", "Queue{context}");
}
