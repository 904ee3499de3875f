#include "program/source/scratch.hpp"

#include <cleat/program/detail/source/traits.hpp>
#include <cleat/program/source.hpp>

namespace {

using cleat::Source;

std::size_t occurrences(const std::string& text, std::string_view word) {
    return cleat::detail::count_word(text, word);
}

unsigned traits_of(const Source& source, std::string_view options = {}) {
    return cleat::detail::SourceAccess::data(source).expanded(options).traits;
}

} // namespace

TEST_CASE("plain text reaches the compiler unchanged") {
    const std::string code = "kernel void k() {} // no line end";
    CHECK(Source{code}.expanded() == code);
    CHECK(Source{std::string_view{code}}.expanded() == code);
    CHECK(Source{std::string{"int a;"} + '\0'}.expanded() == "int a;");
}

TEST_CASE("an include is sought beside its file, then in the folders given, then in those of -I") {
    const scratch::Folder folder;
    folder.write("src/sub/a.h", "#include \"b.h\"\n#include <c.h>\n#include \"d.h\"\n#include \"../e.h\"");
    folder.write("src/sub/b.h", "near_b");
    folder.write("src/e.h", "up_e");
    folder.write("my includes/b.h", "far_b");
    folder.write("my includes/c.h", "given_c");
    folder.write("more includes/c.h", "option_c");
    folder.write("more includes/d.h", "option_d");
    const Source source =
        Source::file(folder.write("src/main.cl", "#include \"sub/a.h\"")).include_folder(folder.path() / "my includes");
    const std::string more = (folder.path() / "more").string();
    for (const std::string& options :
         {"-I \"" + more + " includes\"", "-w -I'" + more + " includes' -DX", "-I" + more + "\\ includes"}) {
        const std::string text = source.expanded(options);
        for (const char* word : {"near_b", "given_c", "option_d", "up_e"})
            CHECK(occurrences(text, word) == 1);
        CHECK(occurrences(text, "far_b") + occurrences(text, "option_c") == 0);
    }
}

TEST_CASE("headers in memory are found by their names, relative to each other") {
    const std::string text = Source::text("#include \"lib/a.h\"", "kernels/main.cl")
                                 .header("kernels/lib/a.h", "#include \"../../common/b.h\"\n#include <c.h>")
                                 .header("common/b.h", "from_b")
                                 .header("c.h", "replaced")
                                 .header("c.h", "from_c")
                                 .header("unused.h", "from_unused")
                                 .expanded();
    CHECK(occurrences(text, "from_b") == 1);
    CHECK(occurrences(text, "from_c") == 1);
    CHECK(occurrences(text, "from_unused") == 0);
}

TEST_CASE("a fault that is found before the compiler runs shows its line with a caret") {
    CHECK_ERROR(Source{"\n  #include \"gone.h\" // why\n"}.expanded(), "<source>:2: error",
                "\n    2 |   #include \"gone.h\" // why\n      |            ^");
    CHECK_ERROR(Source{"/* a */\nint b; /* open\n\n"}.expanded(), "<source>:2: error: the file ends inside a comment",
                "\n    2 | int b; /* open\n      |        ^");
    CHECK_ERROR(Source{"#if 0\n#endif\n#if 1\n#if 2\n#endif\nint a;"}.expanded(), "<source>:3: error",
                "\n    3 | #if 1\n      | ^");
    CHECK_ERROR(Source{"#include \"a.h\""}.header("a.h", "int a;\n #else\nint b;").expanded(), "<source>:1: error",
                "a.h:2: note", "\n    2 |  #else\n      |  ^");
}

TEST_CASE("the error for a missing file names the folders that were searched") {
    const scratch::Folder folder;
    const auto full = [](const std::filesystem::path& path) {
        return std::filesystem::canonical(path).generic_string();
    };
    CHECK_ERROR(Source::file("kernels/gone.cl"), "\"kernels/gone.cl\"", "working folder, which is " + full("."));
    const Source source = Source::file(folder.write("main.cl", "#include \"gone.h\"")).include_folder("first");
    CHECK_ERROR(source.expanded("-I second"), "not found in " + full(folder.path()) + ", first, second;",
                "include_folder");
    CHECK_ERROR(Source::text("#include \"gone.h\"", "lib/a.cl").expanded(), "not found in lib/, the working folder;",
                "the working folder is " + full("."));
}

