#!/usr/bin/env python3
"""Turns the C++ in Markdown pages into one test per page. Usage: extract.py OUTPUT.cpp PAGE.md...

A page's ```cpp blocks run in order, and each sees the variables of those before it. `assert` is checked, and
#include lines move to the top. A block with `int main()` is a program of its own, which must return 0.
A comment on the line before a block changes what happens to it:

    <!-- global -->        it goes outside the test, as types, traits and functions must
    <!-- file: NAME -->    it is written to NAME in the test's working folder, whatever its language

A comment that opens with the line `<!-- cpp` holds code that runs but is not shown.
"""
import pathlib
import re
import sys

BLOCK = re.compile(
    r"^(?:<!-- (?P<note>global|file: \S+) -->\n)?```(?P<language>\w*)\n(?P<code>.*?)^```$|^<!-- cpp\n(?P<hidden>.*?)^-->$",
    re.MULTILINE | re.DOTALL,
)
INCLUDE = re.compile(r"^#include <.*$", re.MULTILINE)


def convert(page, includes):
    text = page.read_text(encoding="utf-8")
    outside, files, inside = [], [], []
    for number, block in enumerate(BLOCK.finditer(text)):
        group = "code" if block["hidden"] is None else "hidden"
        code, note = block[group], block["note"] or ""
        if note.startswith("file: "):
            files.append(f'write_file("{note[6:]}", R"page({code})page");\n')
        elif group == "hidden" or block["language"] == "cpp":
            includes.update(dict.fromkeys(INCLUDE.findall(code)))
            line = text.count("\n", 0, block.start(group)) + 1
            code = f'#line {line} "{page.as_posix()}"\n{INCLUDE.sub("", code)}'
            if "int main()" in code:
                name = re.sub(r"\W", "_", f"program_{page.parent.name}_{page.stem}_{number}")
                outside.append(code.replace("int main()", f"static int {name}()"))
                inside.append(f"{{ CHECK({name}() == 0);\n")
            elif note == "global":
                outside.append(code)
            else:
                inside.append("{\n" + code)
    if not inside:
        return "".join(outside)
    body = "".join(files + inside) + "}" * len(inside)
    return f'{"".join(outside)}TEST_CASE("{page.parent.name}/{page.name}") {{\nconst InEmptyFolder folder;\n{body}\n}}\n'


def main(output, *pages):
    includes = {}
    tests = [convert(pathlib.Path(page), includes) for page in pages]
    pathlib.Path(output).write_text("\n".join([*includes, '#include "docs/page.hpp"', *tests]), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
