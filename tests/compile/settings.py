#!/usr/bin/env python3
"""Checks what becomes of wrong settings, and what fwd.hpp costs. Usage: settings.py COMPILER [FLAG...]"""
import itertools
import pathlib
import subprocess
import sys
import tempfile
import unittest

COMPILER = sys.argv[1:]
MODES = [[], ["-DCLEAT_DYNAMIC"], ["-DCLEAT_SEPARATE_COMPILATION"], ["-DCLEAT_SEPARATE_COMPILATION", "-DCLEAT_DYNAMIC"],
         ["-DCLEAT_SEPARATE_COMPILATION", "-D_GLIBCXX_DEBUG"]]


def run(*arguments, code=None):
    source = [] if code is None else ["-x", "c++", "-"]
    return subprocess.run([*COMPILER, *arguments, *source], input=code, text=True, capture_output=True)


def included_by(code, *flags):
    return {pathlib.PurePath(path).name for path in run(*flags, "-M", code=code).stdout.split()}


class Settings(unittest.TestCase):
    def test_an_unsupported_setting_gives_one_error_that_says_why(self):
        for flag, reason in [("-fno-exceptions", "needs exceptions"), ("-std=c++17", "needs C++20"),
                             ("-DCL_TARGET_OPENCL_VERSION=110", "needs CL_TARGET_OPENCL_VERSION 120")]:
            with self.subTest(flag):
                said = run(flag, "-fsyntax-only", code="#include <cleat/cleat.hpp>").stderr
                errors = [line for line in said.splitlines() if "error:" in line]
                self.assertEqual(len(errors), 1, said)
                self.assertIn(reason, errors[0])

    def test_msvcs_unsupported_settings_say_why(self):
        code = "#include <cleat/core/config.hpp>"
        self.assertIn("/std:c++20", run("-D_MSVC_LANG=201703L", "-D_CPPUNWIND", "-E", code=code).stderr)
        self.assertIn("/EHsc", run("-D_MSVC_LANG=202002L", "-E", code=code).stderr)
        run("-D_MSVC_LANG=202002L", "-D_CPPUNWIND", "-E", code=code).check_returncode()

    def test_both_preprocessors_list_the_same_fields(self):
        lists = [[f"f{index}" for index in range(count)] for count in range(1, 65)]
        code = "#include <cleat/program/detail/source/each_field.hpp>\n#define CLEAT_DETAIL_FIELD(T, f) T.f,\n"
        code += "".join(f"CLEAT_DETAIL_EACH_FIELD(S, {', '.join(fields)});\n" for fields in lists)
        expected = "".join("".join(f"S.{field}," for field in fields) + ";" for fields in lists)
        # __VA_OPT__ is unknown to MSVC's old one, as it is to strict C++17.
        for flags in [], ["-std=c++17", "-pedantic-errors"]:
            done = run(*flags, "-E", "-P", code=code)
            self.assertEqual(("".join(done.stdout.split()), done.stderr), (expected, ""))

    def test_the_source_header_needs_the_compiled_mode(self):
        self.assertIn("needs CLEAT_SEPARATE_COMPILATION", run("-E", code="#include <cleat/impl/src.hpp>").stderr)

    def test_files_that_disagree_on_the_mode_do_not_link(self):
        # Only the result names cleat, and that is no part of a function's name but for the ABI tag.
        declaration = "#include <cleat/fwd.hpp>\ncleat::Queue* find_queue();\n"
        parts = {"callee": "cleat::Queue* find_queue() { return nullptr; }", "caller": "int main() { find_queue(); }"}
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            for (index, mode), (part, code) in itertools.product(enumerate(MODES), parts.items()):
                run(*mode, "-c", "-o", folder / f"{part}{index}.o", code=declaration + code).check_returncode()
            for caller, callee in itertools.product(range(len(MODES)), repeat=2):
                linked = run(folder / f"caller{caller}.o", folder / f"callee{callee}.o", "-o", folder / "program")
                self.assertEqual(linked.returncode == 0, caller == callee, linked.stderr)

    def test_fwd_names_the_classes_and_brings_next_to_nothing(self):
        code = """#include <cleat/fwd.hpp>
            struct Body;
            void step(const cleat::Queue&, cleat::Buffer<Body>&, cleat::Array<cleat::float4>&, cleat::Extent,
                      cleat::Image2D<cleat::rgba8>&, cleat::Image3D<>&, cleat::gl::Image2D<cleat::r32f>&,
                      const cleat::TypedKernel<int, cleat::Slice<float>>&, cleat::Workspace*);"""
        run("-fsyntax-only", code=code).check_returncode()
        self.assertFalse(included_by(code) & {"cl.h", "string", "vector", "memory"})

    def test_the_compiled_mode_leaves_out_the_systems_and_the_costly_headers(self):
        names = included_by("#include <cleat/cleat.hpp>", "-DCLEAT_SEPARATE_COMPILATION")
        self.assertIn("kernel.hpp", names)
        names -= included_by("#include <chrono>")  # which Event needs, and in which libc++ has <cmath>
        self.assertFalse(names & {"filesystem", "thread", "cmath", "dlfcn.h", "fcntl.h", "dirent.h"})
        self.assertFalse([name for name in names if name.endswith(".ipp")])


unittest.main(argv=sys.argv[:1])
