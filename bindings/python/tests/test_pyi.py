"""mypy accepts the stubs and programs that use them rightly, and finds each line that is marked as wrong."""

import subprocess
import sys
from pathlib import Path

import pytest

import abilayout

HEADERS = "sqlite3 zlib clang-c/Index pwd signal stdio stdlib sys/socket sys/ioctl pthread time wchar"

# Names that Python, the stub itself or a pointer has for something else.
AWKWARD = """
    #define Final 1
    #define None 2
    #define Any "any"
    typedef struct { int class, bytes, type, real, Pointer, __dict__, a$b; char *str, *object, *string; } Library;
    typedef struct { _Complex double complex; _Atomic int Sequence; _Bool on; struct { float x; } inner[2][2]; } c;
    struct Context;
    union lib { struct Context *Library; int (*overload)(int (*)(int (*)(int), ...)); int *******deep; };
    Library lambda(int self, int in, int, int __self, int _2), Type(c rest, ...);
    extern union lib Buffer[], Mapping[2];
    int errno(void), Callable();
"""

PROGRAM = """
from typing_extensions import assert_type

from awkward import lib as awkward
from real import c, lib

user = lib.getpwnam(b"root")
assert_type(user.pw_uid + user[0].pw_gid + lib.SQLITE_OK + lib.CXChildVisit_Recurse + lib.errno, int)
assert_type(user.pw_name.string() + lib.ZLIB_VERSION + lib.sqlite3_version.string(), bytes)
stream = c["z_stream"].new(avail_in=1)
stream.next_out, stream.zalloc = bytearray(8), None
lib.deflate(stream, lib.Z_FINISH)
out = c["sqlite3 *"].new()
with lib.fopen(b"a", b"r").with_destructor(lib.fclose) as file:
    lib.fprintf(file, b"%d", lib.div(7, 2).quot)
    lib.fprintf.variadic("int")(lib.stdout, b"%d", 1)
lib.sqlite3_exec(out[0], b"", lambda _, count, values, names: len(values[0].string()), None, None)
assert_type(lib.wcschr("ab", 98).string(), str)
lib.nanosleep({"tv_nsec": 1}, None)
assert_type(awkward.Type({}, 1).bytes, int)

lib.getpwnam("root")  # wrong
lib.getpwnam()  # wrong
lib.getpwnom(b"root")  # wrong
user.pw_nome  # wrong
stream.avail_in = b""  # wrong
lib.fclose(user)  # wrong
lib.nanosleep(None, {})  # wrong
lib.SQLITE_OK = 1  # wrong
lib.atexit(lambda extra: None)  # wrong
"""


def test_mypy_checks_a_program_by_the_stubs(tmp_path):
    text = "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
    real = abilayout.from_c(text, include_dirs=["/usr/lib/llvm-22/include"], defines={"_GNU_SOURCE": None})
    (tmp_path / "real.pyi").write_text(abilayout.to_pyi(real))
    (tmp_path / "awkward.pyi").write_text(abilayout.to_pyi(abilayout.from_c(AWKWARD)))
    (tmp_path / "empty.pyi").write_text(abilayout.to_pyi(abilayout.Context(), library_name="a", context_name="b"))
    (tmp_path / "program.py").write_text(PROGRAM)
    package = Path(abilayout.__file__).parents[1]
    command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "--cache-dir=cache", "."]
    done = subprocess.run(command, cwd=tmp_path, env={"MYPYPATH": str(package)}, capture_output=True, text=True)
    found = {line.partition(": error")[0] for line in done.stdout.splitlines() if ": error" in line}
    wrong = {f"program.py:{number}" for number, line in enumerate(PROGRAM.split("\n"), 1) if line.endswith("# wrong")}
    assert found == wrong, done.stdout + done.stderr


def test_the_modules_names_must_be_variables():
    for names in ({"library_name": "c"}, {"context_name": "import os"}):
        with pytest.raises(abilayout.InvalidError):
            abilayout.to_pyi(abilayout.Context(), **names)
