"""The programs in examples/python/, each beside a twin that does the same with cffi."""

import ast
import fcntl
import os
import pty
import pwd
import random
import struct
import subprocess
import sys
import termios
import zlib
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
EXAMPLES, TWINS = HERE.parents[2] / "examples/python", HERE / "cffi_twins"


@pytest.fixture(params=[EXAMPLES, TWINS], ids=["ours", "twin"])
def run(request):
    def run(name, *arguments, **options):
        command = [sys.executable, request.param / f"{name}.py", *arguments]
        environment = {**os.environ, "PYTHONPATH": str(HERE.parent)}
        done = subprocess.run(command, env=environment, capture_output=True, **options)
        return done.returncode, done.stdout + done.stderr

    return run


def test_sqlite(run):
    assert run("sqlite") == (0, b"n=42 word=six\nn=49 word=seven\n")


def test_deflate(run):
    data = bytes(random.Random(1).choices(b"abcd", k=100_000))
    status, output = run("deflate", input=data)
    assert status == 0 and len(output) > 4096 and zlib.decompress(output) == data


def test_cursors(run, tmp_path):
    (tmp_path / "a.c").write_text("struct point { int x, y; }; int area(int width);")
    assert run("cursors", tmp_path / "a.c") == (0, b"point\n  x\n  y\narea\n  width\n")


def test_getpwnam(run):
    assert run("getpwnam", "root") == (0, f"0 {pwd.getpwnam('root').pw_dir}\n".encode())
    assert run("getpwnam", "nobody at all") == (0, b"no such user\n")


def test_qsort(run):
    assert run("qsort") == (0, b"[-1, 2, 3]\n")


def test_ioctl(run):
    ends = pty.openpty()
    fcntl.ioctl(ends[1], termios.TIOCSWINSZ, struct.pack("4H", 24, 132, 0, 0))
    assert run("ioctl", stdin=ends[1]) == (0, b"24 132\n")
    assert run("ioctl", input=b"") == (1, b"Inappropriate ioctl for device\n")
    for end in ends:
        os.close(end)


def statements(path):
    """Without the docstring and the `cdef`."""
    nodes = [
        node for node in ast.parse(path.read_text()).body if not ast.unparse(node).startswith(("'", '"', "ffi.cdef"))
    ]
    return "\n".join(map(ast.unparse, nodes))


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_an_example_needs_no_ctypes_and_is_no_longer_than_its_twin(example):
    ours, twin = statements(example), statements(TWINS / example.name)
    assert "ctypes" not in ours and ours.count("\n") <= twin.count("\n")
