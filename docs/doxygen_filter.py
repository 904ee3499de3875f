#!/usr/bin/env python3
"""Prints a header as Doxygen can read it, with its lines where they are. Usage: doxygen_filter.py HEADER"""
import pathlib
import re
import sys

text = pathlib.Path(sys.argv[1]).read_text()
# It parses neither an inline namespace within a nested name, nor a friend without "class".
text = text.replace("::inline CLEAT_ABI", "")
text = re.sub(r"friend [\w:]+;", "", text)
# Special members that are defaulted or deleted need no words.
text = re.sub(r"^ +(constexpr )?(~?\w+|\w+& operator=)\((const \w+&|\w+&&)?\)( noexcept)? = (default|delete);$",
              lambda member: "/** The usual one. */" + member[0] if member[5] == "default" else "", text, flags=re.M)
print(text, end="")
