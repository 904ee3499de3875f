#!/usr/bin/env python3
"""Prints a file as the reference is to show it, with its lines where they are. Usage: doxygen_filter.py FILE"""
import fnmatch
import pathlib
import re
import sys

# A header belongs to the group that has its folder's name, unless it is listed here. api/groups.dox defines the groups.
SUBGROUPS = {
    "errors": "core/error* core/log",
    "types": "core/vector* core/half core/device_data core/type_info",
    "events": "runtime/*event runtime/future runtime/sequence",
    "images": "memory/image* memory/channels memory/pixel memory/sampler",
    "kernels": "program/*kernel* program/*argument* program/range program/each program/tuned program/signature",
    "transforms": "algorithm/transform algorithm/generate",
    "reductions": "algorithm/reduce algorithm/sum_type",
    "scans": "algorithm/scan",
    "searches": "algorithm/search algorithm/bounds",
    "filters": "algorithm/copy_if algorithm/partition",
    "sorts": "algorithm/sort* algorithm/merge",
    "runs": "algorithm/by_key",
    "segments": "algorithm/segmented",
    "histograms": "algorithm/histogram",
    "permutations": "algorithm/permute",
    "random_numbers": "algorithm/random",
    "snippets": "algorithm/snippet algorithm/operation* algorithm/comparison",
}


def group_of(header):
    name = f"{header.parent.name}/{header.stem}"
    for group, patterns in SUBGROUPS.items():
        if any(fnmatch.fnmatch(name, pattern) for pattern in patterns.split()):
            return group
    return header.parent.name


def remove(pattern, text):
    return re.sub(pattern, lambda found: "\n" * found[0].count("\n"), text, flags=re.M)


def without_private_parts(text):
    text = remove(r"^namespace detail \{\n(.*\n)*?\} // namespace detail", text)
    text = remove(r"^(///.*\n)*struct detail::.*\n(.*\n)*?\};", text)
    text = remove(r"^private:\n((?!public:|protected:|\};).*\n)*", text)
    # The last parameter of these two base classes is a class's private state.
    text = re.sub(r", (class State|State|detail::\w+)>(?=\n(//.*\n)*class \w+Object| \{|,)", ">", text)
    # A concept's comment says all that its private helpers would.
    text = re.sub(r"^(concept \w+ =)((?:.*\n(?=[ }]))*.*;)$", hide_private_definition, text, flags=re.M)
    # A defaulted or deleted member is shown only if it has a comment.
    return re.sub(r"^((?! *///).*\n)(?:    [^/\n]* = (?:default|delete);\n)+",
                  lambda found: found[1] + "\n" * (found[0].count("\n") - 1), text, flags=re.M)


def hide_private_definition(concept):
    return concept[1] + " see_below;" + "\n" * concept[2].count("\n") if "detail::" in concept[2] else concept[0]


def in_group(group, text):
    """Adds the group to the comment of each declaration that is not a member, and so is not indented."""
    text = re.sub(r"^(?:///(?! \\(?:file|cond|endcond)).*\n)+(?=\w|\[\[|#define)",
                  lambda comment: f"/** \\ingroup {group} */ {comment[0]}", text, flags=re.M)
    return re.sub(r"^#define .*///<.*", lambda macro: f"{macro[0]} \\ingroup {group}", text, flags=re.M)


path = pathlib.Path(sys.argv[1])
text = path.read_text(encoding="utf-8")
if path.parts[-3] == "tests":
    # An example loses the indentation of its test.
    text = re.sub(r"^( +)(// \[.*\]\n)(?:.*\n)*?\1\2", lambda found: re.sub(f"(?m)^{found[1]}", "", found[0]), text,
                  flags=re.M)
elif path.suffix == ".hpp":
    # Doxygen cannot parse an inline namespace within a nested name.
    text = without_private_parts(text.replace("::inline CLEAT_ABI", ""))
    text = in_group(group_of(path), text)
sys.stdout.buffer.write(text.encode())