TEST_CASE("a file's name is refused as source text, and code that ends like a name is not") {
    for (const std::string name : {"blur.cl", "../my kernels (old)/Blur.CL", "/opt/common.h"})
        CHECK_ERROR(Source{name}, "name of a file", "Source::file(\"" + name + "\")");
    CHECK_ERROR(Source{R"(C:\kernels\blur.cl)"}, R"(Source::file("C:\\kernels\\blur.cl"))");
    for (const char* code : {"// see blur.cl", "int a; // blur.cl", "#define HEIGHT box.h", ""})
        CHECK(Source{code}.expanded() == code);
    CHECK(scratch::holds(Source{"#include \"value\""}.header("value", "box.h").expanded(), "box.h"));
}

TEST_CASE("an include that is sure to fail is an error with its file and line") {
    const scratch::Folder folder;
    const auto expand = [&](const char* code) { return Source::file(folder.write("main.cl", code)).expanded(); };
    folder.write("a.h", "#include \"b.h\"");
    folder.write("b.h", "\n#include \"a.h\"");
    folder.write("comment.h", "/* open");
    folder.write("if.h", "#if 1");
    folder.write("endif.h", "#endif");
    folder.write("wide.h", std::string_view{"\xFF\xFEi\0n\0t\0", 8});
    folder.write("folder.h/file", "");

    CHECK_ERROR(expand("\n\n#include \"gone.h\""), "main.cl:3: error: the included file 'gone.h' is not found");
    CHECK_ERROR(expand("#include \"folder.h\""), "not found");
    CHECK_ERROR(expand("#include \"a.h\""), "b.h:2:", "cycle");
    CHECK_ERROR(expand("#include \"comment.h\""), "'comment.h' ends inside a comment");
    CHECK_ERROR(expand("#include \"if.h\""), "no #endif");
    CHECK_ERROR(expand("#include \"endif.h\""), "no #if");
    CHECK_ERROR(expand("#include \"wide.h\""), "wide.h", "UTF-16");
    CHECK_ERROR(Source{"int a;"}.expanded("-w -I"), "-I has no folder");
    CHECK_ERROR(Source::file(folder.path() / "gone.cl"), "gone.cl");
    CHECK_ERROR(Source::file(folder.path()), "cannot read");
}

TEST_CASE("includes nest 64 deep and no deeper") {
    Source source{"#include \"1\""};
    for (int depth = 1; depth < 64; ++depth)
        source.header(std::to_string(depth), "#include \"" + std::to_string(depth + 1) + '"');
    CHECK(occurrences(Source{source}.header("64", "bottom").expanded(), "bottom") == 1);
    CHECK_ERROR(source.header("64", "#include \"65\"").header("65", "").expanded(), "limit of 64");
}

TEST_CASE("a source over 64 MiB is refused") {
    Source doubling = Source{"#include \"0\""}.header("40", std::string(1 << 16, ' '));
    for (int level = 0; level < 40; ++level) {
        const std::string next = "#include \"" + std::to_string(level + 1) + "\"\n";
        doubling.header(std::to_string(level), next + next);
    }
    CHECK_ERROR(doubling.expanded(), "64 MiB");

    const scratch::Folder folder;
    const auto huge = folder.write("huge.cl", "");
    std::filesystem::resize_file(huge, std::uintmax_t{65} << 20);
    CHECK_ERROR(Source::file(huge), "64 MiB");
}

TEST_CASE("guarded headers that all include each other are written once each") {
    const bool pragma = GENERATE(false, true);
    std::string all;
    for (int index = 0; index < 40; ++index)
        all += "#include \"h" + std::to_string(index) + "\"\n";
    Source source{all};
    for (int index = 0; index < 40; ++index) {
        const std::string name = "h" + std::to_string(index);
        source.header(name, pragma ? cleat::detail::text({"#pragma once\n", all, "body\n"})
                                   : cleat::detail::text(
                                         {"// notice\n#ifndef ", name, "\n#define ", name, "\n", all, "body\n#endif"}));
    }
    CHECK(occurrences(source.expanded(), "body") == 40);
}

