"""C's types, field access and calls on an llvmlite `IRBuilder`.

Aggregates stay in memory, so these functions take and give pointers to objects. A pointer is taken to have its type's
alignment unless `align` says otherwise, or that alignment was only inferred.
"""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import c_uint32, pointer
from typing import Any

from llvmlite import ir

from . import _capi, _native
from ._configure import configure_function, configure_module, has_triple
from ._context import Context, Type
from ._errors import InvalidError
from ._layout import place_argument
from ._replay import LLVM_VERSION, Attributes, Fragment, allocate, check_version, convert
from ._types import Function

__all__ = [
    "LLVM_VERSION",
    "address",
    "alloca",
    "call",
    "configure",
    "copy",
    "declare",
    "llvm_type",
    "load",
    "prologue",
    "ret",
    "store",
    "va_arg",
]

# The conventions that have a `va_list` of their own, as a function may spell them.
_CONVENTIONS = {
    "cc 78": _capi.CONVENTION_SYSTEM_V,
    "x86_64_sysvcc": _capi.CONVENTION_SYSTEM_V,
    "cc 79": _capi.CONVENTION_MICROSOFT,
    "win64cc": _capi.CONVENTION_MICROSOFT,
}


def _signature(function: Function | Type) -> Type:
    return function.type if isinstance(function, Function) else function


def configure(module: ir.Module, context: Context) -> None:
    """Gives a module the target's triple, data layout and flags, and each function that it has by now its attributes.

    A second call changes only what is new. A module that names another triple is refused.
    """
    check_version(context)
    is_spelt_otherwise = has_triple(module) and module.triple != context.target.triple
    if is_spelt_otherwise and Context(module.triple).target.triple != context.target.triple:
        raise InvalidError(f"the module is for {module.triple}, and the context is for {context.target.triple}")
    configure_module(module, context)
    for function in module.functions:
        configure_function(function, context)


def llvm_type(module: ir.Module, described: Type) -> Any:
    """The type that holds a value in memory. A record's is packed, so a global of it needs its `align` set."""
    return convert(module, described.llvm_type)


def alloca(builder: ir.IRBuilder, described: Type) -> Any:
    """A pointer to a new, aligned local variable."""
    return allocate(builder, llvm_type(builder.module, described), described.align)


def _place(
    fragment: Fragment, root: Type, base: Any, path: str, indices: Sequence[Any], align: int | None, volatile: bool
) -> tuple[object, ...]:
    return place_argument(root._id, path), fragment.address(base, align, volatile), *fragment.inputs(indices)


def load(
    builder: ir.IRBuilder,
    root: Type,
    base: Any,
    path: str = "",
    *indices: Any,
    align: int | None = None,
    volatile: bool = False,
) -> Any:
    """Loads a member such as `a.b[].c` of the object at `base`. Each `[]` takes an index of a pointer's width."""
    fragment, loaded = Fragment(root.context, builder), c_uint32()
    fragment.emit("load", *_place(fragment, root, base, path, indices, align, volatile), loaded)
    return fragment.value(loaded.value)


def store(
    builder: ir.IRBuilder,
    value: Any,
    root: Type,
    base: Any,
    path: str = "",
    *indices: Any,
    align: int | None = None,
    volatile: bool = False,
) -> None:
    """Stores what `load` would give, and changes no other bit."""
    fragment = Fragment(root.context, builder)
    fragment.emit("store", *_place(fragment, root, base, path, indices, align, volatile), fragment.input(value))


def address(
    builder: ir.IRBuilder, root: Type, base: Any, path: str, *indices: Any, align: int | None = None
) -> tuple[Any, int]:
    """A pointer to a member, and the alignment that it has, which in a packed record is less than its type's."""
    fragment, found = Fragment(root.context, builder), _capi.Address()
    fragment.emit("address", *_place(fragment, root, base, path, indices, align, False), found)
    return fragment.value(found.pointer), found.align_bytes


