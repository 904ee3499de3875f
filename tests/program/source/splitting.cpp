// Which kernels `each` may split.

#include "program/source/scratch.hpp"

#include <cleat/program/detail/build/splitting.hpp>

namespace {

/// Why the kernel `k` is not split.
std::string verdict(const std::string& code, const std::string& options = {}) {
    cleat::detail::Splitting splitting;
    splitting.read(code, options);
    return splitting.reasons({"k"}).at(0);
}

const std::string is_split;

const std::string neighbour =
    "kernel void other(local int* x) { x[get_local_id(0)] = 0; barrier(CLK_LOCAL_MEM_FENCE); }\n";

} // namespace

TEST_CASE("a kernel is split beside others that use their group") {
    for (const char* code : {
             "kernel void k(global int* x) { x[get_global_id(0)] = 1; } // not get_local_id(0)",
             "kernel void k(int barrier, int work_group_size, int other) { printf(\"get_local_id(0)\", barrier + "
             "other); }",
             "#define CAT(a, b) a##b\n#define LID get_local_id(0)\nkernel void k() { CAT(convert_, float)(1); }",
             "#define MAKE(name, id) kernel void name(global float* x) { x[id(0)] = 0; }\nMAKE(j, get_group_id) "
             "MAKE(k, get_global_id)",
             "int lane(void) { return get_local_id(0); } int twice(int x);\nkernel void k() { twice(1); } int "
             "twice(int x) { return x; }",
             "kernel void k() {\n#if 0\nbarrier(0);\n#elif defined(SLOW)\nbarrier(0);\n#endif\n}",
             "#ifdef cl_khr_fp64\n#define T double\n#else\n#define T float\n#endif\nT f(T x) { return get_local_id(0); "
             "} kernel void k(T x) { (T)(x); }",
             "kernel void k(\n#ifdef cl_khr_fp64\ndouble x) { if (x) {\n#else\nfloat x) { if (!x) {\n#endif\n} }",
             "typedef struct { int a; } S; constant int t[] = {1, 2}; kernel __attribute__((vec_type_hint(float4))) "
             "void k(S s) {}",
             "#ifdef cl_intel_x\n#define WIDE __attribute__((intel_reqd_sub_group_size(16)))\n#endif\nkernel void k() "
             "{}\n#ifdef cl_intel_x\nWIDE\n#endif\nkernel void j() { barrier(0); }",
             "int seed(); int seed() { return 1; } kernel void k(int x) { seed() ^ x; }",
             "int work_group_count(int n) { return n; } kernel void k() { work_group_count(1); }",
         }) {
        CAPTURE(code);
        CHECK(verdict(neighbour + code) == is_split);
    }
}

TEST_CASE("a kernel that could tell is not split, however it gets there") {
    for (const char* code : {
             "kernel void k() { get_global_size(0); }",
             "kernel void k() { (get_num_groups)(0); }",
             "kernel void k() <% sub_group_reduce_add(1); %>",
             "kernel void k() { asm(\"mov.u32 %0, %tid.x;\"); }",
             "kernel void k() { __builtin_amdgcn_workitem_id_x(); }",
             "kernel void k() { other(0); }",
             "int f(void); int g(void) { return f(); } kernel void k() { g(); } int (f)(void) { return "
             "get_group_id(0); }",
             "int elsewhere(void); kernel void k() { elsewhere(); }",
             "#define CAT(a, b) a##b\n#define X(a, b) CAT(a, b)\n#ifdef cl_khr_fp64\n#define W "
             "global_id\n#else\n#define W local_id\n#endif\n"
             "kernel void k() { X(get_, W)(0); }",
             "#ifdef cl_khr_fp64\n#define F G\n#else\n#define F abs\n#endif\n#define G(x) get_##x(0)\nkernel void k() "
             "{ F(local_size); }",
             "kernel void k() {\n#ifdef cl_khr_fp64\nget_local_id\n#else\nget_global_id\n#endif\n(0); }",
             "#ifdef cl_khr_fp64\nkernel void k()\n#else\nvoid f() {} kernel void j()\n#endif\n{ barrier(0); }",
             "kernel void k() {\n#ifdef cl_khr_fp64\n} kernel void j() {\n#endif\nbarrier(0); }",
             "#define CAT(a, b) a##b\nkernel void k() { CAT(get_,\n#ifdef "
             "cl_khr_fp64\nglobal_id\n#else\nlocal_id\n#endif\n)(0); }",
             "#define ID get_local_id\n#pragma push_macro(\"ID\")\n#undef ID\n#pragma pop_macro(\"ID\")\nkernel void "
             "k() { ID(0); }",
             "int (^b)(void) = ^{ return get_local_id(0); }; kernel void k() { b(); }",
             "#include HEADER\nkernel void k() {}",
             "#ifndef cl_khr_subgroups\nint get_sub_group_id(void) { return 0; }\n#endif\nkernel void k() { "
             "get_sub_group_id(); }",
         }) {
        CAPTURE(code);
        CHECK(verdict(neighbour + code) != is_split);
    }
    for (const char* options :
         {"-DN=get_global_size(0)", "-D N=\"get_global_size(0)\"", "-D \"N=get_global_size(0)\"", "-include a.h"})
        CHECK(verdict("kernel void k() { N; }", options) != is_split);
    CHECK(verdict("int f(void) { return get_local_id(0); } kernel void k() { f(); }") == "it can reach get_local_id");
    CHECK(verdict("") == "its source is not known");
}

