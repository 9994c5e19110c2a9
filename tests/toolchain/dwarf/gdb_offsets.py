"""Prints gdb's size and offsets for each record that the file `names` lists."""

import json
from pathlib import Path

import gdb

for name in Path("names").read_text().splitlines():
    try:
        record = gdb.lookup_type(name).strip_typedefs()
    except gdb.error:
        continue
    fields = [
        [field.bitpos, field.bitsize or 8 * field.type.sizeof]
        for field in record.fields()
        if getattr(field, "bitpos", None) is not None
    ]
    print(json.dumps([name, record.sizeof, fields]))
