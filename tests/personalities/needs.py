"""Checks that a row of the table of quirks is needed. Usage: needs.py PROGRAM TAGS

The cases with the tags must exist and pass. Each is then run alone with the platform's name hidden, so that no row
applies, and must fail.
"""
import os
import re
import subprocess
import sys
import tempfile
from xml.etree import ElementTree

PROGRAM, TAGS = sys.argv[1:]
WOULD_HANG = "would hang"  # what the layer prints before it ends a process in which the real driver would hang


def run(selection, **variables):
    """Returns the process's result, and the cases of its report. A process that ended early has no cases."""
    with tempfile.NamedTemporaryFile() as report:
        done = subprocess.run([PROGRAM, selection, "--reporter", "xml", "--out", report.name],
                              env={**os.environ, **variables}, text=True, capture_output=True)
        try:
            return done, list(ElementTree.parse(report.name).iter("TestCase"))
        except ElementTree.ParseError:
            return done, []


def fails_without_the_row(name):
    """A crash does not count as the case's failure."""
    done, cases = run(re.sub(r"[\\,\[\]]", r"\\\g<0>", name), CLEAT_PERSONALITY_UNNAMED="1")
    if done.returncode != 1:
        return False
    results = [(case.get("name"), case.find("OverallResult").get("success")) for case in cases]
    return results == [(name, "false")] or WOULD_HANG in done.stderr


def main():
    done, cases = run(TAGS)
    if done.returncode != 0 or not cases:
        sys.exit(f"The cases tagged {TAGS} must exist, and pass while the row applies.\n{done.stdout}{done.stderr}")
    failed = {name: fails_without_the_row(name) for name in (case.get("name") for case in cases)}
    for name, as_expected in failed.items():
        print(f'"{name}"', "fails without the row" if as_expected else "should fail without the row, but does not")
    return not all(failed.values())


sys.exit(main())
