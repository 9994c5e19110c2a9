"""Reads abilayout.h. cbindgen writes it in a few fixed shapes, and any other shape is an error."""

from __future__ import annotations

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class CType:
    base: str
    stars: int = 0
    is_const: bool = False
    """What the outermost pointer points to is `const`."""

    @property
    def pointee(self) -> CType:
        return CType(self.base, self.stars - 1, self.stars > 1)


@dataclass(frozen=True)
class Variable:
    name: str
    type: CType


@dataclass(frozen=True)
class Function:
    name: str
    result: CType
    parameters: list[Variable]


@dataclass
class Header:
    constants: dict[str, int] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    callbacks: list[Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)
    """Of each function by its name, and of each field as `struct.field`."""


def type_name(name: str) -> str:
    """`abl_call_plan` as `CallPlan`."""
    return name.removeprefix("abl_").title().replace("_", "")


def _type(text: str) -> CType:
    (base,) = (word for word in re.findall(r"\w+", text) if word not in ("const", "struct"))
    levels = text.split("*")
    return CType(base, len(levels) - 1, len(levels) > 1 and "const" in levels[-2].split())


def _variables(text: str, separator: str) -> list[Variable]:
    parts = [part.strip() for part in text.split(separator) if part.strip() not in ("", "void")]
    return [Variable(name, _type(kind)) for kind, name, _ in (re.split(r"(\w+)$", part) for part in parts)]


def _comments(text: str) -> dict[str, str]:
    comment = r"/\*\*((?:[^*]|\*(?!/))*)\*/"
    found = {name: words for words, name in re.findall(rf"{comment}\n[\w *]*?(abl_\w+)\(", text)}
    for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\n\}", text, flags=re.DOTALL):
        found |= {f"{struct}.{name}": words for words, name in re.findall(rf"{comment}\n[\w *]*?(\w+);", body)}
    return {name: " ".join(re.sub(r"\n *\*", " ", words).split()) for name, words in found.items()}


def read(text: str) -> Header:
    header = Header(comments=_comments(text))
    text = re.sub(r"/\*.*?\*/|#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    header.constants = {name: int(value) for name, value in re.findall(r"#define (ABL_\w+) (\d+)", text)}
    code = " ".join(re.sub(r"#.*|//.*", "", text).split())
    # LLVM-C's own handles are only addresses to other languages.
    code = re.sub(r"typedef struct LLVMOpaque\w+ \*?\w+;", "", code)
    code = re.sub(r"(const )?abl_(?:value|type|metadata)_ref ", r"void *\1", code)
    for declaration in re.findall(r"\s*((?:[^;{]|\{.*?\})+);", code):
        if found := re.fullmatch(r"typedef struct (\w+) \1", declaration):
            header.handles.append(found[1])
        elif found := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", declaration):
            header.structs[found[1]] = _variables(found[2], ";")
        elif found := re.fullmatch(r"typedef (\w+) (\w+)", declaration):
            header.aliases[found[2]] = found[1]
        elif found := re.fullmatch(r"typedef (.*)\(\*(\w+)\)\((.*)\)", declaration):
            header.callbacks.append(Function(found[2], _type(found[1]), _variables(found[3], ",")))
        elif found := re.fullmatch(r"(.*?)(abl_\w+)\((.*)\)", declaration):
            header.functions.append(Function(found[2], _type(found[1]), _variables(found[3], ",")))
        else:
            raise ValueError(f"the header has a declaration of an unknown shape: {declaration}")
    return header
