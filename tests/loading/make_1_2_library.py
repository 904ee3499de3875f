"""Writes the source of a library that exports OpenCL 1.2 alone, as Apple's does, and forwards to the real one.

Usage: make_1_2_library.py CL_H REAL_LIBRARY OUTPUT
"""
import json
import re
import sys
from pathlib import Path

header, real, output = sys.argv[1:]
text = re.sub(r"/\*.*?\*/|//[^\n]*", "", Path(header).read_text(), flags=re.S)
declaration = r"extern CL_API_ENTRY([^;(]*?)CL_API_CALL\s+(cl\w+)\(([^;]*)\)\s*CL_\w+_VERSION_1_[012]\w*;"
lines = [f"""#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.h>
#include <dlfcn.h>

static void* real(const char* name) {{
    static void* const library = dlopen({json.dumps(real, ensure_ascii=False)}, RTLD_NOW | RTLD_LOCAL);
    return dlsym(library, name);
}}"""]
for result, name, parameters in re.findall(declaration, text):
    flat = re.sub(r"\(CL_CALLBACK\s*\*\s*(\w+)\)\s*\([^)]*\)", r" \1", parameters)
    names = [re.findall(r"\w+", parameter)[-1] for parameter in flat.split(",") if parameter.strip() != "void"]
    lines.append(f"{re.sub(r'CL_[A-Z0-9_]+', '', result).strip()} {name}({parameters}) {{\n"
                 f'    return reinterpret_cast<decltype(&{name})>(real("{name}"))({", ".join(names)});\n}}')
Path(output).write_text("\n\n".join(lines) + "\n")
