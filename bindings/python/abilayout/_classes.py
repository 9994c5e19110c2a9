"""Generates ctypes classes.

ctypes places only the members that it is sure to get right: whole scalars, arrays and records, with explicit padding
between them. Bit-fields and the like lie in that padding, and are reached through views' parts.
"""

from __future__ import annotations

import ctypes
import sys
from typing import Any, ClassVar, NoReturn

from ._compatible import ctype_fits, generated_type, is_compatible
from ._errors import UnsupportedError
from ._memory import allocate, as_bytes, c_string
from ._parts import Address, Array, Part, Record, Scalar
from ._pointers import refuse_to_drop
from ._scalars import UNSIGNED_CTYPES, plain_ctype
from ._text import printable
from ._types import Described
from ._views import instance_attributes, is_special

_BY_ALIGNMENT: dict[int, Any] = {
    ctypes.alignment(each): each for each in (ctypes.c_longdouble, *UNSIGNED_CTYPES.values())
}


def _bytes_of(instance: Any) -> memoryview:
    return as_bytes(memoryview(instance))


def _write(instance: Any, part: Part, value: object) -> None:
    """ctypes copies an instance as bytes, so it can keep nothing alive."""
    data = _bytes_of(instance)
    if part.type._pointer_step:
        part.fill(staged := allocate(part.bits_in(data).stop, is_temporary=True), value)
        part.commit(data, staged)
    else:
        part.write(data, value)


class _PointerField:
    """ctypes' own field, which would take a `Pointer` for a mere number."""

    def __init__(self, field: Any) -> None:
        self._field = field

    def __getattr__(self, name: str) -> Any:
        return getattr(self._field, name)

    def __get__(self, instance: Any, owner: object = None) -> Any:
        return self._field.__get__(instance, owner)

    def __set__(self, instance: Any, value: object) -> None:
        refuse_to_drop(value, "a ctypes object")
        self._field.__set__(instance, value)


def _set_pointers(array: Any, index: Any, value: Any) -> None:
    for each in value if isinstance(index, slice) else [value]:
        refuse_to_drop(each, "a ctypes object")
    ctypes.Array.__setitem__(array, index, value)


class Attribute:
    """A member that ctypes does not place, or would not take bytes for. It has the attributes of ctypes' own."""

    def __init__(self, part: Part, ctype: Any) -> None:
        self._part, self._ctype = part, ctype if isinstance(part, (Array, Record)) else None
        self.offset, self.size = part.bits.start, part.bits.stop - part.bits.start

    def __get__(self, instance: Any, owner: object = None) -> Any:
        if instance is None:
            return self
        return self._ctype.from_buffer(instance, self.offset) if self._ctype else self._part.read(_bytes_of(instance))

    def __set__(self, instance: Any, value: object) -> None:
        _write(instance, self._part, value)


class _Generated:
    __slots__ = ()
    _abl_part: ClassVar[Record]

    def __init__(self, /, *values: object, **fields: object) -> None:
        record = type(self)._abl_part
        names = list(record.members)
        if len(values) > len(names) or not fields.keys() <= set(names[len(values) :]):
            raise TypeError(f"{type(self).__name__} takes each of these once: {printable(', '.join(names))}")
        for name, value in [*zip(names, values), *fields.items()]:
            _write(self, record.member(name), value)

    def __repr__(self) -> str:
        return repr(type(self)._abl_part.read(_bytes_of(self)))


def _refuse_by_value(*_: object) -> NoReturn:
    raise TypeError("ctypes would pass this record by value wrongly: call the function through abilayout.Library")


class _FromParam:
    """ctypes asks for `from_param` when it is told a parameter's type, and calls it for each call out to C."""

    def __get__(self, instance: object, owner: object = None) -> Any:
        # It never calls it for a callback, so `CFUNCTYPE` itself must fail.
        if sys._getframe(1).f_globals is vars(ctypes):
            raise TypeError(
                "ctypes would pass this record by value wrongly: give the Python function to abilayout.Library"
            )
        return _refuse_by_value


