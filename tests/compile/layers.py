#!/usr/bin/env python3
"""Checks the structure that docs/internals/architecture.md describes. Usage: layers.py INCLUDE_FOLDER"""
import graphlib
import pathlib
import re
import sys

LAYERS = {"core": 0, "runtime": 1, "memory": 2, "program": 3, "select": 4, "workspace": 5, "algorithm": 6, "tune": 6,
          "external": 6, "expression": 7, "gl": 7}
OPT_IN = {"algorithm", "expression", "external", "gl", "tune"}
DRIVER = "core/detail/driver.hpp"
SOURCE = "impl/src.hpp"
WHOLE = {"cleat.hpp", "fwd.hpp", SOURCE}


def layer(header):
    return header.split("/")[0].removesuffix(".hpp")


def reached(header, includes, seen):
    if header not in seen:
        seen.add(header)
        for included in includes[header]:
            reached(included, includes, seen)
    return seen


def faults(root):
    texts = {path.relative_to(root).as_posix(): path.read_text() for path in sorted(root.rglob("*.?pp"))}
    includes = {name: re.findall(r"^#include <cleat/(.*)>", text, re.MULTILINE) for name, text in texts.items()}
    for name in texts.keys() - WHOLE:
        for included in includes[name]:
            if layer(included) != layer(name) and LAYERS[layer(included)] >= LAYERS[layer(name)]:
                yield f"{name} includes {included}, which is not in a layer below it"
        code = re.sub(r'"(?:\\.|[^"\\\n])*"|//.*', "", texts[name])
        for call in re.findall(r"(?<![\w.])(?<!api::)cl[A-Z]\w+(?=\()", code) if name != DRIVER else []:
            yield f"{name} calls {call} without going through {DRIVER}"
        umbrella = f"{layer(name)}.hpp" if layer(name) in OPT_IN else "cleat.hpp"
        if name not in reached(umbrella, includes, set()):
            yield f"{umbrella} does not bring {name}"
        if name.endswith(".ipp") and name not in includes[SOURCE]:
            yield f"{SOURCE} does not bring {name}"
        if name != "core/config.hpp" and re.search(r"(?<!noreturn]] )CLEAT_COLD", code):
            yield f"{name} marks as cold what may return, which would make its callers cold"
        if not texts[name].isascii():
            yield f"{name} is not ASCII, and MSVC reads it in the system's code page"
        if any(len(literal) > 16380 for _, literal in re.findall(r'R"(\w*)\((.*?)\)\1"', texts[name], re.DOTALL)):
            yield f"{name} has a string literal that is too long for MSVC"
        if name.endswith(".hpp") and re.search(r"^CLEAT_INLINE", code, re.MULTILINE):
            yield f"{name} holds a body that belongs in impl/"
    for name in reached("cleat.hpp", includes, set()):
        if layer(name) in OPT_IN:
            yield f"cleat.hpp brings {name}, which is opt-in"

    # A header ends by including its bodies. If those led back to a header that is still being read, it would be
    # incomplete for them.
    beyond = {name: {other for part in [name, *(body for body in includes[name] if body.endswith(".ipp"))]
                     for other in includes[part] if other.endswith(".hpp") and other != name}
              for name in texts if name.endswith(".hpp")}
    try:
        graphlib.TopologicalSorter(beyond).prepare()
    except graphlib.CycleError as error:
        yield f"these headers, or their bodies, include one another: {' '.join(error.args[1])}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(pathlib.Path(sys.argv[1]) / "cleat")) or 0)
