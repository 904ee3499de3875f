#!/usr/bin/env python3
"""Checks that each link in the Markdown pages leads to a file, and to a heading if it has an anchor.

Usage: links.py PAGE.md...   Links to other sites are not followed.
"""
import collections
import functools
import pathlib
import re
import sys
import urllib.parse

HIDDEN = re.compile(r"^ *```.*?^ *```|<!--.*?-->", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")
LINK = re.compile(r"""(?:\]\(|^\[[^\]\n]+\]: +|\b(?:href|src)=")([^\s)"]*)""", re.MULTILINE)
HEADING = re.compile(r"^#{1,6} +(.*?) *$", re.MULTILINE)


def without(pattern, text):
    """Removes the matches but for their line ends, so that line numbers stay right."""
    return pattern.sub(lambda match: "\n" * match[0].count("\n"), text)


def prose(page):
    return without(HIDDEN, page.read_text(encoding="utf-8-sig"))


@functools.cache
def anchors(page):
    """Returns the anchors that GitHub gives to the page's headings."""
    seen, names = collections.Counter(), set()
    for heading in HEADING.findall(prose(page)):
        name = re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()).replace(" ", "-")
        names.add(f"{name}-{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return names


def fault(page, link):
    url = urllib.parse.urlsplit(link)
    if url.scheme or url.netloc:
        return None
    target = page.parent / urllib.parse.unquote(url.path) if url.path else page
    if not link or not target.exists():
        return "there is no such file"
    if url.fragment and (target.suffix != ".md" or urllib.parse.unquote(url.fragment) not in anchors(target)):
        return "there is no such heading"
    return None


def main(*pages):
    links = faults = 0
    for page in map(pathlib.Path, pages):
        text = without(CODE_SPAN, prose(page))
        for link in LINK.finditer(text):
            links += 1
            if reason := fault(page, link[1]):
                faults += 1
                line = text.count("\n", 0, link.start()) + 1
                print(f"{page}:{line}: {link[1]}: {reason}")
    print(f"{faults} of {links} links are broken")
    return 1 if faults or not links else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
