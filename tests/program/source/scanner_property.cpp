// Random trees of files, which the host's preprocessor must read as it reads their expansion.

#include "program/source/scratch.hpp"

#include <cleat/program/detail/source/scan.hpp>
#include <cleat/program/source.hpp>

#include <sstream>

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

/// The tokens that the host's preprocessor makes of a file; none if it fails.
std::vector<std::string> preprocessed(const std::filesystem::path& file, const std::filesystem::path& includes) {
    const std::string out = file.string() + ".out";
    const std::string command =
        "cpp -P -w -I \"" + includes.string() + "\" \"" + file.string() + "\" > \"" + out + "\" 2>&1";
    if (std::system(command.c_str()) != 0)
        return {};
    std::istringstream in{scratch::read(out)};
    return {std::istream_iterator<std::string>{in}, {}};
}

} // namespace

TEST_CASE("an expansion gives the tokens and line numbers of the files themselves") {
    const scratch::Folder folder;
    const scratch::Folder elsewhere;
    SKIP_UNLESS(!preprocessed(folder.write("trial", "a\n"), folder.path()).empty(),
                "no C preprocessor named cpp is installed");
    for (unsigned seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        TreeWriter writer{seed};
        for (unsigned index = 0; index < TreeWriter::file_count; ++index)
            folder.write("f " + std::to_string(index), writer.file(index));
        const std::string text = cleat::Source::file(folder.path() / "f 0").expanded();
        const std::vector<std::string> expected = preprocessed(folder.path() / "f 0", folder.path());
        REQUIRE_FALSE(expected.empty());
        REQUIRE(preprocessed(elsewhere.write("whole", text), elsewhere.path()) == expected);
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