TEST_CASE("macros that double, or nest without end, are given up on quickly") {
    std::string code = "#define M0(x) x x\n";
    for (int level = 1; level < 40; ++level)
        code += cleat::detail::text({"#define M", level, "(x) M", level - 1, "(M", level - 1, "(x))\n"});
    CHECK(scratch::holds(verdict(neighbour + code + "kernel void k() { M39(1); }"), "cannot follow"));
    CHECK(verdict(code + "#if M39(1)\n#endif\n#if " + std::string(100000, '(') +
                  "\n#endif\nkernel void k() { M39(1); }") == is_split);
}

namespace {

/// A name for each combination of the words in a row of the table.
std::vector<std::string> names_of(const cleat::detail::RangeNameRow& row) {
    std::vector<std::string> names{""};
    for (const std::string_view list : {row.names, row.prefixes, row.stems, row.parts}) {
        std::vector<std::string> longer;
        for (const std::string& start : names)
            for (const std::string& word : cleat::detail::split(list, ' '))
                longer.push_back(start + word);
        if (!longer.empty())
            names = longer;
    }
    return names;
}

} // namespace

TEST_CASE("every name in the table keeps a kernel whole, in the quick check and in the search") {
    using cleat::detail::ShowsRange;
    const auto stays_whole = [](const std::string& code, const std::string& options = {}) {
        return cleat::detail::may_show_range(code, options) && verdict(code, options) != is_split;
    };
    for (const cleat::detail::RangeNameRow& row : cleat::detail::range_names) {
        for (const std::string& name : names_of(row)) {
            CAPTURE(name);
            const std::string kernel = "kernel void k() { " + name + "(0); }";
            if (row.shows == ShowsRange::never) {
                CHECK_FALSE(cleat::detail::may_show_range(kernel, ""));
                continue;
            }
            CHECK(stays_whole(kernel));
            CHECK(stays_whole("int f(void) { return " + name + "(0); } kernel void k() { f(); }"));
            CHECK(stays_whole("kernel void k() { " + name.substr(0, 2) + "\\\n" + name.substr(2) + "(0); }"));
            CHECK(stays_whole("#define CAT(a, b) a%:%:b\nkernel void k() { CAT(" + name.substr(0, 2) + ", " +
                              name.substr(2) + ")(0); }"));
            CHECK(stays_whole("kernel void k() { N(0); }", "-DN=" + name));
            CHECK(stays_whole("kernel void k() { N(0); }", "-DN=\"" + name + "\""));
            if (row.shows >= ShowsRange::when_called)
                CHECK(stays_whole(
                    cleat::detail::text({"#ifndef cl_x\nint ", name, "(int n) { return 0; }\n#endif\n", kernel})));
            if (row.shows == ShowsRange::always)
                CHECK(stays_whole("kernel void k() { " + name + "; }"));
        }
    }
}

TEST_CASE("the quick check passes plain kernels, and no text that the compiler may add to") {
    using cleat::detail::may_show_range;
    CHECK_FALSE(
        may_show_range("kernel void k(global int* group) { group[get_global_id(0)] = 1; } // barrier", "-DN=1"));
    for (const char* code : {"", "#if 1", "#include <a.h>", "#include_next <a.h>", "?\?=include <a.h>",
                             "#if __has_include_next(<a.h>)\n#endif"}) {
        CAPTURE(code);
        CHECK(may_show_range(code, ""));
        CHECK(verdict(code) != is_split);
    }
    CHECK(may_show_range("kernel void k() {}", "-include a.h"));
}
