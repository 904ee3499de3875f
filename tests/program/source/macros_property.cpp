// Random programs of macros, conditions, computed includes and calls, against the host's preprocessor under each set of
// macros that a driver might define.

#include "program/source/preprocessor.hpp"

#include <cleat/program/detail/build/splitting.hpp>
#include <cleat/program/source.hpp>

#include <map>

namespace {

class ProgramWriter {
public:
    static constexpr unsigned header_count = 3;
    static constexpr unsigned function_count = 6;

    explicit ProgramWriter(unsigned seed) : random_{seed} {}

    std::string header(unsigned index) {
        const std::string guard = "GUARD" + std::to_string(index);
        const std::string text = directives(index + 1, 0) + "typedef int t" + std::to_string(index) + " ;\n";
        return one_of({text, "#pragma once\n" + text,
                       "#pragma outside\n#ifndef " + guard + "\n#define " + guard + "\n" + text + "#endif\n"});
    }

    std::string main() {
        std::string text = "#define S(x) #x\n#define XS(x) S(x)\n#define CAT(a, b) a##b\n#define XCAT(a, b) CAT(a, b)\n"
                           "#define CALL(f, ...) f ( __VA_ARGS__ )\n#define MAKE(name, body) void name ( ) { body ; }\n"
                           "#define WHICH global_id\n#define ID get_global_id\n#define LAST h2\n";
        for (unsigned index = 0; index < function_count; ++index) {
            const std::string name = "f" + std::to_string(index);
            text += directives(0, 0);
            const std::string choice =
                "#if " + condition(0) + "\n" + call(index) + " ;\n#else\n" + call(index) + " ;\n#endif\n";
            text += one_of({"void " + name + " ( ) { " + call(index) + " ; }\n",
                            "MAKE(" + name + ", " + call(index) + ")\n",
                            "void XCAT(f, " + std::to_string(index) + ") ( ) {\n" + choice + "}\n"});
        }
        return text;
    }

private:
    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    std::string one_of(std::initializer_list<std::string> choices) {
        return choices.begin()[pick(static_cast<unsigned>(choices.size()))];
    }

    std::string call(unsigned caller) {
        const std::string callee = std::to_string(pick(function_count));
        return one_of({"get_global_id ( 0 )", "ID ( 0 )", "XCAT(get_, WHICH) ( 0 )", "CALL(ID, 0)",
                       "\"get_local_id(0)\"",
                       caller % 2 == 0 ? "f" + callee + " ( )" : "CALL(CAT(f, " + callee + "))"});
    }

    std::string condition(unsigned depth) {
        if (depth == 2 || pick(3) == 0)
            return one_of({"0", "1", "2u", "0x3", "-1", "N", "M", "OPTION", "defined(N)", "defined M", "!defined(cl_a)",
                           "defined(cl_b)", "cl_a", "__has_include(\"h1\")", "__has_include(\"gone\")"});
        const std::string left = condition(depth + 1);
        const std::string operation =
            one_of({" && ", " || ", " == ", " < ", " >= ", " + ", " - ", " * ", " & ", " != "});
        const std::string both = left + operation + condition(depth + 1);
        return one_of({both, "(" + both + ")", "!(" + both + ")"});
    }

    std::string directives(unsigned first_header, unsigned depth) {
        std::string text;
        for (unsigned count = pick(3); count > 0; --count) {
            const unsigned kind = pick(6);
            if (kind < 2 && depth < 2) {
                text += "#if " + condition(0) + "\n";
                text += directives(first_header, depth + 1);
                if (pick(2) == 0) {
                    text += one_of({"#else\n", "#elif " + condition(1) + "\n"});
                    text += directives(first_header, depth + 1);
                }
                text += "#endif\n";
            } else if (kind == 2 && first_header < header_count) {
                const std::string name = "h" + std::to_string(first_header + pick(header_count - first_header));
                text += "#include " +
                        one_of({'"' + name + '"', "S(" + name + ")",
                                first_header == 0 ? "XS(LAST)" : "XS(./" + name + ")"}) +
                        "\n";
            } else {
                const std::string macro =
                    one_of({"N 0", "N 2", "M (N + 1)", "M 1", "WHICH local_id", "WHICH global_id", "ID get_group_id",
                            "ID get_global_id", "ID(x) get_global_id ( x )", "LAST h0", "LAST h1"});
                text += "#undef " + macro.substr(0, macro.find_first_of(" (")) + "\n";
                text += macro[1] == ' ' && pick(3) == 0 ? "" : "#define " + macro + "\n";
            }
        }
        return text;
    }

