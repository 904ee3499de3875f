#include "program/build/common.hpp"

#include <clocale>
#include <cmath>
#include <cstring>
#include <limits>

using building::fresh;
using building::output;
using building::outputs;
using cleat::Source;

namespace {

std::string log_of_failure(const Source& source, const std::string& flags = {}) {
    try {
        fresh(source, flags);
    } catch (const cleat::BuildError& error) {
        CHECK(scratch::holds(error.what(), error.log()));
        return error.log();
    }
    return "no error";
}

} // namespace

TEST_CASE("a syntax error gives the compiler's log, with the user's own file and line") {
    const scratch::Folder folder;
    folder.write("my lib/good.h", "#pragma once\n\n\n");
    folder.write("my lib/bad.h", "#include \"good.h\"\nint f(void) { return in_header; }");
    const auto file = folder.write("main.cl", "#if 0\n#include \"my lib/bad.h\"\n#endif\n"
                                              "int g(void) { return after_branch; }\n"
                                              "#include \"my lib/bad.h\"\n"
                                              "kernel void k(global T* x) { x[N] = 1 }\n");
    const std::string log =
        log_of_failure(Source::file(file).define("N", 1).type<int>("T").add("\nint h(void) { return in_text; }"));
    INFO(log);
    for (const char* place : {"bad.h:2:", "main.cl:4:", "main.cl:6:", "<source>:2:"})
        CHECK(scratch::holds(log, place));
    CHECK(scratch::holds(log_of_failure("\n\nkernel void k() { oops; }"), ":3:"));
}

TEST_CASE("a byte-order mark, CRLF or no final newline builds, with true line numbers") {
    const scratch::Folder folder;
    folder.write("line.h",
                 "\xEF\xBB\xBF#define SUM(a, b) \\\r\n    a + b\r\nint line(void) { return __LINE__; } // end");
    const auto file = folder.write("main.cl", "\xEF\xBB\xBF#include \"line.h\"\r\n\r"
                                              "kernel void k(global int* out) { *out = SUM(10 * line(), __LINE__); }");
    CHECK(output<int>(fresh(Source::file(file)), "k") == 33);
    CHECK(scratch::holds(log_of_failure(Source::file(file).define("line", "7")), "line.h:3:"));
}

