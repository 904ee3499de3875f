#!/usr/bin/env python3
"""Checks the structure that docs/architecture.md describes. Usage: layers.py INCLUDE_FOLDER"""
import pathlib
import re
import sys

LAYERS = {"core": 0, "runtime": 1, "memory": 2, "program": 3, "select": 4, "workspace": 5, "algorithm": 6, "gl": 6}
OPT_IN = {"algorithm", "gl"}


def layer(header):
    return header.split("/")[0].removesuffix(".hpp")


def reached(header, includes, seen):
    if header not in seen:
        seen.add(header)
        for included in includes[header]:
            reached(included, includes, seen)
    return seen


def faults(root):
    texts = {path.relative_to(root).as_posix(): path.read_text() for path in sorted(root.rglob("*.hpp"))}
    includes = {name: re.findall(r"^#include <cleat/(.*)>", text, re.MULTILINE) for name, text in texts.items()}
    for name, text in texts.items():
        for included in includes[name] if name != "cleat.hpp" else []:
            if layer(included) != layer(name) and LAYERS[layer(included)] >= LAYERS[layer(name)]:
                yield f"{name} includes {included}, which is not in a layer below it"
        if name != "core/driver.hpp":
            code = re.sub(r'"(?:\\.|[^"\\\n])*"|//.*', "", text)
            for call in re.findall(r"(?<![\w.])(?<!api::)cl[A-Z]\w+(?=\()", code):
                yield f"{name} calls {call} without going through core/driver.hpp"
    for name in texts:
        umbrella = f"{layer(name)}.hpp" if layer(name) in OPT_IN else "cleat.hpp"
        if name not in reached(umbrella, includes, set()):
            yield f"{umbrella} does not bring {name}"
    for name in reached("cleat.hpp", includes, set()):
        if layer(name) in OPT_IN:
            yield f"cleat.hpp brings {name}, which is opt-in"


if __name__ == "__main__":
    sys.exit("\n".join(faults(pathlib.Path(sys.argv[1]) / "cleat")) or 0)
