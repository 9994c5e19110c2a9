"""Replays the library's operations on an llvmlite `IRBuilder`. Small subclasses supply what llvmlite's IR lacks."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from ctypes import c_uint32
from typing import Any

from llvmlite import binding, ir

from . import _capi, _native
from ._configure import configure_function, setting
from ._context import Context
from ._errors import InvalidError, UnsupportedError
from ._llvm import LlvmAttribute, LlvmType, get_attributes, get_type

LLVM_VERSION: int = binding.llvm_version_info[0]
if LLVM_VERSION < 16:
    raise ImportError(f"abilayout needs llvmlite 0.45 or later, and this one has LLVM {LLVM_VERSION}")

_OPCODES = _native.names("OP_")
_SIMPLE_TYPES = {"void": ir.VoidType, "half": ir.HalfType, "float": ir.FloatType, "double": ir.DoubleType}


class _SpeltType(ir.Type):  # type: ignore[misc]
    """`bfloat`, `x86_fp80`, `fp128` or `ppc_fp128`."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def _to_string(self) -> str:
        return self.spelling

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SpeltType) and other.spelling == self.spelling

    def __hash__(self) -> int:
        return hash(self.spelling)


class _Instruction(ir.Instruction):  # type: ignore[misc]
    """Its text has a NUL before and after the number of each operand. No name has one."""

    def __init__(self, block: Any, result: Any, text: str, operands: Sequence[Any]) -> None:
        super().__init__(block, result, text.split()[0], list(operands))
        self.pieces = text.split("\0")

    def descr(self, buf: list[str]) -> None:
        buf += [self.operands[int(it)].get_reference() if odd % 2 else it for odd, it in enumerate(self.pieces)]
        buf.append(self._stringify_metadata(leading_comma=True) + "\n")


class Attributes(ir.values.ArgumentAttributes):  # type: ignore[misc]
    """A parameter's attributes from the plan, followed by any that the user adds."""

    def __init__(self, module: Any, attributes: Sequence[LlvmAttribute]) -> None:
        super().__init__()
        self.spelt = [_spell(module, attribute) for attribute in attributes]

    def _to_list(self, held: Any) -> list[str]:
        return [*self.spelt, *super()._to_list(held)]


def _spell(module: Any, attribute: LlvmAttribute) -> str:
    if attribute.type is not None:
        return f"{attribute.name}({convert(module, attribute.type)})"
    if attribute.align is None:
        return attribute.name
    return f"align {attribute.align}" if attribute.name == "align" else f"{attribute.name}({attribute.align})"


def convert(module: Any, described: LlvmType) -> Any:
    """The llvmlite type. If the module has another body under a struct's name, the result is a literal struct."""
    kind, elements = described.kind, [convert(module, each) for each in described.elements]
    if kind == "integer":
        return ir.IntType(described.count)
    if kind == "pointer":
        return ir.PointerType(addrspace=described.count)
    if kind in ("array", "vector"):
        return (ir.ArrayType if kind == "array" else ir.VectorType)(elements[0], described.count)
    if kind in ("struct", "packed_struct"):
        return ir.LiteralStructType(elements, packed=kind == "packed_struct")
    if described.name is None:
        return _SIMPLE_TYPES[kind]() if kind in _SIMPLE_TYPES else _SpeltType(described.spelling)
    body = convert(module, described.record.layout.llvm_body) if described.record else elements[0]
    named = module.context.get_identified_type(described.name, packed=body.packed)
    if named.is_opaque and named.packed == body.packed:
        named.set_body(*body.elements)
    return named if named.elements == tuple(body.elements) and named.packed == body.packed else body


def check_version(context: Context) -> None:
    if context.target.llvm_version != LLVM_VERSION:
        raise InvalidError(
            f"the context writes IR for LLVM {context.target.llvm_version}, and llvmlite has {LLVM_VERSION}: "
            "give it llvm_version=abilayout.llvmlite.LLVM_VERSION"
        )


def allocate(builder: Any, held: Any, align: int) -> Any:
    """An `alloca` in the entry block."""
    entry = builder.function.entry_basic_block
    if builder.block is not entry:
        builder = ir.IRBuilder(entry)
        if entry.is_terminated:
            builder.position_before(entry.terminator)
    return _insert(builder, ir.PointerType(), f"alloca {held}, align {align}", [])


def _insert(builder: Any, result: Any, text: str, operands: Sequence[Any]) -> Any:
    made = _Instruction(builder.block, result, text, operands)
    builder._insert(made)
    return made