TEST_CASE("include folders with spaces, guards, conditional includes and several parts make one program") {
    const scratch::Folder folder;
    folder.write("my folder/one.h", "#ifndef ONE_H\n#define ONE_H\nint one(void) { return 1; }\n#endif");
    folder.write("other folder/ten.h", "#pragma once\n#include <one.h>\nint ten(void) { return 10 * one(); }");
    const auto file = folder.write("self.cl", R"(
        #ifndef NAME
        #define NAME hundred
        #include "self.cl"
        #else
        int NAME(void) { return 100; }
        #endif)");
    const Source source = Source::file(file).include_folder(folder.path() / "my folder").add(R"(
        #include "ten.h"
        #include "one.h"
        #include "ten.h"
        #ifdef MISSING
        #include "missing.h"
        #endif
        kernel void k(global int* out) { *out = hundred() + ten() + one(); })");
    const std::string flags = "-I \"" + (folder.path() / "other folder").string() + '"';
    CHECK(output<int>(fresh(source, flags), "k") == 111);
    CHECK_ERROR(fresh(source, flags + " -DMISSING"), "<source>:6:", "'missing.h' is not found");
}

TEST_CASE("definitions arrive exactly, under a locale with a decimal comma too") {
    const scratch::Folder folder;
    const std::string command =
        "localedef -i de_DE -f ISO-8859-1 \"" + (folder.path() / "comma").string() + "\" >/dev/null 2>&1";
    const test::ScopedVariable locales{"LOCPATH", folder.path().string()};
    if (std::system(command.c_str()) != 0 || !std::setlocale(LC_NUMERIC, "comma"))
        test::note_skip("localedef cannot make a German locale, so only the C locale is tried");

    using limits = std::numeric_limits<float>;
    const std::string message = "say \"a  b\" \\ 'c' ?\?/ // \n\t1 \xC3\xA9";
    Source source{R"(
        #if LOW >= 0 || HIGH <= 0
        #error
        #endif
        kernel void reals(global float* out) { out[0] = TENTH; out[1] = 1-DOWN; out[2] = MOST; out[3] = LANES.y; out[4] = NOT; }
        kernel void longs(global long* out) { out[0] = LOW; out[1] = HIGH / 2; out[2] = sizeof(LEAST); out[3] = CODE; }
        constant char text[] = TEXT;
        kernel void letters(global char* out) { for (uint i = 0; i < sizeof text; ++i) out[i] = text[i]; })"};
    source.define("TENTH", 0.1F).define("DOWN", -limits::infinity()).define("MOST", limits::max());
    source.define("LANES", cleat::float3{1, 1.0F / 3, 3}).define("NOT", limits::quiet_NaN());
    source.define("LOW", INT64_MIN).define("HIGH", UINT64_MAX).define("LEAST", INT32_MIN);
    source.define("CODE", "sizeof(\"a  b\") + '\"'").define_string("TEXT", message);
    std::setlocale(LC_NUMERIC, "C");

    const cleat::Program program = fresh(source);
    std::vector<float> reals = outputs<float>(program, "reals", 5);
    CHECK(std::isnan(reals.back()));
    reals.pop_back();
    CHECK(reals == std::vector<float>{0.1F, limits::infinity(), limits::max(), 1.0F / 3});
    CHECK(outputs<std::int64_t>(program, "longs", 4) == std::vector<std::int64_t>{INT64_MIN, INT64_MAX, 4, 5 + '"'});
    CHECK(outputs<char>(program, "letters", message.size() + 1).data() == message);
}

TEST_CASE("one source yields a kernel per type and operation") {
    const Source source{"kernel void apply(global T* out, T a, T b) { *out = OP(a, b); }"};
    const cleat::Program sum = fresh(Source{source}.type<cleat::int2>("T").define("OP", {"a", "b"}, "((a) + (b))"));
    CHECK(output<cleat::int2>(sum, "apply", cleat::int2{1, 2}, cleat::int2{10, 20}) == cleat::int2{11, 22});
    CHECK_ERROR(output<float>(sum, "apply", cleat::int2{}, cleat::int2{}), "int2", "Buffer<float>");

    SKIP_UNLESS(test::device().has_fp64(), "the device has no double");
    const cleat::Program most =
        fresh(Source{source}.type<double>("T").define("K", 0.1).define("OP", {"a", "b"}, "fmax(a, b) * K"));
    CHECK(output<double>(most, "apply", 1, 2) == 2 * 0.1);
}

TEST_CASE("a program gives back its source and options, and builds anew with others") {
    const std::string code = "kernel void k(global int* out) { *out = N; }";
    const cleat::Program first = fresh(code, "-DN=1");
    const cleat::Kernel attached{first, "k"};
    const cleat::Program second = first.rebuild({.flags = "-DN=2", .cache = false});
    CHECK(first.source() == code);
    CHECK(first.options() == "-DN=1");
    CHECK(output<int>(first, "k") == 1);
    CHECK(output<int>(second, "k") == 2);
}

TEST_CASE("includes that are computed or asked about work in memory and in a folder with a space") {
    const scratch::Folder folder;
    folder.write("my kernels/opt.h", "#pragma once\nint one(void) { return 1; }");
    const auto file = folder.write("my kernels/main.cl", R"(
        #if __has_include("opt.h") && !__has_include("gone.h")
        #include "opt.h"
        #endif
        #define S(x) #x
        #define T(x) S(x)
        #define HAS(x) __has_include(x)
        #if !HAS(S(opt.h)) || __has_include(T(FOLDER/gone.h)) || !defined(S)
        #error
        #endif
        #include S(opt.h)
        #ifdef __ENDIAN_LITTLE__
        #define END little
        #else
        #define END big
        #endif
        #include T(FOLDER/END.h)
        kernel void k(global int* out) { *out = one() + TEN + 100 * __LINE__; })");
    const Source source =
        Source::file(file).header("lib/little.h", "#define TEN 10").header("lib/big.h", "#define TEN 20");
    CHECK(output<int>(fresh(source, "-D FOLDER=lib -Werror"), "k") == 1811);
}

TEST_CASE("a file that is to be read once is, however it comes") {
    const scratch::Folder folder;
    const std::string once = GENERATE("#pragma once\n", "_Pragma(\"once\")\n");
    const auto shared = folder.write("shared.h", once + "int one(void) { return 1; }");
    folder.write("a.h", once + "#include \"shared.h\"\nint a(void) { return 10; }");
    folder.write("b.h", once + "#include \"shared.h\"\nint b(void) { return 100; }");
    const Source a = Source::file(folder.write("a.cl", "#include \"a.h\"\n#include \"a.h\""));
    const Source b = Source::file(folder.write("b.cl", "#include \"b.h\""));
    const Source kernel{"kernel void k(global int* out) { *out = one() + a() + b(); }"};
    CHECK(output<int>(fresh(Source{a.expanded()}.add(b.expanded()).add(kernel)), "k") == 111);
    CHECK(output<int>(fresh(Source::file(shared).add(Source::file(shared)).add(a).add(b).add(kernel)), "k") == 111);
}

TEST_CASE("forty headers build though each includes the two before it under a condition") {
    const bool has_own_guard = GENERATE(false, true);
    const scratch::Folder folder;
    const auto include = [](int index) {
        return index < 0 ? ""
                         : cleat::detail::text({"#ifndef HAS_h", index, "\n#include \"h", index, ".h\"\n#endif\n"});
    };
    const std::string notice = "// " + std::string(2000, '-') + "\n";
    std::string sum;
    for (int index = 0; index < 40; ++index) {
        const std::string name = "h" + std::to_string(index);
        folder.write(
            "lib/" + name + ".h",
            cleat::detail::text({notice, has_own_guard ? "#pragma once" : "#define HAS_" + name, "\n",
                                 include(index - 1), include(index - 2), "enum { ", name, " = ", index, " };\n"}));
        sum += " + " + name;
    }
    const Source source = Source{"#include \"text.h\"\n" + include(0) + include(39) +
                                 "kernel void k(global int* out) { *out = FIRST" + sum + "; }"}
                              .include_folder(folder.path() / "lib")
                              .header("text.h", "#define FIRST 1000");
    CHECK(output<int>(cleat::Program{test::context(), source}, "k") == 1780);
    folder.write("lib/h0.h", "#pragma once\n#define HAS_h0\nenum { h0 = 5 };");
    CHECK(output<int>(cleat::Program{test::context(), source}, "k") == 1785);
}