    std::mt19937 random_;
};

/// Which functions reach a name that shows the range, in the preprocessor's output.
std::map<std::string, bool> telling_functions(const std::vector<std::string>& words) {
    std::map<std::string, std::vector<std::string>> bodies;
    std::string current;
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (words[at] == "void")
            current = words[++at];
        else if (words[at] == "}")
            current.clear();
        else if (!current.empty())
            bodies[current].push_back(words[at]);
    }
    std::map<std::string, bool> tells{{"get_local_id", true}, {"get_group_id", true}};
    for (unsigned round = 0; round < ProgramWriter::function_count; ++round)
        for (const auto& [name, body] : bodies)
            for (const std::string& word : body)
                tells[name] = tells[name] || tells[word];
    return tells;
}

} // namespace

TEST_CASE("computed includes expand as the preprocessor has them, and a kernel that could tell is never split") {
    SKIP_UNLESS(scratch::has_preprocessor(), "no C preprocessor named cpp is installed");
    const scratch::Folder folder;
    const scratch::Folder elsewhere;
    const std::vector<std::string> names{"f0", "f1", "f2", "f3", "f4", "f5"};
    std::size_t independent = 0;
    std::size_t split = 0;
    const char* const seeds = std::getenv("CLEAT_TEST_SEEDS");
    for (unsigned seed = 0; seed < (seeds ? std::stoul(seeds) : 50); ++seed) {
        ProgramWriter writer{seed};
        for (unsigned index = 0; index < ProgramWriter::header_count; ++index)
            folder.write("h" + std::to_string(index), writer.header(index));
        const auto file = folder.write("main", writer.main());
        const std::string options = seed % 2 == 0 ? "-DOPTION=2" : "";
        const auto expanded = cleat::detail::SourceAccess::data(cleat::Source::file(file)).expanded(options);
        const std::string text = expanded.whole.empty() ? expanded.text : expanded.whole;
        CAPTURE(seed, scratch::read(file));
        REQUIRE(cleat::detail::may_cache(expanded.traits));
        cleat::detail::Splitting splitting;
        splitting.read(text, options);
        const std::vector<std::string> reasons = splitting.reasons(names);

        std::map<std::string, bool> may_tell;
        for (const char* driver : {"", " -Dcl_a", " -Dcl_b", " -Dcl_a=2 -Dcl_b"}) {
            CAPTURE(driver);
            const std::vector<std::string> expected = scratch::preprocessed(file, folder.path(), options + driver);
            REQUIRE_FALSE(expected.empty());
            REQUIRE(scratch::preprocessed(elsewhere.write("whole", text), elsewhere.path(), options + driver) ==
                    expected);
            for (const auto& [name, tells] : telling_functions(expected))
                may_tell[name] = may_tell[name] || tells;
        }
        for (std::size_t index = 0; index < names.size(); ++index) {
            CAPTURE(names[index]);
            REQUIRE_FALSE((may_tell[names[index]] && reasons[index].empty()));
            REQUIRE((reasons[index].empty() || cleat::detail::may_show_range(text, options)));
            independent += may_tell[names[index]] ? 0U : 1U;
            split += reasons[index].empty() ? 1U : 0U;
        }
    }
    CAPTURE(split, independent);
    CHECK(split * 100 >= independent * 90);
}
