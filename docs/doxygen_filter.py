#!/usr/bin/env python3
"""Prints a header as Doxygen can read it, with its lines where they are. Usage: doxygen_filter.py HEADER"""
import pathlib
import re
import sys

path = pathlib.Path(sys.argv[1])
text = path.read_text()
# It parses neither an inline namespace within a nested name, nor a friend without "class".
text = text.replace("::inline CLEAT_ABI", "")
text = re.sub(r"friend [\w:]+;", "", text)
# Special members that are defaulted or deleted need no words.
text = re.sub(r"^ +(constexpr )?(~?\w+|\w+& operator=)\((const \w+&|\w+&&)?\)( noexcept)? = (default|delete);$",
              lambda member: "/** The usual one. */" + member[0] if member[5] == "default" else "", text, flags=re.M)
# The reference leaves out cleat::detail, but for the three templates whose members users call.
text = re.sub(r"detail::(Object|Shared|Axes)<", r"\1<", text)
if path.parent.name == "core" and path.stem in ("object", "shared", "extent"):
    shown = re.search(r"(^///.*\n)+template .*\nclass (Object|Shared|Axes) .*\{\n(.*\n)*?^\};", text, re.M)
    before, after = text[: shown.start()], text[shown.end() :]
    leave, enter = ("}", "namespace detail {") if shown[2] == "Axes" else ("}} namespace cleat {", "} namespace cleat::detail { namespace base {")
    text = before[:-1] + leave + "\n" + shown[0] + enter + after
print(text, end="")