def copy(builder: ir.IRBuilder, described: Type, destination: Any, source: Any, *, align: int | None = None) -> None:
    """Copies an aggregate."""
    fragment = Fragment(described.context, builder)
    origin = _place(fragment, described, source, "", (), align, False)
    fragment.emit("copy_from", *origin, fragment.address(destination, align))


def declare(module: ir.Module, function: Function | Type, name: str | None = None) -> Any:
    """An `ir.Function` with the C function's IR type, convention and attributes, to call or to give a body.

    The module gets the triple, the data layout and the flags that it lacks.
    """
    context = _signature(function).context
    check_version(context)
    if name is None and not isinstance(function, Function):
        raise TypeError("a function type needs a name")
    symbol = function.llvm_symbol if name is None and isinstance(function, Function) else name
    plan = function.plan()
    result, *parameters = (convert(module, each.type) for each in (plan.llvm_result, *plan.llvm_arguments))
    signature = ir.FunctionType(result, parameters, var_arg=plan.is_variadic)
    made = module.globals.get(symbol) or ir.Function(module, signature, symbol)
    if getattr(made, "ftype", None) != signature:
        raise TypeError(f"the module has `{symbol}` already, and not as a `{signature}`")
    made.calling_convention = f"cc {plan.llvm_convention}" if plan.llvm_convention else ""
    for value, parameter in zip((made.return_value, *made.args), (plan.llvm_result, *plan.llvm_arguments)):
        if not isinstance(value.attributes, Attributes):
            value.attributes = Attributes(module, parameter.attributes)
    configure_module(module, context)
    configure_function(made, context)
    return made


def call(
    builder: ir.IRBuilder,
    function: Function | Type,
    arguments: Sequence[Any],
    *,
    callee: Any = None,
    variadic: Sequence[Type | str] = (),
) -> Any:
    """Calls a C function, or the pointer `callee`, and returns a pointer to the result, or None for `void`.

    Each argument is a pointer to an object, or a pair from `address`. `variadic` has the types of those for `...`.
    """
    signature = _signature(function)
    fragment, result = Fragment(signature.context, builder), _capi.Address()
    target = declare(builder.module, function) if callee is None else callee
    site = _capi.CallSite(function_type=signature._id, callee=fragment.input(target), returned=pointer(result))
    objects = (fragment.address(*each) if isinstance(each, tuple) else fragment.address(each) for each in arguments)
    site.arguments, site.argument_count = _native.array(_capi.Address, objects)
    site.variadic_types, site.variadic_count = _native.array(c_uint32, map(signature.context._id_of, variadic))
    fragment.emit("call", site)
    return fragment.value(result.pointer)


def prologue(builder: ir.IRBuilder, function: Function | Type) -> tuple[Any, list[Any]]:
    """Begins a function from `declare`. Returns a pointer to build the result at, and one to each parameter."""
    signature = _signature(function)
    fragment, pointers = Fragment(signature.context, builder), (c_uint32 * (1 + len(signature.parameters)))()
    fragment.emit("prologue", signature._id, *fragment.inputs(builder.function.args), pointers, len(pointers))
    result, *parameters = map(fragment.value, pointers)
    return result, parameters


def ret(builder: ir.IRBuilder, function: Function | Type, result: Any = None) -> None:
    """Returns the object that `result` points to."""
    signature = _signature(function)
    fragment, arguments = Fragment(signature.context, builder), builder.function.args
    source = None if result is None else fragment.address(result)
    first = _capi.INDEX_NONE
    if arguments:
        memory = arguments[signature.plan().result.llvm_argument or 0]
        first = source.pointer if source is not None and result is memory else fragment.input(memory)
    fragment.emit("return", signature._id, first, source)


def va_arg(builder: ir.IRBuilder, described: Type, va_list: Any) -> Any:
    """Fetches the next argument from the `va_list` object at a pointer, and returns a pointer to it."""
    fragment, fetched = Fragment(described.context, builder), _capi.Address()
    convention = _CONVENTIONS.get(builder.function.calling_convention, _capi.CONVENTION_C)
    fragment.emit("va_arg", described._id, convention, fragment.address(va_list), fetched)
    return fragment.value(fetched.pointer)
