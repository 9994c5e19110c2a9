import ctypes

import numpy as np
import pytest
from records import PORTABLE, get, header, random_records

import abilayout
from abilayout.numpy import column, dtype


def test_columns_and_dtypes_read_what_gcc_wrote(everyday):
    for record in everyday.records[:400]:
        described = everyday.context[str(record)]
        array = np.zeros(3, dtype(described))
        everyday.library[f"fill_{record.tag}"](ctypes.c_void_p(array[1:].ctypes.data))
        assert array.itemsize == described.size
        for path, _, value in record.values:
            assert column(described, array, path).tolist() == [0, value, 0], (record.definition(), path)
        for member in record.members:
            for path, _, value in record.values:
                if member.bits is None and isinstance(member.type, str) and path.split("[")[0] == member.name:
                    assert get(array.view(np.recarray)[1], path) == value


@pytest.mark.filterwarnings("ignore:invalid value:RuntimeWarning")
@pytest.mark.parametrize("triple", ["powerpc-linux-gnu", "x86_64-linux-gnu"])
def test_columns_equal_views_on_any_bytes(triple):
    records = random_records(150, PORTABLE)
    context, rng = abilayout.from_c(header(records), triple), np.random.default_rng(1)
    for record in records:
        described = context[str(record)]
        data = rng.bytes(4 * described.size)
        views = described.array().view(data)
        for path, kind, _ in record.values:
            if kind != "long double":
                np.testing.assert_array_equal(column(described, data, path), [get(view, path) for view in views])


def test_shapes_strides_and_refusals():
    record = abilayout.from_c("struct s { uint8_t a : 3; int16_t b : 9; uint32_t c; __int128 d; };", "s390x-linux-gnu")[
        "s"
    ]
    assert dtype(record) == np.dtype(
        {"names": ["c", "d"], "formats": [">u4", "V16"], "offsets": [4, 8], "itemsize": 24}
    )
    array = np.frombuffer(bytearray(record.array().pack([{"b": -number} for number in range(6)])), dtype(record))
    found = column(record, array.reshape(2, 3)[:, ::2], "b")
    assert (found.dtype, found.tolist()) == (np.int16, [[0, -2], [-3, -5]])
    column(record, array, "c")[:] = 7
    assert array["c"].tolist() == [7] * 6
    assert column(record, b"", "a").shape == (0,)
    with pytest.raises(abilayout.OutOfRangeError, match="not a whole number"):
        column(record, bytes(25), "a")
    with pytest.raises(abilayout.UnsupportedError, match="`d`"):
        column(record, array, "d")
