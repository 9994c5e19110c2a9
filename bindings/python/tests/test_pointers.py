import array
import ctypes
import gc
import mmap
import os
import socket
import subprocess
import sys
import tracemalloc
import weakref

import numpy as np
import pytest
from records import build

import abilayout
from abilayout import Pointer
from abilayout.numpy import column

HEADERS = (
    "math poll pwd stdio stdlib string sys/socket sys/stat sys/uio sys/un sys/utsname time unistd wchar netinet/in"
)
TEXT = "#define _GNU_SOURCE\n" + "".join(f"#include <{name}.h>\n" for name in HEADERS.split())


@pytest.fixture(scope="module")
def c():
    return abilayout.from_c(TEXT, compiler="gcc")


@pytest.fixture(scope="module")
def libc(c):
    return abilayout.Library(None, c)


class Watched(bytearray):
    """A buffer that can have weak references."""


def is_freed(watch):
    gc.collect()
    return watch() is None


def test_c_sees_a_read_only_buffer_itself(libc, tmp_path):
    (tmp_path / "file").write_bytes(b"." * (1 << 20) + b"needle\0")
    with (tmp_path / "file").open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        found = libc.memchr(mapped, ord("n"), len(mapped))
        assert found - np.frombuffer(mapped, "u1").ctypes.data == 1 << 20
        assert ctypes.string_at(found) == found.string() == b"needle"
        with pytest.raises(TypeError, match="read-only"):
            found.cast("char *")[0] = 0
    with pytest.raises(abilayout.InvalidError, match="closed"):
        found.string()
    data = bytearray(b"abc")
    assert libc.memchr(memoryview(data).toreadonly(), ord("c"), 3) == libc.memchr(data, ord("a"), 3) + 2


def test_a_result_keeps_alive_the_argument_that_it_points_into(c, libc):
    text = Watched(b"key=value\0")
    found, end, watch = libc.strchr(text, ord("=")), c["char *"].new(), weakref.ref(text)
    del text
    assert not is_freed(watch) and (found.string(), found[-1], found[1:3]) == (b"=value", ord("y"), b"va")
    with pytest.raises(abilayout.OutOfRangeError):
        found[7]
    del found
    assert is_freed(watch)

    text = Watched(b"12rest\0")
    watch = weakref.ref(text)
    assert libc.strtol(text, end, 10) == 12
    del text
    assert not is_freed(watch) and end[0].string() == b"rest"
    assert libc.strtol(b"7", end, 10) == 7 and end[0][0] == 0 and is_freed(watch)


def test_a_record_that_c_fills_keeps_alive_the_argument_that_it_points_into(c, libc):
    entry, found, room = c["struct passwd"].new(), c["struct passwd *"].new(), Watched(4096)
    watch = weakref.ref(room)
    assert libc.getpwuid_r(0, entry, room, 4096, found) == 0
    del room, entry
    assert not is_freed(watch) and found[0][0].pw_name.string() == b"root"
    del found
    assert is_freed(watch)


def test_a_pointer_notices_that_its_buffer_has_moved(libc):
    text = bytearray(b"." * 4096 + b"=")
    found = libc.memchr(text, ord("="), len(text))
    del text[1:]
    for use in (found.string, lambda: libc.strlen(found)):
        with pytest.raises(abilayout.InvalidError, match="resized"):
            use()


def test_a_view_that_a_callback_got_holds_its_buffer_in_place(libc):
    data, views = bytearray(b"ba"), []
    libc.qsort(data, 2, 1, lambda a, b: views.append(a.buffer(1)) or 0)
    with pytest.raises(BufferError):
        data.clear()
    views.clear()
    data.clear()


def test_pointers_are_followed_indexed_and_cast(c, libc):
    assert libc.getpwuid(0)[0].pw_name.string() == b"root"
    block = libc.calloc(4, 4)
    numbers = block.cast("int *")
    numbers[1:3], numbers[3] = [5, 6], -1
    assert numbers[:4] == [0, 5, 6, -1] and numbers == block and bytes(block.buffer(5)) == b"\0\0\0\0\5"
    libc.free(numbers)
    null = libc.getenv(b"no such variable")
    assert not null and null == 0 and repr(null) == "<Pointer char * NULL>"
    for use, error in [
        (lambda: null[0], abilayout.InvalidError),
        (null.string, abilayout.InvalidError),
        (lambda: block[0], abilayout.IncompleteError),
        (lambda: list(numbers), TypeError),
        (lambda: bytes(numbers), TypeError),
        (lambda: numbers[3:1], abilayout.OutOfRangeError),
        (lambda: c["int"].new()[1], abilayout.OutOfRangeError),
        (lambda: Pointer(abilayout.Context("s390x-linux-gnu")["int *"], 8), abilayout.InvalidError),
    ]:
        with pytest.raises(error):
            use()


