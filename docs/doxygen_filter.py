#!/usr/bin/env python3
"""Prints a header as the reference is to show it, with its lines where they are. Usage: doxygen_filter.py HEADER"""
import fnmatch
import pathlib
import re
import sys

INCLUDE = pathlib.Path(__file__).parent.parent / "include/cleat"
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
    "sorts": "algorithm/sort* algorithm/merge algorithm/selection",
    "sets": "algorithm/sets",
    "runs": "algorithm/by_key",
    "segments": "algorithm/segmented",
    "histograms": "algorithm/histogram",
    "permutations": "algorithm/permute",
    "random_numbers": "algorithm/random",
    "snippets": "algorithm/snippet algorithm/operation* algorithm/comparison algorithm/predicate",
}
# The base classes that only lend members. Each gives its header, and the name of its second template parameter.
MIXINS = {
    "DriverObject": ("core/object.hpp", "Raw"),
    "SharedObject": ("core/shared.hpp", "State"),
    "BufferCommands": ("memory/buffer_commands.hpp", "T"),
    "ImageCommands": ("memory/image_commands.hpp", "P"),
}
# What the private names in constraints stand for.
PRIVATE_NAMES = {
    "!own_memory": "Kind == ImageKind::buffer",
    "own_memory": "(Kind != ImageKind::buffer)",
    "&& flat": "&& (Dims == 2 && Kind == ImageKind::plain)",
    "requires flat": "requires(Dims == 2 && Kind == ImageKind::plain)",
    "shape.axes()": "Dims + (Kind == ImageKind::array)",
    "is_number": "ScalarData<T> && !std::is_enum_v<T> && !std::same_as<T, bool>",
    "!is_svm": "!std::same_as<Derived, SvmBuffer<T>>",
    "<Utf8>": "<char8_t>",
}
# A member with its comment, up to the empty line or the comment that follows it.
MEMBER = re.compile(r"^(?:    ///.*\n)+(?:    (?!///).*\n)+", re.M)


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
    text = remove(r"^ */// \\cond\n(.*\n)*? */// \\endcond", text)
    text = remove(r"^private:\n((?!public:|protected:|\};).*\n)*", text)
    # A defaulted or deleted member is shown only if it has a comment.
    text = re.sub(r"^((?! *///).*\n)(?:    [^/\n]* = (?:default|delete);\n)+",
                  lambda found: found[1] + "\n" * (found[0].count("\n") - 1), text, flags=re.M)
    # Where private helpers define a constant, an alias or a concept, its comment says what it is.
    text = re.sub(r"^(inline constexpr .*) = detail::.*;", r"\1;", text, flags=re.M)
    return re.sub(r"^((?:concept|using) \w+ =)(?:.*\n(?=[ }]))*.*;$",
                  lambda found: f"{found[1]} see_description;" + "\n" * found[0].count("\n")
                  if "detail::" in found[0] else found[0], text, flags=re.M)


def members_of(mixin, derived, argument):
    """Returns a mixin's public members, as the class `derived` has them."""
    header, parameter = MIXINS[mixin]
    text = without_private_parts((INCLUDE / header).read_text(encoding="utf-8"))
    public = re.search(rf"^class {mixin}\b.*?^public:\n(.*?)^(?:protected:|\}};)", text, re.M | re.S)[1]
    public = re.sub(rf"\b{parameter}\b", argument, public).replace("Derived", derived)
    if mixin in ("DriverObject", "SharedObject"):
        public = public.replace(mixin, derived)
    members = MEMBER.findall(re.sub(r"^(.*); ///<(.*)", r"    ///\2\n\1;", public, flags=re.M))
    if mixin == "DriverObject":
        members += [member for member in members_of("SharedObject", derived, "") if "operator==" not in member]
    return [member.replace(" requires(!is_svm)", "") for member in members
            if not ("!is_svm" in member and derived.startswith("SvmBuffer"))]


def with_lent_members(found):
    """Copies a class's members from its mixins, as Doxygen would lose their template heads and their friends."""
    head, bases, body = found.groups()
    mixins = re.findall(rf"public ({'|'.join(MIXINS)})<(\w+(?:<.*?>)?), ([\w:]+)", bases)
    if not mixins:
        return found[0]
    lent = "".join(member for mixin in mixins for member in members_of(*mixin)
                   if not (" native() const {" in member and " native() const" in body))
    # They go on one line, so that Doxygen's warnings name the right lines.
    lent = re.sub(r"(?:^    ///.*\n)+", lambda comment: f"/**{comment[0].replace('    ///', '')}*/", lent, flags=re.M)
    return head + "\n" * bases.count("\n") + body + " ".join(lent.split()) + "};"


def in_group(group, text):
    """Adds the group to the comment of each declaration that is not a member, and so is not indented."""
    # The command goes after the last line of prose, as it would become a part of an example.
    text = re.sub(r"^(/// [^\\ ].*)(?=\n(?:///(?: [\\ ].*)?\n)*(?!#pragma)[\w[#])", rf"\1 \\ingroup {group}",
                  text, flags=re.M)
    return re.sub(r"^#define .*///<.*", lambda macro: f"{macro[0]} \\ingroup {group}", text, flags=re.M)


def filtered(header):
    # Doxygen cannot parse an inline namespace within a nested name.
    text = without_private_parts(header.read_text(encoding="utf-8").replace("::inline CLEAT_ABI", ""))
    text = re.sub(r"^(class (?!DriverObject)\w+)( :[^{]*)(\{.*?)^\};", with_lent_members, text, flags=re.M | re.S)
    for name, meaning in PRIVATE_NAMES.items():
        text = re.sub(rf"(?<!bool ){re.escape(name)}", meaning, text)
    return in_group(group_of(header), text)


if __name__ == "__main__":
    sys.stdout.buffer.write(filtered(pathlib.Path(sys.argv[1])).encode())
