import ast
import graphlib
from pathlib import Path

import abilayout


def imports(path):
    """The package's modules that one names anywhere, be it in a function or only for type checkers."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            yield from [node.module] if node.module else (each.name for each in node.names)


def test_the_modules_form_no_circle():
    graph = {path.stem: set(imports(path)) for path in Path(abilayout.__file__).parent.glob("*.py")}
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert set(order) == set(graph) and order.index("_capi") < order.index("_context") < order.index("__init__")
