#!/usr/bin/env python3
"""Checks that each file of a unity build also compiles alone, as it must in a plain build.
Usage: separately.py BUILD [WORD...]. WORD picks the files whose path holds it. BUILD must have been built.
"""
import concurrent.futures
import json
import os
import pathlib
import re
import shlex
import subprocess
import sys


def commands(build, words):
    checked = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = pathlib.Path(entry["file"])
        arguments = shlex.split(entry["command"])
        output = arguments.index("-o")
        if unit.parent.name != "Unity" or not pathlib.Path(entry["directory"], arguments[output + 1]).exists():
            continue
        # Nothing comes before the first file, so the build has checked it.
        for file in re.findall(r'^#include "(.+)"$', unit.read_text(), re.MULTILINE)[1:]:
            if file not in checked and all(word in file for word in words) and build not in pathlib.Path(file).parents:
                checked.add(file)
                yield [*arguments[:output], "-fsyntax-only", file], entry["directory"]


def compiles(command):
    arguments, folder = command
    done = subprocess.run(arguments, cwd=folder, text=True, capture_output=True)
    print(done.stderr, end="", flush=True)
    return done.returncode == 0


with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
    results = list(pool.map(compiles, commands(pathlib.Path(sys.argv[1]).resolve(), sys.argv[2:])))
print(f"{sum(results)} of {len(results)} files compile alone")
sys.exit(not results or not all(results))
