"""Tells an llvmlite module and its functions what the target needs, and what C's declarations say of their symbols."""

from __future__ import annotations

from typing import Any

from llvmlite import ir

from . import _capi
from ._context import Context
from ._errors import InvalidError

_FLAGS = "llvm.module.flags"


class _SpeltNode(ir.MDValue):  # type: ignore[misc]
    """A metadata node, as the library spells it."""

    def __init__(self, module: Any, spelling: str) -> None:
        super().__init__(module, [ir.MetaDataString(module, spelling)], name=str(len(module.metadata)))
        self.spelling = spelling

    def descr(self, buf: list[str]) -> None:
        buf += (self.spelling, "\n")


def setting(context: Context, which: int, symbol: str | None = None) -> str:
    return context._handle.text("context_write_setting", which, symbol)


def _name_and_value(node: str) -> tuple[str, str]:
    _, name, value = node.rpartition("}")[0].split(",", 2)
    return name.strip(), value.strip()


def has_triple(module: Any) -> bool:
    return module.triple not in ("", "unknown-unknown-unknown")


def configure_module(module: Any, context: Context) -> None:
    """Gives a module the triple, the data layout and the flags that it lacks."""
    if not has_triple(module):
        module.triple = context.target.triple
    module.data_layout = module.data_layout or context.target.data_layout
    for spelling in setting(context, _capi.SETTING_MODULE_FLAGS).splitlines():
        name, value = _name_and_value(spelling)
        existing = module.namedmetadata[_FLAGS].operands if _FLAGS in module.namedmetadata else []
        theirs = dict(_name_and_value(str(flag)) for flag in existing).get(name)
        if theirs is None:
            module.add_named_metadata(_FLAGS, _SpeltNode(module, spelling))
        elif theirs != value:
            raise InvalidError(f"the module's flag {name} is {theirs}, and the context's is {value}")


def configure_function(function: Any, context: Context) -> None:
    """It may be a declaration that gets a body later, so it has the attributes of both."""
    is_external = function.linkage in ("", "external", "weak") or function.linkage.startswith(("extern_", "dllimport"))
    symbol = function.name if is_external else None
    declared = setting(context, _capi.SETTING_DECLARATION_ATTRIBUTES, symbol)
    for spelling in filter(None, (declared, setting(context, _capi.SETTING_DEFINITION_ATTRIBUTES))):
        # The set's own `add` refuses every string attribute.
        set.add(function.attributes, spelling)
    linkage = setting(context, _capi.SETTING_DECLARATION_LINKAGE, symbol)
    if linkage and function.is_declaration:
        function.linkage = linkage
    elif linkage and function.linkage == linkage:
        function.linkage = "weak" if "extern_weak" in linkage else ""
