"""C++ classes through the builder. The numbers are clang++ 22's."""

import pytest

import abilayout
from abilayout import ClassTraits, Member, Pure, Virtual


def shapes(triple):
    context = abilayout.from_c("struct Size { int width, height; };", target=triple)
    context.define.cpp_class("Shape", [("id", "int")], virtual_functions=[Pure("draw()")])
    context.define.cpp_class("Named", [("name", "char *")])
    context.define.cpp_class("Circle", [("radius", "int")], bases=["struct Shape", Virtual("struct Named")])
    return context


def test_a_derived_class_reuses_tail_padding_and_places_its_virtual_base():
    circle = shapes("x86_64-linux-gnu")["Circle"]
    (named,) = circle.layout.cpp_class.virtual_bases
    assert (circle.size, circle.locate("radius").offset, named.offset, named.entry_offset) == (24, 12, 16, -24)
    assert circle.layout.cpp_class.base_type.size == 16
    view = circle.view(bytearray(24))
    view.id, view.radius = 1, 2
    assert (view.Shape.id, view.radius) == (1, 2)


def test_a_bases_virtual_base_is_not_in_the_form_as_a_base():
    ring = shapes("x86_64-linux-gnu").define.cpp_class("Ring", [("width", "int")], bases=["struct Circle"])
    own = ring.layout.cpp_class.base_type
    assert "Named" in ring.unpack(bytes(ring.size)) and "Named" not in own.unpack(bytes(own.size))


def test_an_inherited_member_cannot_have_two_values():
    circle = shapes("x86_64-linux-gnu")["Circle"]
    value = circle.unpack(bytes(24))
    value["Shape"]["id"] = 5
    with pytest.raises(abilayout.InvalidError, match="two values for `id`"):
        circle.pack(value)
    value["id"] = 5
    assert circle.pack(value)[8] == 5


@pytest.mark.parametrize(("triple", "position"), [("x86_64-linux-gnu", None), ("x86_64-pc-windows-msvc", 1)])
def test_microsofts_methods_return_a_struct_after_this(triple, position):
    method = shapes(triple).define.function("size", "struct Size", method_of="struct Shape")
    assert method.plan().result.llvm_argument == position


def test_traits_decide_how_a_class_is_passed():
    define = shapes("i686-pc-windows-msvc").define
    owner = define.cpp_class("Owner", [Member("a", define.reference("int"))], traits=ClassTraits(destructor="provided"))
    argument = define.function("take", "void", ["int", owner]).plan().arguments[1]
    assert (argument.passing, argument.memory_offset, argument.callee_destroys) == ("inalloca", 4, True)
    assert define.member_pointer("struct Circle", "int").size == 8
    with pytest.raises(abilayout.InvalidError, match="provided"):
        define.cpp_class("Bad", traits=ClassTraits(destructor="virtual"))
