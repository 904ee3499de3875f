#include "program/source/scratch.hpp"

#include <cleat/program/detail/build/declarations.hpp>
#include <cleat/program/detail/cache/pending_binaries.hpp>

namespace {

std::string declarations_of(std::string_view source) {
    std::string out = cleat::detail::without_bodies(source);
    std::erase(out, ' ');
    return out;
}

} // namespace

TEST_CASE("a probe's source has empty functions, and all the types and directives") {
    CHECK(declarations_of("int f(int x) { if (x) { return '}'; } /* } */ } struct S { int a; };") ==
          "intf(intx){if(0){}}structS{inta;};\n");
    CHECK(declarations_of("void f()\n{\n#define N 2\ng();\n}") == "voidf()\n{if(0){}\n#defineN2\n\n}\n");
    CHECK(declarations_of("#if A\nvoid f(int a) {\n#else\nvoid f() {\n#endif\ng(); } enum { e };") ==
          "#ifA\nvoidf(inta){if(0){}\n#else\nvoidf(){if(0){}\n#endif\n}enum{e};\n");
    CHECK(declarations_of("#define K(n) kernel void k##n() { g(); }") == "#defineK(n)kernelvoidk##n(){if(0){}}\n");
    for (const std::string kept : {"typedef struct ALIGN(8){int a;}S;", "constant S s=(S){1};", "#define V(a)(S){a}",
                                   "#define OPEN(n)int f(){n;"})
        CHECK(cleat::detail::without_bodies(kept) == kept + "\n");
    CHECK(declarations_of("#if 0\nvoid f() {\n#endif\nstruct S { int a; };").empty());
}

TEST_CASE("a slow binary is asked for only where it repays its cost") {
    using cleat::detail::is_worth_binary;
    using namespace std::chrono_literals;
    CHECK(is_worth_binary({.source_bytes = 500, .kernels = 1, .time = 600ms}));
    CHECK_FALSE(is_worth_binary({.source_bytes = 500, .kernels = 16}));
    CHECK_FALSE(is_worth_binary({.source_bytes = 20'000, .kernels = 1, .time = 9s}));
    CHECK(is_worth_binary({.source_bytes = 20'000, .kernels = 16, .is_repeat = true, .time = 30ms}));
    CHECK_FALSE(is_worth_binary({.source_bytes = 900'000, .kernels = 1, .is_repeat = true, .time = 80ms}));
    CHECK(is_worth_binary({.source_bytes = 900'000, .kernels = 1, .is_repeat = true, .time = 9s}));
}