def test_memory_that_is_too_small_or_of_another_type_is_refused(c, libc):
    foreign = abilayout.from_c("struct timespec { long tv_sec, tv_nsec; };", "s390x-linux-gnu")
    unlike = abilayout.from_c("struct timespec { long tv_nsec, tv_sec; };")
    swapped = c.define.explicit("swapped", [("fds", "int[2]", 0, 64)], size=8, byte_order="big")
    for call, error, words in [
        (lambda: libc.time(c["int[1]"].new()), TypeError, r"point to a `int\[1\]`"),
        (lambda: libc.time(c["int[2]"].new()), TypeError, "cannot point"),
        (lambda: libc.time(c["int"].new()), TypeError, "point to a `int`"),
        (lambda: libc.time(ctypes.c_int()), TypeError, "format"),
        (lambda: libc.time(ctypes.byref(ctypes.c_int())), TypeError, "format"),
        (lambda: libc.time(ctypes.byref(ctypes.c_long(), 4)), abilayout.OutOfRangeError, "has 4"),
        (lambda: libc.time(ctypes.pointer(ctypes.c_int())), TypeError, "format"),
        (lambda: libc.time(ctypes.pointer(ctypes.c_char())), abilayout.OutOfRangeError, "has 1"),
        (lambda: libc.time(array.array("d", [0])), TypeError, "format"),
        (lambda: libc.time(np.zeros(1, ">i8")), TypeError, "format"),
        (lambda: libc.time(np.zeros(1, object)), TypeError, "Python objects"),
        (lambda: libc.stat(b"/", np.zeros(30, [("a", "O")])), TypeError, "Python objects"),
        (lambda: libc.time(memoryview(bytearray(16))[1:]), abilayout.InvalidError, "aligned to 8"),
        (lambda: libc.time(libc.memset(bytearray(4), 0, 4)), abilayout.OutOfRangeError, "has 4"),
        (lambda: libc.pipe(bytearray(1)), abilayout.OutOfRangeError, "needs 8 bytes"),
        (lambda: libc.pipe(c["int[1]"].new()), abilayout.OutOfRangeError, "needs 8 bytes"),
        (lambda: libc.pipe(ctypes.pointer(ctypes.c_int())), abilayout.OutOfRangeError, "needs 8 bytes"),
        (lambda: libc.pipe(c["int[2][1]"].new()[0]), abilayout.OutOfRangeError, "needs 8 bytes"),
        (lambda: libc.pipe(swapped.new().fds), TypeError, "byte order"),
        (lambda: libc.stat(b"/", c["struct utsname"].new()), TypeError, "struct utsname"),
        (lambda: libc.stat(b"/", abilayout.to_ctypes(c["struct utsname"])()), TypeError, "struct utsname"),
        (lambda: libc.stat(b"/", c["struct utsname"].new().sysname), abilayout.OutOfRangeError, "has 65"),
        (lambda: libc.stat(b"/", libc.getpwuid(0)), TypeError, "struct passwd"),
        (lambda: libc.clock_gettime(0, foreign["timespec"].new()), TypeError, "another target"),
        (lambda: libc.clock_gettime(0, unlike["timespec"].new()), TypeError, "cannot point"),
        (lambda: libc.strtok(libc.strchr(b"a b", 32), b" "), TypeError, "not const"),
        (lambda: libc.strtok(ctypes.c_char_p(b"a b"), b" "), TypeError, "not const"),
        (lambda: libc.strlen(np.float64(1)), TypeError, "not float64"),
        (lambda: libc.strlen("text"), TypeError, "encode"),
        (lambda: libc.qsort(None, 0, 1, bytearray(8)), TypeError, "takes a function"),
        (lambda: libc.qsort(None, 0, 1, libc.abs), TypeError, "cannot point"),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_memory_of_the_right_type_is_taken_in_any_form(c, libc):
    again = abilayout.from_c("struct timespec { long tv_sec, tv_nsec; };")["timespec"]
    for now in (again.new(), c["struct timespec[2]"].new(), bytearray(16), c["long[2]"].new(), np.zeros(2, "i8")):
        argument = Pointer(c["struct timespec *"], now) if isinstance(now, abilayout.ArrayView) else now
        assert libc.clock_gettime(0, argument) == 0 and c["long"].unpack(bytes(now)) > 0
    seconds = ctypes.c_long()
    for place in (seconds, ctypes.byref(seconds), ctypes.pointer(seconds), np.uint64(ctypes.addressof(seconds))):
        seconds.value = 0
        assert libc.time(place) == seconds.value > 0
    for fds in (c["int[2]"].new(), c["unsigned[2]"].new(), array.array("i", [0, 0]), (ctypes.c_int * 2)()):
        assert libc.pipe(fds) == 0
        os.close(fds[0]), os.close(fds[1])
    exponent = c["int"].new()
    assert (libc.frexp(8.0, exponent), exponent[0]) == (0.5, 4)


def test_a_transparent_union_takes_what_its_members_take(c, libc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
        address = c["struct sockaddr_un"].new(sun_family=socket.AF_UNIX, sun_path=b"own")
        assert libc.bind(server.fileno(), address, len(bytes(address))) == 0
        server.listen()
        assert libc.connect(client.fileno(), bytes(address), len(bytes(address))) == 0
        os.close(libc.accept(server.fileno(), None, None))
        name = bytearray(110)
        for place in (name, Pointer(c["void *"], name), {"__sockaddr__": name}):
            name[:6] = bytes(6)
            assert libc.getsockname(server.fileno(), place, c["socklen_t"].new(110)) == 0 and name[2:6] == b"own\0"
        for wrong in (bytearray(8), c["struct stat"].new(), bytes(110)):
            with pytest.raises((TypeError, abilayout.OutOfRangeError), match="argument 2"):
                libc.getsockname(server.fileno(), wrong, c["socklen_t"].new(110))


def test_a_member_keeps_alive_what_it_points_to(c, libc):
    data = Watched(b"hello")
    one, both, watch = c["struct iovec"].new(iov_base=data, iov_len=5), c["struct iovec[2]"].new(), weakref.ref(data)
    both[:] = [one, {"iov_base": bytearray(b" you"), "iov_len": 4}]
    both[0].iov_base += 1
    both[0].iov_len -= 1
    del data, one
    assert not is_freed(watch)
    reader, writer = os.pipe()
    assert libc.writev(writer, both, 2) == 8 and os.read(reader, 8) == b"ello you"
    os.close(reader), os.close(writer)
    both[0].iov_base = None
    assert is_freed(watch)

    data, outside = Watched(1), bytearray(16)
    c["struct iovec"].view(outside).iov_base, watch = data, weakref.ref(data)
    del data
    assert not is_freed(watch)
    c["struct iovec"].view(outside).iov_base = None
    assert is_freed(watch)
    with pytest.raises(TypeError, match="cannot keep alive"):
        c["struct iovec[1]"].pack([{"iov_base": bytearray(1)}])
    with pytest.raises(TypeError, match=r"`msg_iov` of `struct msghdr`.*cannot point"):
        c["struct msghdr"].new(msg_iov=c["struct stat"].new())


def test_records_that_point_to_each_other_are_freed():
    node, label = abilayout.from_c("struct node { struct node *next; char *label; };")["node"], Watched(b"a\0")
    first, watch = node.new(label=label), weakref.ref(label)
    first.next = node.new(next=first)
    assert first.next[0].next[0].label.string() == b"a" and type(node.unpack(bytes(first))["next"]) is int
    del first, label
    assert is_freed(watch)


def test_a_pointer_is_not_the_buffer_that_it_points_to(c):
    record, number = c["struct pollfd"], ctypes.c_long(5)
    address = ctypes.addressof(number)
    for pointer in (ctypes.c_void_p(address), ctypes.pointer(number), ctypes.c_char_p(b"12345678"), c["long"].new()):
        for use in (record.view, record.unpack, c["long"].unpack, lambda it: column(record, it, "fd")):
            with pytest.raises(TypeError, match="is an address"):
                use(pointer)
    assert Pointer(record.pointer(), ctypes.c_void_p(address))[0].fd == 5


def test_a_pydll_keeps_the_gil():
    script = """if True:
        import ctypes, abilayout
        c = abilayout.from_c("int PyGILState_Check(void); long PyLong_AsLong(void *);")
        python = abilayout.Library(ctypes.pythonapi, c)
        assert python.PyGILState_Check() == 1 and python.PyLong_AsLong(ctypes.py_object(7)) == 7
        assert abilayout.Library(None, c).PyGILState_Check() == 0
        python.PyLong_AsLong(ctypes.py_object("text"))"""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].startswith("TypeError"), done.stderr


def test_a_small_part_of_a_large_buffer_copies_no_more_than_itself(c):
    with mmap.mmap(-1, 300 << 20) as mapped:
        mapped[:2] = b"hi"
        size = len(mapped)
        text, whole = c["char[]"].view(mapped), abilayout.to_ctypes(c["char"].array(size)).from_buffer(mapped)
        tracemalloc.start()
        text[1:3] = b"ey"
        results = text.value, whole.value, text == b"hey", text == [104]
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        del text, whole
    assert results == (b"hey", b"hey", False, False) and peak < 1 << 20


def test_a_pointer_to_the_end_is_only_a_limit(c, libc, tmp_path):
    numbers = c["long[2]"].new([3, 4])
    end = libc.mempcpy(numbers, bytes(numbers), 16)
    for empty in (end, Pointer(c["long *"], bytearray()), Pointer(c["long *"], array.array("l"))):
        for use in (libc.time, libc.pipe, lambda it: it.cast("long *")[0]):
            with pytest.raises(abilayout.OutOfRangeError, match="has"):
                use(empty.cast("void *"))
    text = """struct range { long *first, *end; };
              long sum(const long *at, const long *end) { return at == end ? 0 : *at + sum(at + 1, end); }"""
    own = abilayout.from_c(text)
    library = abilayout.Library(build(tmp_path, text), own)
    assert (library.sum(numbers, end), library.sum(end, end), libc.memset(end, 0, 0)) == (7, 0, end)
    assert own["range"].new(first=numbers, end=end).end == end


def test_a_ctypes_string_has_its_type_and_a_bool_is_no_address(libc):
    for call in (
        lambda: libc.time(ctypes.c_wchar_p("abcdefgh")),
        lambda: libc.wcslen(ctypes.c_char_p(b"abcdefg")),
        lambda: libc.strlen(ctypes.c_wchar_p("abc")),
        lambda: libc.strtol(b"1", ctypes.c_char_p(), 10),
        lambda: libc.time(False),
    ):
        with pytest.raises(TypeError, match=r"characters of a c_w?char_p|not bool"):
            call()
    wide = ctypes.c_wchar_p("abc")
    assert (libc.wcslen(wide), libc.strlen(ctypes.c_char_p(b"ab")), libc.memcmp(wide, b"a", 1)) == (3, 2, 0)


def test_a_string_needs_a_nul_or_a_length(c, libc):
    digits, end = memoryview(b"1234"), c["char *"].new()
    with mmap.mmap(-1, 4096) as mapped:
        mapped[:8] = b"x" * 8
        for call in (
            lambda: libc.strtol(digits[:2], None, 10),
            lambda: libc.strtol(digits[:2], end, 10),
            lambda: libc.strlen(memoryview(mapped)[:3]),
            lambda: libc.strcmp(b"12", c["char[2][2]"].new([b"12", b"34"])[0]),
        ):
            with pytest.raises(abilayout.InvalidError, match="no NUL"):
                call()
        assert libc.strlen(mapped) == libc.strlen(memoryview(mapped)[:8]) == 8
    assert (libc.strtol(digits[2:], None, 10), libc.strlen(memoryview(bytearray(b"abc"))[1:])) == (34, 2)
    assert libc.strnlen(digits[:2], 2) == 2 and libc.strlen(Pointer(c["char *"], digits[:2])) == 4


def test_what_holds_only_a_number_refuses_a_pointer_that_keeps_memory_alive():
    c = abilayout.from_c("struct s { int *p, *q[2]; }; struct __attribute__((packed)) odd { char c; int *p; };")
    pointer = c["int"].new(65)
    made, odd = (abilayout.to_ctypes(c[name]) for name in ("s", "odd"))
    for use in (
        lambda: c["s"].pack(p=pointer),
        lambda: c["s"].pack(c["s"].new(p=pointer)),
        lambda: made(p=pointer),
        lambda: made(q=[pointer]),
        lambda: setattr(made(), "p", pointer),
        lambda: setattr(made(), "q", (pointer, None)),
        lambda: setattr(odd(), "p", pointer),
        lambda: made().q.__setitem__(slice(1), [pointer]),
    ):
        # ctypes makes a RuntimeError of whatever a tuple's elements raise.
        with pytest.raises((TypeError, RuntimeError), match="cannot keep alive"):
            use()
    it = made(p=int(pointer))
    it.q[1] = it.p = Pointer(c["int *"], int(pointer))
    assert c["s"].view(it).q[1][0] == 65 and bytes(it) == c["s"].pack(p=int(pointer), q=[None, int(pointer)])
