"""Holds a ctypes class that was written by hand against its declaration."""

from __future__ import annotations

import ctypes
from typing import Any

from ._context import Type
from ._errors import NotFoundError
from ._inputs import from_c
from ._matching import Mismatch, mismatches


def _pick(text: str, name: str) -> Type:
    context = from_c(text)
    if name in context:
        return context[name]
    if not context.records:
        raise NotFoundError("the declaration defines no struct or union")
    return context.records[-1]


def check(structure: Any, declaration: Type | str) -> list[Mismatch]:
    """Lists what a `Structure` or `Union` class gets wrong, so an empty list means that it is right.

    Of C text, the record with the class's name counts, or else the last one.
    """
    record = _pick(declaration, structure.__name__) if isinstance(declaration, str) else declaration
    if not (record.is_record and issubclass(structure, (ctypes.Structure, ctypes.Union))):
        raise TypeError(f"expected a Structure or Union class and a record, not {structure.__name__} and `{record}`")
    return mismatches(structure, record)