class Fragment:
    """Operations over llvmlite's values. Add the inputs, then `emit` once."""

    def __init__(self, context: Context, builder: Any) -> None:
        check_version(context)
        self.context, self.builder = context, builder
        self.handle = _native.new("fragment", None)
        self.values: dict[int, Any] = {}

    def input(self, value: Any) -> int:
        operand = self.handle.number("fragment_add_input", None)
        self.values[operand] = value
        return operand

    def inputs(self, values: Sequence[Any]) -> tuple[Any, int]:
        return _native.array(c_uint32, map(self.input, values))

    def address(self, pointer: Any, align: int | None = None, volatile: bool = False) -> _capi.Address:
        align = _native.unsigned(align or 0)
        return _capi.Address(pointer=self.input(pointer), align_bytes=align, is_volatile=bool(volatile))

    def emit(self, name: str, *arguments: object) -> None:
        self.context._handle.call(f"emit_{name}", self.handle, *arguments)
        self._replay()
        configure_function(self.builder.function, self.context)

    def _type_of(self, operand: int) -> Any:
        return convert(self.builder.module, get_type(self.context, self.handle, "fragment_get_operand_type", operand))

    def value(self, operand: int) -> Any:
        """An input, a result that has been replayed, or a constant."""
        if operand == _capi.INDEX_NONE:
            return None
        if operand not in self.values:
            spelling = self.handle.text("fragment_write_operand", operand, 0)
            self.values[operand] = ir.FormattedConstant(self._type_of(operand), spelling)
        return self.values[operand]

    def _replay(self) -> None:
        for operand, value in self.values.items():
            needed = self._type_of(operand)
            if not isinstance(needed, ir.VoidType) and needed != value.type:
                raise TypeError(f"`{value.get_reference()}` has the type `{value.type}`, and `{needed}` is needed")
        count = _native.function("fragment_get_block_count")(self.handle)
        blocks = [self.builder.append_basic_block("abl") for _ in range(count)]
        for index in range(_native.function("fragment_get_operation_count")(self.handle)):
            operation = self.handle.get(_capi.Operation(), "fragment_get_operation", index)
            first_block = operation.operand_count
            first_index = first_block + operation.block_count
            numbers = range(first_index + operation.index_count)
            items = [self.handle.number("fragment_get_item", index, number) for number in numbers]
            operands = [self.value(item) for item in items[:first_block]]
            targets = [blocks[item] for item in items[first_block:first_index]]
            made = self._build(index, operation, operands, targets, items[first_index:])
            if operation.defined != _capi.INDEX_NONE:
                self.values[operation.defined] = made

    def _build(self, index: int, operation: Any, operands: list[Any], blocks: list[Any], indices: list[int]) -> Any:
        builder, name = self.builder, _OPCODES.get(operation.opcode, "")
        result = ir.VoidType() if operation.defined == _capi.INDEX_NONE else self._type_of(operation.defined)
        if name == "label":
            return builder.position_at_end(*blocks)
        if name == "jump":
            return builder.branch(*blocks)
        if name == "branch":
            return builder.cbranch(*operands, *blocks)
        if name == "return":
            return builder.ret(*operands) if operands else builder.ret_void()
        if name == "phi":
            phi = builder.phi(result)
            for incoming in zip(operands, blocks):
                phi.add_incoming(*incoming)
            return phi
        if name == "alloca":
            held = get_type(self.context, self.handle, "fragment_get_allocated_type", index)
            return allocate(builder, convert(builder.module, held), operation.align_bytes)
        if name == "byte_swap":
            return builder.bswap(*operands)
        if name == "memcpy":
            types = [ir.PointerType(), ir.PointerType(), ir.IntType(64)]
            operands.append(builder.module.declare_intrinsic("llvm.memcpy", types))
        return _insert(builder, result, self._text(index, operation, result, operands, indices), operands)

    def _text(self, index: int, operation: Any, result: Any, operands: list[Any], indices: list[int]) -> str:
        name, bare = _OPCODES.get(operation.opcode, ""), [f"\0{number}\0" for number in range(len(operands))]
        types = ["ptr" if isinstance(it.type, ir.PointerType) and not it.type.addrspace else it.type for it in operands]
        typed = ", ".join(f"{held} {operand}" for held, operand in zip(types, bare))
        if name in ("load", "store", "atomic_load", "atomic_store"):
            atomic, _, verb = name.rpartition("_")
            words = [verb, atomic, "volatile" * operation.is_volatile, f"{result}," * (verb == "load"), typed]
            return f"{' '.join(filter(None, words))}{' seq_cst' * bool(atomic)}, align {operation.align_bytes}"
        if name == "offset":
            return f"getelementptr inbounds i8, {typed}"
        if name in ("select", "extract", "insert"):
            return f"{name}{'value' * bool(indices)} {', '.join([typed, *map(str, indices)])}"
        if name == "memcpy":
            pointers = (
                f"ptr align {operation.align_bytes} {bare[0]}, ptr align {operation.source_align_bytes} {bare[1]}"
            )
            return f"call void {bare[2]}({pointers}, i64 {operation.size_bytes}, i1 {operation.is_volatile})"
        if name == "call":
            symbol = operands[0].name if isinstance(operands[0], ir.Function) else None
            declared = setting(self.context, _capi.SETTING_CALL_ATTRIBUTES, symbol)
            return f"{self._call_text(index, operation, result, types, bare)} {declared}".rstrip()
        if _capi.OP_TRUNC <= operation.opcode <= _capi.OP_ADDRSPACECAST:
            return f"{name} {typed} to {result}"
        if _capi.OP_ADD <= operation.opcode <= _capi.OP_ASHR or name.startswith("icmp_"):
            return f"{name.replace('_', ' ')} {types[0]} {bare[0]}, {bare[1]}"
        raise UnsupportedError(f"the library gave the operation {operation.opcode}, which this package does not know")

    def _call_text(self, index: int, operation: Any, result: Any, types: list[Any], bare: list[str]) -> str:
        fetch = functools.partial(self.handle.call, "fragment_get_attribute", index)
        attributes = get_attributes(self.context, operation.attribute_count, fetch)
        spelt = [[_spell(self.builder.module, each) for each in attributes(at)] for at in range(len(types))]
        arguments = ", ".join(" ".join([str(types[at]), *spelt[at], bare[at]]) for at in range(1, len(types)))
        words = ["call", *[f"cc {operation.llvm_convention}"] * bool(operation.llvm_convention), *spelt[0], str(result)]
        if operation.fixed_argument_count != _capi.INDEX_NONE:
            words.append(f"({', '.join([*map(str, types[1 : 1 + operation.fixed_argument_count]), '...'])})")
        return f"{' '.join(words)} {bare[0]}({arguments})"