def _is_passed_rightly(record: Described) -> bool:
    """Whether ctypes passes its generated class by value as C does."""
    return "from_param" not in vars(to_ctypes(record))


def _c_string(array: Any) -> bytes:
    return c_string(_bytes_of(array))


def _scalar_type(part: Scalar) -> Any:
    access, size = part.place.access, part.bits.width // 8
    is_native = access.byte_order == sys.byteorder
    if access.kind == "pointer" and is_native and size == ctypes.sizeof(ctypes.c_void_p):
        return ctypes.c_void_p
    if access.kind == "x87" and is_native and bytes(ctypes.c_longdouble(1))[7:10] == b"\x80\xff\x3f":
        return ctypes.c_longdouble if size == ctypes.sizeof(ctypes.c_longdouble) else None
    return plain_ctype(access)


def _ctype_of(part: Part) -> Any:
    """The type that ctypes has for a part, or None."""
    if not part.bits.lies_on_bytes or part.bits.width != part.type.size * 8:
        return None
    if isinstance(part, Scalar):
        return _scalar_type(part)
    if isinstance(part, Record):
        return to_ctypes(part.type)
    if not isinstance(part, Array) or part.period > 1:
        return None
    element = _ctype_of(part.element(0)[0])
    if element is None or ctypes.sizeof(element) * 8 != part.stride:
        return None
    array = element * (part.type.count or 0)
    if element in (ctypes.c_int8, ctypes.c_uint8):
        array = type(array.__name__, (array,), {"value": property(_c_string)})
    if isinstance(part.element(0)[0], Address):
        array = type(array.__name__, (array,), {"__setitem__": _set_pointers})
    return array if ctypes.sizeof(array) == part.type.size else None


def _is_ordinary(part: Part) -> bool:
    """Whether ctypes passes it by value as C does, provided that it has placed it unaided."""
    if isinstance(part, Array):
        return part.type.kind == "array" and bool(part.type.count) and _is_ordinary(part.element(0)[0])
    if isinstance(part, Record):
        return _is_passed_rightly(part.type)
    return part.place.access.kind != "x87" and part.place.type.kind != "atomic"


