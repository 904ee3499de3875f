// The logs here are in the drivers' own words. Those of PoCL, Intel, Oclgrind and Rusticl were recorded.
#include "support/test.hpp"

#include <cleat/program/detail/build/build_log.hpp>
#include <cleat/program/source.hpp>

using cleat::detail::readable_log;

namespace {

constexpr const char* logged_source = "#define BAD(x) (x + missing)\n"
                                      "int f(int a) { return a; }\n"
                                      "kernel void k(global int* out) {\n"
                                      "\t/* \xC3\xA9 */ out[0] = oops;\n"
                                      "  out[1] == 3;\n"
                                      "  out[2] = BAD(1);\n";

} // namespace

TEST_CASE("PoCL's log gets Clang's form, the lines, and no temporary file") {
    const std::string file = "/home/a user/.cache/pocl/kcache/tempfile_n4wEWT.cl";
    const std::string log = "error: " + file + ":4:20: use of undeclared identifier 'oops'\n" + "error: " + file +
                            ":6:12 <Spelling=" + file + ":1:21>: use of undeclared identifier 'missing'\n" +
                            "error: " + file + ":6:12 <Spelling=" + file + ":6:16>: in an argument\n" +
                            "error: " + file + ":2:5 <Spelling=<command line>:5:11>: 'struct (unnamed struct at " +
                            file + ":2:1)'\n" + "error: " + file + ":8:1: expected '}'\n" + "warning: " + file +
                            ":5:10: equality comparison result unused\n" + "Device cpu failed to build the program";
    CHECK(readable_log(log, logged_source) == R"(<source>:4:20: error: use of undeclared identifier 'oops'
    4 |  /* )"
                                              "\xC3\xA9"
                                              R"( */ out[0] = oops;
      |                   ^
<source>:6:12: error: use of undeclared identifier 'missing'
    6 |   out[2] = BAD(1);
      |            ^
<source>:1:21: note: expanded from this macro
    1 | #define BAD(x) (x + missing)
      |                     ^
<source>:6:16: error: in an argument
    6 |   out[2] = BAD(1);
      |                ^
<source>:2:5: error: 'struct (unnamed struct at <source>:2:1)'
    2 | int f(int a) { return a; }
      |     ^
<source>:6:19: error: expected '}'
    6 |   out[2] = BAD(1);
      |                   ^
<source>:5:10: warning: equality comparison result unused
    5 |   out[1] == 3;
      |          ^
Device cpu failed to build the program
)");
}

TEST_CASE("a compiler's own excerpt is kept, and its name for the program is replaced") {
    const std::string name = GENERATE("<kernel>", "input.cl", "17", "/tmp/comgr-5d1f0a/input/CompileSource",
                                      R"(C:\Users\A User\Temp\OCL1234T1.cl)", "<program source>");
    const std::string excerpt = GENERATE("  out[1] == 3;\n         ^~\n         =\n",
                                         "    5 |   out[1] == 3;\n      |          ^~\n      |          =\n");
    const auto log = [&](const std::string& file) {
        return "Compilation started\nIn file included from " + file + ":1:\n" + file + ":5:10: warning: unused\n" +
               excerpt + file + ":5:10: note: at the same place\n" +
               "opencl-c.h:6826:22: note: 'cos' declared here\nhalf16 __ovld __cnfn cos(half16);\n                     "
               "^\n";
    };
    CHECK(readable_log(log(name), logged_source) == log("<source>"));
}

TEST_CASE("Rusticl's log gets each line once for each place") {
    CHECK(readable_log("input.cl:5:10: warning: unused\ninput.cl:5:10: note: use '='\n<command line>:3:11: note: here",
                       logged_source) == "<source>:5:10: warning: unused\n    5 |   out[1] == 3;\n      |          ^\n"
                                         "<source>:5:10: note: use '='\n<command line>:3:11: note: here\n");
}

TEST_CASE("an error after the end of the text is shown at that end, in place of the compiler's blank line") {
    for (const std::string excerpt : {"", "^\n", "\n^\n", "    3 | \n      | ^\n"})
        CHECK(readable_log("input.cl:3:1: error: expected '}'\n" + excerpt + "failed\n", "void f() {") ==
              "<source>:1:11: error: expected '}'\n    1 | void f() {\n      |           ^\nfailed\n");
}

TEST_CASE("messages get the user's files and lines, whether or not the compiler ignores #line") {
    const std::string text =
        cleat::Source::text("one\n#include \"b.h\"\nthree\n", "my \"a\": 1.cl").header("b.h", "\ntwo").expanded();
    const auto check = [&](const std::string& word, const std::string& file, const std::string& line) {
        const std::string message = ":2: error: x\n", own = word + "\n ^\n";
        const auto counted = 1 + std::count(text.data(), text.data() + text.find(word), '\n');
        CHECK(readable_log("<kernel>:" + std::to_string(counted) + message + own, text) ==
              file + ":" + line + message + own);
        CHECK(readable_log("error: " + file + ":" + line + ":2: x", text) ==
              file + ":" + line + message + "    " + line + " | " + word + "\n      |  ^\n");
    };
    check("one", "my \"a\": 1.cl", "1");
    check("two", "b.h", "2");
    check("three", "my \"a\": 1.cl", "3");
}

TEST_CASE("a user's own #line counts, and a user's file may have a name like a driver's") {
    CHECK(readable_log("error: /tmp/tempfile_a.cl:50:1: x", "one\n# line 50\ntwo") ==
          "<source>:50:1: error: x\n   50 | two\n      | ^\n");
    CHECK(readable_log("OCL_math.cl:1:1: error: x", "#line 1 \"OCL_math.cl\"\none") ==
          "OCL_math.cl:1:1: error: x\n    1 | one\n      | ^\n");
}

TEST_CASE("no line is shown where the source does not tell which it is") {
    const std::string twice = cleat::Source::text("one", "a.cl").add(cleat::Source::text("two", "a.cl")).expanded();
    CHECK(readable_log("a.cl:1:1: error: x", twice) == "a.cl:1:1: error: x\n");
    CHECK(readable_log("<kernel>:70:1: error: x", "") == "<source>:70:1: error: x\n");
    CHECK(readable_log("<kernel>:1:1: error: x", "") == "<source>:1:1: error: x\n");
    for (const std::string other :
         {"", "remark: <unknown>:0:0: 15 instructions\n", "error: : <Spelling=>: \n", ": at 10:30\n"})
        CHECK(readable_log(other, logged_source) == other);
}

TEST_CASE("a long line is cut around the caret, between characters") {
    std::string accents;
    for (int count = 0; count < 100; ++count)
        accents += "\xC3\xA9";
    const std::string line = accents + "+oops" + accents;
    const std::string expected = "<source>:1:202: error: x\n    1 | ..." + accents.substr(0, 58) + "+oops" +
                                 accents.substr(0, 56) + "...\n      | " + std::string(3 + 29 + 1, ' ') + "^\n";
    CHECK(readable_log("<kernel>:1:202: error: x\n", line) == expected);
    CHECK(readable_log("<kernel>:1:202: error: x\n" + line + "\n" + std::string(101, ' ') + "^\n", line) == expected);
}
