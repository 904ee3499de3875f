#include "program/source/scratch.hpp"

#include <cleat/program/detail/build/declarations.hpp>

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

TEST_CASE("a probe's source drops the pragmas of its removed statements, and keeps those that outlast a function") {
    const auto in_body = [](const std::string& pragma) { return declarations_of("f() {\n#pragma " + pragma + "\n}"); };
    for (const char* dropped :
         {"unroll", "unroll(N)", "nounroll", "GCC unroll 4", "clang loop vectorize(enable)", "OPENCL FP_CONTRACT ON"})
        CHECK(in_body(dropped) == "f(){if(0){}\n\n}\n");
    for (const char* kept : {"pack(1)", "OPENCL EXTENSION cl_khr_fp64 : enable", "push_macro(\"N\")"})
        CHECK(scratch::holds(in_body(kept), "#pragma"));
    CHECK(declarations_of("#pragma OPENCL FP_CONTRACT OFF") == "#pragmaOPENCLFP_CONTRACTOFF\n");
}
