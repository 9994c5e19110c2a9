"""Paste a C declaration, and get what the C compiler would do.

>>> import abilayout
>>> header = abilayout.from_c("struct header { uint32_t length : 20; uint8_t kind : 4; };")["header"]
>>> header.view(bytes([5, 0, 0x30, 0]))
struct header(length=5, kind=3)

`abilayout.numpy` and `abilayout.llvmlite` need those packages.
"""

from ._builder import Builder, Member, PlacedMember, Pure, Virtual
from ._calls import CFunction
from ._check import check
from ._classes import to_ctypes
from ._context import Context, Target, Type
from ._cpp import Base, ClassTraits, CppClass
from ._declarations import Address, Constant, Declaration, Macro, Variable
from ._errors import (
    AmbiguousError,
    Error,
    FileError,
    IncompleteError,
    InputWarning,
    InvalidError,
    LimitError,
    NoDebugInfoError,
    NotFoundError,
    OutOfRangeError,
    ParseError,
    Position,
    UnsupportedError,
)
from ._inputs import from_binary, from_c, from_header, from_json, target_of, targets
from ._layout import Access, Field, Hole, Layout, Place
from ._library import Library
from ._llvm import LlvmAttribute, LlvmParameter, LlvmType
from ._matching import Mismatch
from ._placement import Location, Placement, ValuePlacement
from ._plans import CallPlan, Piece, ValuePlan
from ._pointers import Pointer
from ._pyi import to_pyi
from ._questions import Reordering, Waste
from ._types import Function
from ._views import ArrayView, View

__all__ = [
    "Access",
    "Address",
    "AmbiguousError",
    "ArrayView",
    "Base",
    "Builder",
    "CFunction",
    "CallPlan",
    "ClassTraits",
    "Constant",
    "Context",
    "CppClass",
    "Declaration",
    "Error",
    "Field",
    "FileError",
    "Function",
    "Hole",
    "IncompleteError",
    "InputWarning",
    "InvalidError",
    "Layout",
    "Library",
    "LimitError",
    "LlvmAttribute",
    "LlvmParameter",
    "LlvmType",
    "Location",
    "Macro",
    "Member",
    "Mismatch",
    "NoDebugInfoError",
    "NotFoundError",
    "OutOfRangeError",
    "ParseError",
    "Piece",
    "Place",
    "PlacedMember",
    "Placement",
    "Pointer",
    "Position",
    "Pure",
    "Reordering",
    "Target",
    "Type",
    "UnsupportedError",
    "ValuePlacement",
    "ValuePlan",
    "Variable",
    "View",
    "Virtual",
    "Waste",
    "check",
    "from_binary",
    "from_c",
    "from_header",
    "from_json",
    "target_of",
    "targets",
    "to_ctypes",
    "to_pyi",
]
