#!/usr/bin/env python3
"""Usage: tidy_commands.py BUILD. Writes BUILD/tidy/compile_commands.json, which has each piece of code once."""
import json
import pathlib
import re
import sys

LEFT_OUT = [
    "test_docs",  # written to be read, so it shows values that it does not use
    r"\.cu$",  # clang-tidy 14 cannot parse CUDA's headers
    r"cleat_(test|example)_headers\.dir|opencl_1_2\.dir",  # generated
    r"test_optimised|job_(old|old_compiled|dynamic|both)\.dir|later_weak",  # other targets have their sources
]
# The library's bodies are checked in cmake/compiled.cpp, and again only where a target takes other branches of them.
HEADER_ONLY = "jobs_loaded|later_apple"

build = pathlib.Path(sys.argv[1])
entries = {}
for entry in json.loads((build / "compile_commands.json").read_text()):
    command = entry["command"].replace(" -fno-gnu-unique", "")  # GCC's alone
    if any(re.search(pattern, text) for pattern in LEFT_OUT for text in (command, entry["file"])):
        continue
    if not re.search(HEADER_ONLY, command):
        command += " -DCLEAT_SEPARATE_COMPILATION"
    entries.setdefault(entry["file"], {**entry, "command": command})
(build / "tidy").mkdir(exist_ok=True)
(build / "tidy/compile_commands.json").write_text(json.dumps(list(entries.values())))
