#!/usr/bin/env python3
"""Follows the tutorial in an empty folder, with the page's own commands. Usage: tutorial.py CLEAT_FOLDER"""
import json
import pathlib
import re
import subprocess
import sys
import tempfile

CLEAT = pathlib.Path(sys.argv[1]).resolve()
PAGE = (CLEAT / "docs/start/tutorial.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


def run(commands, folder, status, printed):
    result = subprocess.run(["sh", "-exc", commands], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            encoding="utf-8", errors="replace", check=False)
    print(result.stdout)
    if result.returncode != status or f"\n{printed}" not in result.stdout:
        sys.exit(f"the status is {result.returncode}, and the page promises the status {status} and:\n{printed}")


def main():
    [program], [mistake] = blocks("cpp"), blocks("diff")
    build_and_run, look_inside = blocks("sh")
    output, error = blocks("text")
    with tempfile.TemporaryDirectory() as top:
        pathlib.Path(top, "cleat").symlink_to(CLEAT)
        folder = pathlib.Path(top, "my first program")
        folder.mkdir()
        file = folder / re.search(r"save this file in it as `(.*?)`", PAGE)[1]

        file.write_text(program, encoding="utf-8")
        run(build_and_run, folder, 0, output)
        run(look_inside, folder, 0, output)  # ahead of its place on the page, which saves a build
        json.loads((folder / "trace.json").read_text(encoding="utf-8"))

        before, after = (line[1:] for line in mistake.splitlines())
        file.write_text(program.replace(before, after), encoding="utf-8")
        run(build_and_run, folder, 1, error)


if __name__ == "__main__":
    main()