class _Placer:
    """Lists the `_fields_` of one class."""

    def __init__(self, record: Described) -> None:
        self.is_union = record.kind == "union"
        # A typedef can give a record an alignment that does not divide its size.
        self.align = min(record.align, record.size & -record.size or record.align)
        self.fields: list[tuple[str, Any]] = []
        self.end, self.strictest, self.is_aided = 0, 1, False

    def pad(self, stop: int, ctype: Any = ctypes.c_uint8) -> None:
        size = stop if self.is_union else stop - self.end
        self.fields.append((f"(padding {len(self.fields)})", ctype * (size // ctypes.sizeof(ctype))))
        self.end, self.is_aided = stop, True

    def place(self, name: str, ctype: Any, offset: int) -> bool:
        align = min(ctypes.alignment(ctype), self.align)
        if offset % align or (offset > 0 if self.is_union else offset < self.end):
            return False
        if offset - self.end >= align:
            self.pad(offset)
        self.fields.append((name, ctype))
        self.end = max(self.end, offset + ctypes.sizeof(ctype))
        self.strictest = max(self.strictest, ctypes.alignment(ctype))
        return True

    def finish(self, size: int) -> dict[str, Any]:
        """The class's attributes."""
        if size - self.end >= min(self.strictest, self.align):
            self.pad(size)
        if self.strictest < self.align:
            filler = _BY_ALIGNMENT[max(align for align in _BY_ALIGNMENT if align <= self.align)]
            self.fields.insert(0, ("(alignment)", filler * 0))
            return {"_fields_": self.fields, "_align_": self.align}
        if self.strictest > self.align:
            # Without bit-fields, the layout that `_pack_` implies is the usual one.
            return {"_fields_": self.fields, "_pack_": self.align, "_layout_": "ms"}
        return {"_fields_": self.fields}


def _is_reserved(name: str) -> bool:
    """Whether it means something on a class, as `_pack_`, `_objects`, `from_buffer` and our padding's names do."""
    return is_special(name) or name[0] == name[-1] == "_" or name[0] == "(" or hasattr(ctypes.Structure, name)


def _record_class(record: Record) -> Any:
    if "_as_parameter_" in record.members:
        raise UnsupportedError(
            f"ctypes would pass the member `_as_parameter_` in place of a `{record.type}`: use a view"
        )
    placer, is_ordinary = _Placer(record.type), record.type.kind == "struct"
    attributes, reserved = {}, {}
    for name, part in sorted(record.members.items(), key=lambda member: member[1].bits.first):
        ctype = _ctype_of(part)
        is_free = not _is_reserved(name)
        is_placed = is_free and ctype is not None and placer.place(name, ctype, part.bits.start)
        is_ordinary = is_ordinary and is_placed and _is_ordinary(part)
        if not is_free:
            reserved[name] = Attribute(part, ctype)
        elif not is_placed or (isinstance(part, Array) and part.stride == 8):
            attributes[name] = Attribute(part, ctype)
    namespace = placer.finish(record.type.size)
    is_simple = all(field.name and not field.is_bit_field for field in record.type.layout.fields)
    if not (is_ordinary and is_simple and not placer.is_aided and len(namespace) == 1):
        namespace.update(from_param=_FromParam(), _check_retval_=_refuse_by_value)
    base: Any = ctypes.Union if placer.is_union else ctypes.Structure
    namespace.update(instance_attributes(base, reserved), _abl_part=record, _abl_reserved=reserved)
    made = type(base)(str(record.type).rpartition(" ")[2], (_Generated, base), namespace)
    for name, attribute in attributes.items():
        setattr(made, name, attribute)
    for name, _ in placer.fields:
        if isinstance(record.members.get(name), Address):
            setattr(made, name, _PointerField(getattr(made, name)))
    return made


def to_ctypes(described: Described) -> Any:
    """The ctypes class of a struct, a union, an array or a scalar, with the target's layout and byte order."""
    if described._ctype is None:
        part = described._root
        if isinstance(part, Record):
            is_renamed = part.type is not part.type.canonical and part.type.align == part.type.canonical.align
            described._ctype = to_ctypes(part.type.canonical) if is_renamed else _record_class(part)
        else:
            described._ctype = _ctype_of(part)
    if described._ctype is None:
        raise UnsupportedError(f"ctypes has no type for `{described}`")
    return described._ctype


def _takes(described: Described, ctype: Any) -> bool:
    if not described.is_record:
        return ctype_fits(described, ctype)
    if not (isinstance(ctype, type) and issubclass(ctype, ctypes.Structure) and _is_passed_rightly(described)):
        return False
    record = generated_type(ctype)
    return ctypes.sizeof(ctype) == described.size if record is None else is_compatible(described, record)


def _returns(described: Described, ctype: Any) -> bool:
    """A wider integer does no harm."""
    if described.kind == "void" or ctype_fits(described, ctype):
        return True
    is_word = any(ctype_fits(described._context[name], ctype) for name in ("int", "long"))
    return is_word and described.kind in ("bool", "integer", "enum") and described.size < ctypes.sizeof(ctype)


def check_ctypes_callback(signature: Described, callback: Any) -> None:
    """One that ctypes made from a Python function reads its arguments by its own types. It may ignore the last ones."""
    held = callback._objects.values() if isinstance(callback._objects, dict) else ()
    if not (signature._has_prototype and any(type(each).__name__ == "CThunkObject" for each in held)):
        return
    theirs, ours = type(callback)._argtypes_, signature.parameters
    has_room = len(theirs) <= len(ours) or signature._is_variadic
    if not (has_room and all(map(_takes, ours, theirs)) and _returns(signature.inner, type(callback)._restype_)):
        raise TypeError(f"ctypes would not call this callback as a `{signature}`: pass the Python function itself")
