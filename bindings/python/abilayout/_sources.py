"""The headers and binaries in which a debugger's command finds its types."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from ._builder import PlacedMember
from ._context import Context, Type
from ._errors import AmbiguousError, Error, NoDebugInfoError, NotFoundError, ParseError
from ._inputs import from_binary
from ._program import Address, Array, Named, Program, Shape

Found = TypeVar("Found")


class Sources:
    def __init__(self) -> None:
        # Each with the time at which its file was changed, because programs are rebuilt during a session.
        self.binaries: dict[Path, tuple[int, Context]] = {}
        # A context for each header, the newest last.
        self.headers: dict[Path, Context] = {}

    def paths(self, program: Program) -> list[Path]:
        binaries = [path for path in dict.fromkeys(map(Path, program.binaries())) if path.is_file()]
        return [*reversed(self.headers), *binaries]

    def open(self, path: Path) -> Context:
        if path in self.headers:
            return self.headers[path]
        changed = path.stat().st_mtime_ns
        if path not in self.binaries or self.binaries[path][0] != changed:
            self.binaries[path] = (changed, from_binary(path))
        return self.binaries[path][1]

    def first(self, program: Program, look_up: Callable[[Context, Path], Found]) -> tuple[Found, Path]:
        """The answer of the first header or binary that has one, and that file."""
        errors: list[Error] = []
        for path in self.paths(program):
            try:
                return look_up(self.open(path), path), path
            except AmbiguousError:
                raise
            except Error as error:
                errors.append(error)
        # Most libraries are stripped or lack the type, which is no news. The headers and the executable come first.
        first = len(self.headers) + 1
        told = errors[:first] + [error for error in errors[first:] if isinstance(error, ParseError)]
        lines = [str(error) for error in told] or ["no program is loaded"]
        if not self.headers and (not told or isinstance(told[0], NoDebugInfoError)):
            lines.append("`abilayout header FILE` takes types from a C header instead.")
        raise NotFoundError("\n".join(lines))

    def find(self, name: str, program: Program) -> tuple[Type, Path]:
        return self.first(program, lambda context, path: _complete(context, name, path))

    def resolve(self, shape: Shape, program: Program) -> tuple[Type, Path]:
        """The type that a debugger's own stands for."""
        return self.first(program, lambda context, path: _resolve(context, shape, path))

    def declared(self, look_up: Callable[[Context], Found]) -> Iterator[tuple[Found, Path]]:
        """What each header declares under a name, from the newest."""
        for path, context in reversed(self.headers.items()):
            try:
                yield look_up(context), path
            except NotFoundError:
                continue


def _complete(context: Context, name: str, path: Path) -> Type:
    found = context[name]
    if not found.is_complete:
        raise NotFoundError(f"`{name}` is only declared in {path}")
    return found


def _resolve(context: Context, shape: Shape, path: Path) -> Type:
    if isinstance(shape, Named):
        found = _complete(context, shape.name, path)
        # A debugger gives no size for what the unit only declares.
        if shape.size not in (0, found.size):
            raise NotFoundError(f"`{found}` has {found.size} bytes in {path}, but this one has {shape.size}")
        return found
    if isinstance(shape, Address):
        try:
            return context[shape.name]
        except Error:
            return context["void *"]
    if isinstance(shape, Array):
        return _resolve(context, shape.element, path).array(shape.length)
    # Each member is a variant of its own, so that those of a union may overlap.
    members = [
        PlacedMember(name, _resolve(context, inner, path), offset, size, variant=number)
        for number, (name, inner, offset, size) in enumerate(shape.members, 1)
    ]
    spans = sorted((member.bit_offset, member.bit_offset + member.bit_size) for member in members)
    if all(earlier[1] <= later[0] for earlier, later in zip(spans, spans[1:])):
        return context.define.explicit(None, [dataclasses.replace(it, variant=0) for it in members], size=shape.size)
    return context.define.explicit(None, members, size=shape.size)