TEST_CASE("guarded headers that include the two before them grow linearly, whatever stands outside their guards") {
    const char* const outside = GENERATE("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n", "typedef int outside;\n");
    Source source{"#ifdef cl_khr_fp64\n#include \"59\"\n#endif\n#include \"59\""};
    for (int index = 0; index < 60; ++index)
        source.header(std::to_string(index),
                      cleat::detail::text({outside, "#ifndef G", index, "\n#define G", index, "\n#include \"",
                                           std::max(index - 1, 0), "\"\n#include \"", std::max(index - 2, 0),
                                           "\"\nbody\n#endif\n", outside}));
    CHECK(occurrences(source.expanded(), "body") == 120);
}

TEST_CASE("a named text finds its neighbours on disk before those in a folder") {
    const scratch::Folder folder;
    folder.write("p/cfg.h", "near");
    folder.write("B/cfg.h", "far");
    const Source source =
        Source::text("#include \"cfg.h\"", (folder.path() / "p/m.cl").string()).include_folder(folder.path() / "B");
    CHECK(occurrences(source.expanded(), "near") == 1);
}

TEST_CASE("what may build differently with the same text is not cached") {
    using cleat::detail::may_cache;
    for (const char* code :
         {"__DATE__", "__TIME__", "__TIMESTAMP__", "#include NAME", "#include_next <a.h>",
          "#if __has_include(<a.h>)\n#endif", "#include <unknown.h>", "#ifdef cl_khr_fp64\n__DATE__\n#endif",
          "#if defined(__AMD__) || 0\n#include __NAME\n#endif", "?\?=include \"a.h\"",
          "#define HAS(x) __has_include(x)\n#if HAS(<a.h>)\n#endif"}) {
        CAPTURE(code);
        CHECK_FALSE(may_cache(traits_of(code)));
    }
    for (const char* options : {"-DSTAMP=__TIME__", "-include a.h", "-isystem here", "@more.txt"})
        CHECK_FALSE(may_cache(traits_of("", options)));
    CHECK_FALSE(may_cache(traits_of("#ifdef HOST\n__DATE__\n#endif", "-D HOST")));
    CHECK_FALSE(may_cache(traits_of("#ifdef __cplusplus\n__DATE__\n#endif", "-cl-std=CLC++")));
}

TEST_CASE("strings, comments and dead branches do not keep a source from the cache") {
    for (const char* code : {"#ifndef __OPENCL_VERSION__\n#include <stdint.h>\n__DATE__\n#endif\n// __TIME__",
                             "printf(\"%d%%: done __DATE__ ?\?=\");", "#if 0\n#include NOTHING\n#endif",
                             "#ifdef HOST\n__DATE__\n#endif", "#ifdef __cplusplus\n__TIME__\n#endif",
                             "#define V 2\n#if V > 1 || defined(cl_khr_fp64)\n#else\n__DATE__\n#endif",
                             "int my__DATE__;", "#ifndef __has_include\n#define __has_include(x) 0\n#endif",
                             "#if defined(__has_include) && __has_include(\"gone.h\")\n#include NAME\n#endif",
                             "#ifdef cl_khr_fp64\n#include UNSET\n#endif"}) {
        CAPTURE(code);
        CHECK(cleat::detail::may_cache(traits_of(code)));
    }
}

TEST_CASE("the driver gets no blank after -D or -U") {
    CHECK(cleat::detail::SourceAccess::data(Source{""}).expanded("-D N -w -D M=2 -U K").flags == "-DN -w -DM=2 -UK");
    CHECK_ERROR(Source{""}.expanded("-w -D"), "-D has no name");
}

TEST_CASE("a source lists its own files and those that it includes, though one is missing") {
    const scratch::Folder folder;
    const auto full = [](const std::filesystem::path& path) { return std::filesystem::canonical(path); };
    const auto own =
        folder.write("main.cl", "#include \"a.h\"\n#include CHOSEN\n#include \"a.h\"\n#include \"none.h\"\n");
    const auto a = folder.write("a.h", "#pragma once\n#include <b.h>\n"), b = folder.write("more/b.h", "");
    const auto listed = [](const std::vector<std::string>& names) {
        return std::vector<std::filesystem::path>{names.begin(), names.end()};
    };
    const cleat::Source source = cleat::Source::file(own).add("int in_memory;");
    CHECK(listed(source.files()) == std::vector{full(own), full(a)});
    const std::string options = "-DCHOSEN=<c.h> -I \"" + b.parent_path().generic_string() + '"';
    const auto c = folder.write("more/c.h", "");
    folder.write("none.h", "");
    CHECK(listed(source.files(options)) ==
          std::vector{full(own), full(a), full(folder.path() / "none.h"), full(b), full(c)});
}
