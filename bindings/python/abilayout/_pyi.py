"""Writes a stub file, from which editors and type checkers know a library and its records."""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator

from ._compatible import is_byte, is_const
from ._context import Context, Type
from ._declarations import Constant, Variable
from ._errors import InvalidError
from ._library import is_open_array, library_names
from ._pointers import Pointer
from ._types import Function
from ._views import is_special
from ._wide import is_wide

# Below this many levels of pointers, arrays and functions, a type is `Any`.
_DEPTH = 4

_IMPORTS = {
    "abilayout": "ArrayView CFunction Pointer Type",
    "builtins": "bool bytes complex float int list object str tuple",
    "collections.abc": "Callable Iterator Mapping Sequence",
    "typing": "Any Final Generic Literal TypeVar overload type_check_only",
    "typing_extensions": "Buffer ParamSpec",
}
_OWN_NAMES = (
    "_Context _FunctionPointer _Get _Member _Parameters _Record _Set _Type _WideArray _WidePointer Context Library"
)

# A name in braces is changed if the header has it too, since a member would hide it.
_PRELUDE = """
{_Get} = {TypeVar}("{_Get}")
{_Set} = {TypeVar}("{_Set}")
{_Parameters} = {ParamSpec}("{_Parameters}")

class {_Member}({Generic}[{_Get}, {_Set}]):
    def __get__(self, instance: {object}, owner: {object} = None) -> {_Get}: ...
    def __set__(self, instance: {object}, value: {_Set}) -> None: ...

class {_Record}:
    def __getitem__(self, name: {str}) -> {Any}: ...
    def __setitem__(self, name: {str}, value: {object}) -> None: ...
    def __iter__(self) -> {Iterator}[{str}]: ...
    def __bytes__(self) -> {bytes}: ...

class {_FunctionPointer}({Pointer}[{Any}], {Generic}[{_Parameters}, {_Get}]):
    def __call__(self, *arguments: {_Parameters}.args, **named: {_Parameters}.kwargs) -> {_Get}: ...

class {_WidePointer}({Pointer}[{int}]):
    def string(self, limit: {int} = ...) -> {str}: ...  # type: ignore[override]

class {_WideArray}({ArrayView}[{int}]):
    value: {str}  # type: ignore[assignment]

class {_Type}({Type}, {Generic}[{_Get}]):
    def new(self, value: {object} = None, /, **fields: {object}) -> {_Get}: ...
    def view(self, buffer: {Buffer}, offset: {int} = 0) -> {_Get}: ...
"""
_INITIALISER = "{Mapping}[{str}, {Any}] | {list}[{Any}] | {tuple}[{Any}, ...]"
_LIBRARY = """
@{type_check_only}
class {Library}:
    errno: {int}
    def __getitem__(self, name: {str}) -> {Any}: ...
    def __setitem__(self, name: {str}, value: {object}) -> None: ..."""


def _is_attribute(name: str) -> bool:
    """Any other name is reached with brackets."""
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name) and not is_special(name)


