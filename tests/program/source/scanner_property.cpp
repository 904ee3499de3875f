// Random trees of files, which the host's preprocessor must read as it reads their expansion.

#include "program/source/preprocessor.hpp"

#include <cleat/program/detail/source/scan.hpp>
#include <cleat/program/source.hpp>

namespace {

class TreeWriter {
public:
    static constexpr unsigned file_count = 5;

    explicit TreeWriter(unsigned seed) : random_{seed} {}

    std::string file(unsigned index) {
        const std::string guard = "GUARD" + std::to_string(pick(12) == 0 ? 1 : index);
        const unsigned style = index == 0 ? 0 : pick(5);
        // Only a guarded file points back, or most trees would be endless.
        std::string text = block(index, style > 1 ? 1 : index + 1, 0);
        if (style == 2)
            text = "#pragma once\n" + text;
        if (style > 2)
            text = (style == 3 ? "#ifndef " + guard : "/* c */\n# if !defined(" + guard + ")") + "\n#define " + guard +
                   "\n" + text + "#endif\n";
        if (style > 2 && pick(3) == 0)
            text = "above __LINE__\n" + text + "below __LINE__\n";
        text = "// file " + std::to_string(index) + "\n" + text; // GCC takes equal files for one under #pragma once
        if (pick(3) == 0)
            text.pop_back();
        if (pick(3) == 0)
            for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 2))
                text.insert(at, "\r");
        return (pick(4) == 0 ? "\xEF\xBB\xBF" : "") + text;
    }

private:
    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    std::string one_of(std::initializer_list<std::string> choices) {
        return choices.begin()[pick(static_cast<unsigned>(choices.size()))];
    }

    std::string block(unsigned index, unsigned first_included, unsigned depth) {
        std::string text;
        for (unsigned count = 1 + pick(4); count > 0; --count) {
            const std::string macro = "M" + std::to_string(pick(3));
            const unsigned kind = pick(7);
            if (kind < 3 && first_included < file_count) {
                const std::string name = "f " + std::to_string(first_included + pick(file_count - first_included));
                text += one_of({"#include ", "  #  include", "/* a\n */ #/**/include /**/ ", "#inc\\\nlude "}) +
                        one_of({'"' + name + '"', '<' + name + '>', "\"./" + name + '"'}) +
                        one_of({"\n", " // c\n", " /* a\n b */\n"});
            } else if (kind == 3 && depth < 2) {
                text += one_of({"#ifdef ", "#ifndef ", "#if 0 && "}) + macro + "\n" +
                        block(index, first_included, depth + 1);
                if (pick(2) == 0)
                    text += one_of({"#else\n", "#elif defined(M0)\n"}) + block(index, first_included, depth + 1);
                text += "#endif\n";
            } else if (kind == 4) {
                text +=
                    one_of({"#define " + macro + " 1\n", "#undef " + macro + "\n", "#if 0\n#include \"gone\"\n#endif\n",
                            depth == 0 && index == 0 ? "#undef GUARD1\n" : "\n"});
            } else {
                text += one_of({"// #include \"gone\"\n", "/*\n#include \"gone\"\n#endif */\n",
                                "// \\\n#include \"gone\"\n", "\"/*\"\n", "'\"' /* \n#if */\n",
                                "\"\\\" //\" /*\n#else */\n", "a \\\n#include \"gone\"\n", "/*/ */\n"});
            }
            text += "at" + std::to_string(index) + " __LINE__\n";
        }
        return text;
    }

    std::mt19937 random_;
};

} // namespace

TEST_CASE("an expansion gives the tokens and line numbers of the files themselves") {
    const scratch::Folder folder;
    const scratch::Folder elsewhere;
    SKIP_UNLESS(scratch::has_preprocessor(), "no C preprocessor named cpp is installed");
    for (unsigned seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        TreeWriter writer{seed};
        for (unsigned index = 0; index < TreeWriter::file_count; ++index)
            folder.write("f " + std::to_string(index), writer.file(index));
        const std::string text = cleat::Source::file(folder.path() / "f 0").expanded();
        const std::vector<std::string> expected = scratch::preprocessed(folder.path() / "f 0", folder.path());
        REQUIRE_FALSE(expected.empty());
        REQUIRE(scratch::preprocessed(elsewhere.write("whole", text), elsewhere.path()) == expected);
    }
}

TEST_CASE("any soup of preprocessor tokens expands or gives an Error") {
    const char* const tokens[] = {"#",    "include", "\"a\"", "<a>", "\"",          "'",        "\\",
                                  "\n",   "\n#",     "\r",    "/*",  "*/",          "//",       "if",
                                  "else", "endif",   " ",     "G",   "pragma once", "ifndef G", "define G"};
    std::mt19937 random{7};
    const auto soup = [&] {
        std::string text;
        for (auto count = random() % 16; count > 0; --count)
            text += tokens[random() % std::size(tokens)];
        return text;
    };
    int expanded = 0;
    for (int round = 0; round < 5000; ++round) {
        const std::string part = soup();
        const std::string header = soup();
        CAPTURE(part, header);
        try {
            const std::string text = cleat::Source{part}.add("#include <a>").header("a", header).expanded();
            REQUIRE(cleat::detail::scan_text(text).fault == nullptr);
            ++expanded;
        } catch (const cleat::BuildError&) {
        }
    }
    CHECK(expanded > 1000);
}
