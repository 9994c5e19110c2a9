"""Random signatures go both ways against GCC-built code. scripts/test-hosts runs this on the other hosts too."""

import ctypes
import re

import pytest
from prototypes import in_python, is_right
from records import Record

import abilayout

# What docs/python.md says that ctypes cannot do.
BEYOND_CTYPES = re.compile(r"16 bytes of .* in the register xmm|on the stack to 32 bytes|room on the stack for")


def is_beyond_ctypes(calls, error):
    return calls.is_exotic and BEYOND_CTYPES.search(str(error))


def is_beyond_gcc(context, prototype):
    """On AArch64, GCC 12's `va_arg` misses what its own caller passes, from a packed `__int128` bit-field on."""
    records = (each for each in prototype.arguments[prototype.fixed :] if isinstance(each, Record))
    return context.target.triple.startswith("aarch64") and any(
        re.search(r"__int128[^;]*:", each.definition()) and context[str(each)].align < 16 for each in records
    )


@pytest.fixture
def context(calls):
    drivers = "".join(f"int drive_{each.name}({each.head('(*f)')});" for each in calls.prototypes)
    return abilayout.from_c(calls.text + drivers, compiler="gcc-12")


def test_calls_carry_every_value(calls, context):
    library, refused = abilayout.Library(calls.library, context), 0
    faults = ctypes.c_int.in_dll(calls.library, "faults")
    for each in calls.prototypes:
        if is_beyond_gcc(context, each):
            continue
        try:
            result = library[each.name].variadic(*each.types[each.fixed :])(*each.values(context))
        except abilayout.UnsupportedError as error:
            assert is_beyond_ctypes(calls, error), each.head("f")
            refused += 1
        else:
            assert (faults.value, each.wrong_in(result)) == (0, []), each.head("f")
    assert refused < len(calls.prototypes) / 4


def test_callbacks_get_and_give_every_value(calls, context):
    library, received = abilayout.Library(calls.library, context), []
    for each in (each for each in calls.prototypes if each.fixed == len(each.arguments)):

        def callback(*arguments, each=each):
            received.append(arguments)
            return in_python(each.result, context)

        try:
            assert library[f"drive_{each.name}"](callback) == 0, each.head("f")
        except abilayout.UnsupportedError as error:
            assert is_beyond_ctypes(calls, error), each.head("f")
            continue
        given = received.pop()
        assert len(given) == len(each.arguments) and all(map(is_right, given, each.arguments)), each.head("f")
        with pytest.raises(ZeroDivisionError):
            library[f"drive_{each.name}"](lambda *_: 1 // 0)