class _Stub:
    def __init__(self, context: Context, reserved: set[str]) -> None:
        self.context = context
        self.attributes = {name: it for name, it in library_names(context).items() if _is_attribute(name)}
        self.attributes.pop("errno", None)
        self.taken = {*reserved, *self.attributes, *(name for it in context.records for name in it._member_names)}
        self.suffixes: dict[str, int] = {}
        self.names = {name: self.unique(name) for name in " ".join([*_IMPORTS.values(), _OWN_NAMES]).split()}
        self.classes: dict[int, tuple[str, str]] = {}
        """By a record's id: the class of its views, and that of its pointers."""
        self.records: list[Type] = []
        self.variadic_classes: list[str] = []

    def unique(self, wanted: str) -> str:
        name = wanted
        while name in self.taken or keyword.iskeyword(name):
            self.suffixes[wanted] = self.suffixes.get(wanted, 1) + 1
            name = f"{wanted}_{self.suffixes[wanted]}"
        self.taken.add(name)
        return name

    def text(self, template: str, *parts: str) -> str:
        return template.format(*parts, **self.names)

    def classes_of(self, record: Type) -> tuple[str, str]:
        record = record.canonical
        if record._id not in self.classes:
            words = re.findall(r"[A-Za-z][A-Za-z0-9_]*", record.name.partition("(")[0])
            name = self.unique("_".join(words) or record.kind)
            self.classes[record._id] = name, self.unique(f"{name}_pointer")
            self.records.append(record)
        return self.classes[record._id]

    def given(self, described: Type, depth: int = 0) -> str:
        """What Python gets for a value of a C type."""
        described = described.inner if described.kind == "atomic" else described
        kind = described.kind
        if described.is_record:
            return self.classes_of(described)[0]
        if kind in ("pointer", "array", "vector", "complex") and depth < _DEPTH:
            inner = described.inner
            if kind == "pointer":
                return self.pointer_to(inner, depth)
            if (kind, inner.kind) in (("complex", "float"), ("vector", "bool")):
                return self.names["complex" if kind == "complex" else "int"]
            if kind == "array" and is_wide(inner):
                return self.names["_WideArray"]
            return self.text("{ArrayView}[{}]", self.given(inner, depth + 1))
        if kind == "void":
            return "None"
        return self.names[
            kind if kind in ("bool", "float") else "int" if kind in ("integer", "bit_int", "enum") else "Any"
        ]

    def pointer_to(self, pointee: Type, depth: int = 0) -> str:
        if pointee.is_record:
            return self.classes_of(pointee)[1]
        if is_wide(pointee):
            return self.names["_WidePointer"]
        if pointee.kind == "function":
            # Each level of functions multiplies the text, so it counts for more.
            parameters, result = (
                self.parameters(pointee, depth + 2, is_callback=False),
                self.given(pointee.inner, depth + 2),
            )
            return self.text("{_FunctionPointer}[{}, {}]", parameters, result)
        return self.text(
            "{Pointer}[{}]", self.names["Any"] if pointee.kind == "void" else self.given(pointee, depth + 1)
        )

    def parameters(self, function: Type, depth: int, *, is_callback: bool) -> str:
        if function._is_variadic or not function._has_prototype:
            return "..."
        spell = self.given if is_callback else self.taken_for
        return f"[{', '.join(spell(it, depth) for it in function.parameters)}]"

    def taken_for(self, described: Type, depth: int = 0) -> str:
        """What Python may give for a value of a C type."""
        described = described.inner if described.kind == "atomic" else described
        if depth >= _DEPTH or described._is_transparent_union:
            return self.names["Any"]
        if described.is_record:
            return self.text("{} | " + _INITIALISER + " | {Buffer}", self.given(described))
        if described.kind in ("array", "vector") and described.inner.kind != "bool":
            text = " | {str}" * is_wide(described.inner)
            return self.text("{Sequence}[{}]" + text, self.taken_for(described.inner, depth + 1))
        if is_byte(described) and described.canonical.name == "char":
            return self.text("{int} | {bytes}")
        if described.kind != "pointer":
            return self.names["int"] if described.kind == "bool" else self.given(described, depth)
        pointee = described.inner
        if pointee.kind == "function":
            result = self.names["object"] if pointee.inner.kind == "void" else self.taken_for(pointee.inner, depth + 2)
            return self.text(
                "{Callable}[{}, {}] | {int} | None", self.parameters(pointee, depth + 2, is_callback=True), result
            )
        rest = " | None"
        if is_const(pointee) and pointee.is_complete and not is_byte(pointee):
            rest = " | " + _INITIALISER + " | {str}" * is_wide(pointee) + rest
        if pointee.is_record:
            # An `int` would let every other pointer through.
            return self.text("{0} | {Pointer}[{0}] | {ArrayView}[{0}] | {Buffer}" + rest, self.given(pointee))
        return self.text("{Buffer} | {ArrayView}[{Any}] | {_Record} | {int}" + rest)

    def attribute(self, name: str, described: Type) -> str:
        given, taken = self.given(described), self.taken_for(described)
        return f"    {name}: {given if given == taken else self.text('{_Member}[{}, {}]', given, taken)}"

    def signature(self, function: Function[Type]) -> str:
        parameters, names = ["self"], {"self", "rest"}
        for index, (name, described) in enumerate(zip(function.parameter_names, function.type.parameters)):
            name = (name or "").lstrip("_")
            name = name if _is_attribute(name) and name not in names else f"_{index}"
            names.add(name)
            parameters.append(f"{name}: {self.taken_for(described)}")
        rest = self.text(", *rest: {object}") * function.type._is_variadic
        return f"({', '.join(parameters)}, /{rest}) -> {self.given(function.type.inner)}: ..."

    def library_lines(self) -> Iterator[str]:
        for name, found in self.attributes.items():
            if isinstance(found, Function) and found.type._is_variadic:
                own = self.unique(f"_{name.lstrip('_')}_function")
                self.variadic_classes += [
                    "",
                    self.text("class {}({CFunction}):", own),
                    f"    def __call__{self.signature(found)}",
                ]
                yield f"    {name}: {own}"
            elif isinstance(found, Function):
                yield f"    def {name}{self.signature(found)}"
            elif isinstance(found, Constant) and isinstance(found.value, (bytes, str)):
                yield self.text("    {}: {Final}[{}]", name, self.names[type(found.value).__name__])
            elif is_open_array(found.type):
                yield self.text("    {}: {Final}[{}]", name, self.pointer_to(found.type.inner))
            elif isinstance(found, Variable) and not found.is_const:
                yield self.attribute(name, found.type)
            else:
                yield self.text("    {}: {Final}[{}]", name, self.given(found.type))

    def context_lines(self) -> Iterator[str]:
        spellings: dict[str, list[str]] = {}
        named = [(it.name, it.type) for it in self.context.declarations if it.kind == "typedef" and it.type]
        for name, record in [*((it.name, it) for it in self.context.records), *named]:
            if record.is_record and record.is_complete and re.fullmatch(r"(struct |union )?\w+", name):
                spellings.setdefault(self.given(record), []).append(name)
        yield self.text("\n@{type_check_only}\nclass {Context}({_Context}):")
        for index, (view, names) in enumerate(spellings.items()):
            literals = ", ".join(map(ascii, dict.fromkeys(names)))
            # mypy objects to having too many overloads to compare, but no two of these share a name.
            yield self.text("    @{overload}") + "  # type: ignore[performance-limit, unused-ignore]" * (index == 0)
            yield self.text("    def __getitem__(self, name: {Literal}[{}]) -> {_Type}[{}]: ...", literals, view)
        yield self.text("    @{overload}\n" * bool(spellings) + "    def __getitem__(self, name: {str}) -> {Type}: ...")

    def record_lines(self) -> Iterator[str]:
        # The list grows as members lead to other records.
        for record in self.records:
            members = record._root.members if record.is_complete else {}  # type: ignore[attr-defined]
            lines = {name: self.attribute(name, it.type) for name, it in members.items() if _is_attribute(name)}
            view, pointer = self.classes_of(record)
            yield self.text("\n@{type_check_only}\nclass {}({_Record}):{}", view, " ..." * (not lines))
            yield from lines.values()
            yield self.text("\n@{type_check_only}\nclass {}({Pointer}[{}]):{}", pointer, view, " ..." * (not lines))
            # A member that hides a method can only have a type that fits both.
            yield from (self.text("    {}: {Any}", name) if name in dir(Pointer) else it for name, it in lines.items())

    def import_lines(self) -> Iterator[str]:
        yield self.text("from abilayout import Context as {_Context}")
        for module, names in _IMPORTS.items():
            imported = (name if self.names[name] == name else f"{name} as {self.names[name]}" for name in names.split())
            yield f"from {module} import {', '.join(imported)}"


def to_pyi(context: Context, *, library_name: str = "lib", context_name: str = "c") -> str:
    """The `.pyi` file of a module that has this context and a `Library` of it under these names."""
    if library_name == context_name or not (_is_attribute(library_name) and _is_attribute(context_name)):
        raise InvalidError(f"expected two different names of variables, not {library_name!r} and {context_name!r}")
    stub = _Stub(context, {library_name, context_name})
    library, lookups = list(stub.library_lines()), list(stub.context_lines())
    lines = [
        "# Written by abilayout.to_pyi.",
        *stub.import_lines(),
        stub.text(_PRELUDE).rstrip(),
        *stub.record_lines(),
        *stub.variadic_classes,
        stub.text(_LIBRARY),
        *library,
        *lookups,
        stub.text("\n{}: {Context}\n{}: {Library}\n", context_name, library_name),
    ]
    return "\n".join(lines)
