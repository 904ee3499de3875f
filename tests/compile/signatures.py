#!/usr/bin/env python3
"""Checks that no documented signature names cleat::detail. Usage: signatures.py TOP_FOLDER"""
import pathlib
import shutil
import subprocess
import sys
import tempfile
from xml.etree import ElementTree

# The parts of a declaration in Doxygen's XML. A variable's value and a concept's definition are not among them.
PARTS = {"type", "argsstring", "templateparamlist", "requiresclause", "basecompoundref"}


def declarations(top):
    with tempfile.TemporaryDirectory() as folder:
        settings = (top / "docs/Doxyfile").read_text() + f"""
            OUTPUT_DIRECTORY = "{folder}"
            GENERATE_HTML = NO
            XML_OUTPUT = xml
            INLINE_INHERITED_MEMB = NO
            WARN_AS_ERROR = NO
        """
        subprocess.run(["doxygen", "-"], input=settings, text=True, cwd=top, check=True)
        for path in pathlib.Path(folder, "xml").glob("*.xml"):
            for node in ElementTree.parse(path).iter():
                if node.tag in ("compounddef", "memberdef") and node.get("prot") != "private":
                    parts = ["".join(part.itertext()) for part in node if part.tag in PARTS]
                    yield node.find("location"), " ".join(" ".join(parts).split())


def main(top):
    if not shutil.which("doxygen"):
        print("SKIPPED: Doxygen is not installed")
        return 77
    found = list(declarations(pathlib.Path(top)))
    if not any("QueueOrAsync" in signature for _, signature in found):
        return "Doxygen's XML lacks the signatures of the commands"
    return "\n".join(sorted({f"{at.get('file')}:{at.get('line')} names cleat::detail: {signature}"
                             for at, signature in found if "detail::" in signature})) or 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
