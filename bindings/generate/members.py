"""What each parameter and field of the header stands for, in a language that has arrays, texts and enumerations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Literal

from header import CType, Header, Variable
from wirth import NULL_HAS_MEANING, SHARED_LENGTHS

Shape = Literal["one", "optional", "array", "whole text"]


@dataclass(frozen=True)
class Group:
    """The constants that share a prefix, such as `ABL_KIND_`."""

    name: str
    values: dict[str, int]


@dataclass(frozen=True)
class Member:
    """A parameter or a field, together with its length."""

    name: str
    item: CType
    """What it is, or what it points to. A string and a handle are items."""
    shape: Shape = "one"
    is_output: bool = False
    length: str | None = None
    group: Group | None = None
    """The constants that are its values."""
    is_set: bool = False
    """It has any number of those constants, as flags."""


def groups(header: Header) -> list[Group]:
    found = []
    for _, same in groupby(sorted(header.constants), key=lambda name: name.split("_")[1]):
        names = sorted(same, key=header.constants.__getitem__)
        columns = zip(*(name.split("_")[:-1] for name in names))
        shared = takewhile(lambda column: len(set(column)) == 1, columns)
        words = [column[0] for column in shared][: 3 if len(names) > 1 else 2]
        prefix = "_".join(words) + "_"
        found.append(Group(prefix[4:-1], {name.removeprefix(prefix): header.constants[name] for name in names}))
    return found


def _group(header: Header, owner: str, name: str, is_set: bool) -> Group | None:
    """A field's comment names its constants. A function's comment does so for some parameters, and others are named
    after theirs."""
    comment = header.comments.get(f"{owner}.{name}" if owner in header.structs else owner, "")
    if owner not in header.structs and not is_set and name != "kind":
        comment = "".join(re.findall(rf"`{name}` is (?:an )?`ABL_\w+", comment))
    if name.endswith(("_constructor", "_assignment", "_destructor")):
        comment = "ABL_SPECIAL_"
    candidates = [group for group in groups(header) if is_set or len(group.values) > 1]
    for mention in [*re.findall(r"ABL_(\w+)", comment), f"{name.upper()}_"]:
        for group in candidates:
            if mention.startswith(f"{group.name}_") and (mention != f"{name.upper()}_" or name.upper() == group.name):
                return group
    return None


def is_boolean(member: Member) -> bool:
    return member.item.base in ("uint32_t", "uint64_t") and member.name.startswith(("is_", "has_", "sets_", "with_"))


def _shape(header: Header, owner: str, variable: Variable, length: str | None) -> tuple[CType, Shape]:
    held = variable.type
    if (held.base, held.stars) == ("char", 1):
        return held, "whole text" if length == "length_bytes" else "one"
    if held.stars == 0 or (held.stars == 1 and not length and held.base in ("void", *header.handles)):
        return held, "one"
    if length:
        return held.pointee, "array"
    if held.is_const and held.base not in header.structs:
        raise ValueError(f"`{variable.name}` of `{owner}` has no length: add it to SHARED_LENGTHS")
    may_be_null = owner in header.structs or (owner, variable.name) in NULL_HAS_MEANING
    return held.pointee, "optional" if may_be_null else "one"


def members(header: Header, owner: str, variables: list[Variable]) -> Iterator[Member]:
    """Those of a function or a struct, without the ones that only C needs."""
    lengths: set[str | None] = set()
    lone_output = None
    for variable, following in zip(variables, [*variables[1:], None]):
        name, held = variable.name, variable.type
        if name in lengths or name.startswith(("struct_size", "reserved")) or (name, held.stars) == ("error", 2):
            continue
        length = SHARED_LENGTHS.get(name) if held.stars else None
        if held.stars and following and following.type == CType("size_t") and following.name != "reserved":
            length = following.name
        lengths.add(length)
        item, shape = _shape(header, owner, variable, length)
        # If that is an array too, C would write past a single variable.
        if lone_output and shape == "array":
            raise ValueError(
                f"`{lone_output}` of `{owner}` comes before an array: add it to SHARED_LENGTHS, or move it"
            )
        lone_output = name if shape == "one" and item != held and item.base not in header.structs else None
        is_set = name.endswith(("flags", "traits"))
        group = None
        if item.base == "uint32_t" and not is_boolean(Member(name, item)):
            group = _group(header, owner, name, is_set)
        yield Member(name, item, shape, item != held and not held.is_const, length, group, is_set and group is not None)
