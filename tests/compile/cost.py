#!/usr/bin/env python3
"""Keeps the cost of a header-only compile at -O2 from growing. Usage: cost.py COMPILER [FLAG...]

The cost is the total that GCC's -ftime-report allocates, which follows the compile time but is the same on every run.
"""
import pathlib
import re
import subprocess
import sys
import tempfile

# The limits, in the report's own unit of 2^20 bytes. Lower them when the cost falls.
ONE_LAUNCH_LIMIT = 541
SAXPY_LIMIT = 867

COMPILER = sys.argv[1:]
SAXPY = pathlib.Path(__file__).resolve().parents[2] / "examples/saxpy/saxpy.cpp"
ONE_LAUNCH = """#include <cleat/cleat.hpp>
void launch(const cleat::Kernel& k, const cleat::Queue& q, const cleat::Buffer<float>& x) { k(q, x.size(), 2.0F, x); }
"""
OBSERVERS = "Trace|Profil|CheckedLaunch"  # a launch must not bring in their code
SKIPPED = 77


def is_gcc_12():
    expanded = subprocess.check_output([*COMPILER, "-E", "-P", "-x", "c++", "-"], input="__GNUC__ __clang__", text=True)
    return expanded.split() == ["12", "__clang__"]


def is_within(limit, source, output):
    done = subprocess.run([*COMPILER, "-O2", "-ftime-report", "-c", source, "-o", output], text=True, capture_output=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    cost = int(re.search(r"^ TOTAL .* (\d+)M$", done.stderr, re.MULTILINE)[1])
    print(f"{source.name} costs {cost}M, which is {'within' if cost <= limit else 'OVER'} its limit of {limit}M")
    return cost <= limit


def defines_no_observer(object_file):
    symbols = subprocess.check_output(["nm", "--defined-only", "--demangle", object_file], text=True).splitlines()
    found = [symbol for symbol in symbols if re.search(OBSERVERS, symbol)]
    print(f"{object_file.name} defines {len(found)} symbols that match {OBSERVERS}", *found[:20], sep="\n")
    return not found


def main():
    if not is_gcc_12():
        print("SKIPPED: the limits are those of GCC 12, and another compiler allocates differently")
        return SKIPPED
    with tempfile.TemporaryDirectory() as name:
        source, launch, saxpy = (pathlib.Path(name, file) for file in ("one_launch.cpp", "one_launch.o", "saxpy.o"))
        source.write_text(ONE_LAUNCH)
        passed = [is_within(ONE_LAUNCH_LIMIT, source, launch), is_within(SAXPY_LIMIT, SAXPY, saxpy),
                  defines_no_observer(launch)]
        # With two header-only objects at hand, a link shows any function that is not inline.
        subprocess.run([*COMPILER, "-r", "-nostdlib", launch, saxpy, "-o", pathlib.Path(name, "both.o")], check=True)
    return not all(passed)


sys.exit(main())
