#include "program/source/scratch.hpp"

#include <cleat/program/detail/build/build_log.hpp>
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

TEST_CASE("a launch may be split only where nothing can name a size, group or offset function") {
    using cleat::detail::may_split;
    const char* const plain = "size_t i = get_global_id(0); // not get_local_id(0)";
    CHECK(may_split(traits_of(plain, "-DN=4 -cl-mad-enable")));
    for (const char* code : {"get_global_size(0)", "get_local_\\\nid(0)", "get_num_groups(0)", "get_group_id(0)",
                             "get_global_offset(0)", "get_global_linear_id()", "get_sub_group_id()",
                             "#define CAT(a, b) a##b", "#include HEADER", "#include <unknown.h>", "%:include \"a.h\""})
        CHECK_FALSE(may_split(traits_of(code)));
    CHECK_FALSE(may_split(traits_of(plain, "-DN=get_global_size(0)")));
    CHECK_FALSE(may_split(traits_of(plain, "-include a.h")));
    CHECK_FALSE(may_split(traits_of(Source{plain}.define("N", "get_local_size(0)"))));

    const scratch::Folder folder;
    folder.write("n.h", "#define N get_global_size(0)");
    CHECK_FALSE(may_split(traits_of("#include <n.h>", "-I \"" + folder.path().string() + '"')));
}

TEST_CASE("what may build differently with the same text is not cached") {
    using cleat::detail::may_cache;
    CHECK(may_cache(traits_of("#ifndef __OPENCL_VERSION__\n#include <stdint.h>\n#endif\n// __TIME__")));
    for (const char* code : {"__DATE__", "__TIME__", "__TIMESTAMP__", "#include NAME", "#include_next <a.h>",
                             "#if __has_include(\"a.h\")\n#endif", "#include <unknown.h>"})
        CHECK_FALSE(may_cache(traits_of(code)));
    for (const char* options : {"-DSTAMP=__TIME__", "-include a.h", "-isystem here", "@more.txt"})
        CHECK_FALSE(may_cache(traits_of("", options)));
}

TEST_CASE("messages of a compiler that ignores #line get the user's files and lines") {
    const std::string text =
        Source::text("one\n#include \"b.h\"\nthree\n", "my \"a\".cl").header("b.h", "\ntwo").expanded();
    const auto message = [&](const char* word) {
        const auto line = 1 + std::count(text.data(), text.data() + text.find(word), '\n');
        return cleat::detail::with_original_places("<kernel>:" + std::to_string(line) + ":5: error: x\n", text);
    };
    CHECK(message("one") == "my \"a\".cl:1:5: error: x\n");
    CHECK(message("two") == "b.h:2:5: error: x\n");
    CHECK(message("three") == "my \"a\".cl:3:5: error: x\n");
    CHECK(cleat::detail::with_original_places("<kernel>:2:1: error", "a\nb") == "<kernel>:2:1: error");
}
