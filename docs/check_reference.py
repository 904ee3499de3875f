#!/usr/bin/env python3
"""Checks the reference that `doxygen docs/Doxyfile` has built. Usage: check_reference.py

Clang lists the public free functions, so the check notices a function that Doxygen or its filter has lost."""
import collections
import pathlib
import re
import subprocess
import sys
from xml.etree import ElementTree

TOP = pathlib.Path(__file__).resolve().parent.parent
XML = TOP / "build/reference-xml"
MATHS = "include/cleat/expression/maths.hpp"
MATHS_PAGE = "docs/reference/expressions.md"


def declared_functions():
    """Counts the overloads of each free function in the public headers. A deleted overload only gives a hint."""
    headers = [path for path in sorted(TOP.glob("include/cleat/*/*.hpp")) if path.parent.name != "impl"]
    dump = subprocess.run(["clang++", "-std=c++20", "-fsyntax-only", "-w", "-DCLEAT_SEPARATE_COMPILATION",
                           f"-I{TOP}/include", "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=cleat::",
                           "-xc++", "-"],
                          input="".join(f'#include "{path}"\n' for path in headers), stdout=subprocess.PIPE,
                          encoding="utf-8", check=True).stdout
    found = collections.Counter()
    # Each dump is one block of the inline namespace. The members of a public namespace in it are indented further.
    for block in re.split(r"^Dumping .*\n", dump, flags=re.M):
        if not re.match(r"NamespaceDecl .* inline$", block, re.M):
            continue
        for child in re.split(r"^[|`]-", block, flags=re.M):
            if inner := re.match(r"NamespaceDecl .* (external|gl)$", child, re.M):
                found.update(f"cleat::{inner[1]}::{name}" for part in re.split(r"^..[|`]-", child, flags=re.M)
                             if (name := function_name(part)))
            elif name := function_name(child):
                found[f"cleat::{name}"] += 1
    return found


def function_name(declaration):
    """Returns the name if the dump is of a function that is neither deleted nor a member."""
    if not re.match(r"Function(Template)?Decl 0x\w+ (?!parent)", declaration):
        return None
    function = re.search(r"(?<!\w)FunctionDecl [^'\n]* (\S+) '.*'(.*)", declaration)
    return function[1] if function and "delete" not in function[2] else None


def mathematical_functions():
    """Counts the overloads that expression/maths.hpp makes with macros. Only the manual lists them."""
    return collections.Counter(re.findall(r"(?<!#define )\bCLEAT_[A-Z_]+\((\w+)", (TOP / MATHS).read_text("utf-8")))


def text_of(member, *tags):
    return " ".join("".join(member.find(tag).itertext()) for tag in tags).strip()


def faults():
    index = ElementTree.parse(XML / "index.xml").getroot()
    refids = [page.get("refid") for page in index]
    pages = {refid: ElementTree.parse(XML / f"{refid}.xml").find("compounddef") for refid in refids}

    listed = collections.Counter()
    for namespace in index.findall("compound[@kind='namespace']"):
        for function in namespace.findall("member[@kind='function']"):
            name = f"{namespace.findtext('name')}::{function.findtext('name')}"
            listed[name] += 1
            if not function.get("refid").startswith("group__"):
                yield f"{name} is in no group"
    declared = declared_functions()
    for name, overloads in mathematical_functions().items():
        declared[f"cleat::{name}"] -= overloads
        if f"`{name}`" not in (TOP / MATHS_PAGE).read_text("utf-8"):
            yield f"{MATHS_PAGE} does not list {name}"
    for name in declared | listed:
        if declared[name] != listed[name]:
            yield f"{name} has {declared[name]} overloads in the headers, and {listed[name]} in the reference"

    for page in pages.values():
        for function in page.findall(".//memberdef[@kind='function'][@prot='public']"):
            words = text_of(function, "briefdescription", "detaileddescription")
            if not text_of(function, "briefdescription"):
                yield f"{text_of(function, 'definition')} has no summary"
            if text_of(function, "type").endswith("auto") and not re.search(r"\b[Rr]eturns\b", words):
                yield f"{text_of(function, 'definition')} does not say what it returns"

    for group in pages["group__algorithm"].findall("innergroup"):
        functions = pages[group.get("refid")].findall(".//memberdef[@kind='function']")
        shown = {function.findtext("name") for function in functions if function.find(".//programlisting") is not None}
        for name in {function.findtext("name") for function in functions} - shown:
            yield f"the algorithm {name} has no example"

    for refid in pages:
        html = TOP / f"build/reference/{refid}.html"
        if html.exists() and "detail::" in html.read_text(encoding="utf-8"):
            yield f"{html.name} names cleat::detail"


if __name__ == "__main__":
    sys.exit("\n".join(sorted(set(faults()))) or 0)
