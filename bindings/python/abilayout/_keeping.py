"""Keeps alive what pointers point to, though C may have moved them.

C may copy pointers among all the memory that it reaches from a call's arguments. So that memory joins a pool, which
holds everything that any of it keeps. To settle the pool is to read each pointer again, and give its memory what it
points to now. A small pool settles when the call returns. A large one waits until enough uses have shared the cost.
"""

from __future__ import annotations

import bisect
import contextlib
import math
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence

from ._errors import InvalidError
from ._memory import POINTER_SIZE, Memory, Referent, address_of, is_temporary

# Work is counted in buffers. Reading this many pointers is as much as one buffer.
_POINTERS_PER_BUFFER = 8
_WORK_PER_USE = 16
# A pool that holds large buffers settles sooner.
_BYTES_PER_WORK = 1 << 14

_lock = threading.RLock()

# Nothing says when other memory is freed, so these stay until the pointer is assigned again.
_kept_elsewhere: dict[int, Referent] = {}


def kept_by(data: memoryview) -> dict[int, Referent]:
    """What the pointers in some memory keep alive, by their addresses."""
    return data.obj.kept if isinstance(data.obj, Memory) else _kept_elsewhere


def _kept_in(data: memoryview) -> list[tuple[int, Referent]]:
    if not (kept := kept_by(data)):
        return []
    first = address_of(data)
    slots = range(first, first + len(data))
    found = ((slot, kept.get(slot)) for slot in (slots if len(slots) < len(kept) else list(kept)) if slot in slots)
    return [(slot, referent) for slot, referent in found if referent is not None]


def _pointer_at(data: memoryview, offset: int) -> int:
    return int.from_bytes(data[offset : offset + POINTER_SIZE], sys.byteorder)


def _span(referent: Referent) -> tuple[int, int] | None:
    """The first address of its buffer and the one after the last. None if the buffer is no longer there."""
    try:
        whole, offset = referent.bounds() or (b"", 0)
    except InvalidError:
        return None
    return referent.address - offset, referent.address - offset + len(whole)


def _given_bytes(referent: Referent) -> memoryview | None:
    """The part of a buffer from elsewhere that was given as a type with pointers."""
    with contextlib.suppress(InvalidError):
        if referent.pointer_step and (bounds := referent.bounds()):
            return bounds[0][bounds[1] : bounds[1] + referent.typed_size]
    return None


class _Buffers:
    """Finds a buffer by an address in it. They are in order, and none lies within another."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self.entries: list[tuple[int, int, Referent]] = []

    def add(self, referent: Referent) -> None:
        if (span := _span(referent)) is None:
            return
        start, stop = span
        first, last = max(bisect.bisect_left(self.starts, start) - 1, 0), bisect.bisect_right(self.starts, stop)
        # A buffer that was resized may have left its place to this one.
        near = [
            it for it in self.entries[first:last] if it[1] < start or it[2].hold is not None or _span(it[2]) == it[:2]
        ]
        # Of two alike, one that holds the buffer in its place is the better.
        if not any(it[0] <= start and stop <= it[1] and (it[:2] != span or it[2].hold is not None) for it in near):
            near = [it for it in near if it[0] < start or stop < it[1]]
            near = sorted([*near, (start, stop, referent)], key=lambda it: it[0])
        self.entries[first:last], self.starts[first:last] = near, [it[0] for it in near]

    def find(self, address: int) -> Referent | None:
        """The end of one buffer can be the start of another, which then has the address."""
        index = bisect.bisect_right(self.starts, address) - 1
        if index < 0 or address > self.entries[index][1]:
            return None
        referent = self.entries[index][2]
        return referent if referent.address == address else referent._replace(address=address, pointer_step=0)


class Pool:
    """Memory among which C may have moved pointers, and all that those can point to."""

    def __init__(self) -> None:
        self.buffers = _Buffers()
        self.members: list[Memory] = []
        self.elsewhere: dict[tuple[int, int], Referent] = {}
        self.pointer_count = self.credit = 0

    def add(self, referents: Iterable[Referent]) -> Pool:
        """With all that they lead to. Returns the pool that has them, since the smaller of two joins the larger."""
        pool, pending = self, list(referents)
        while pending:
            referent = pending.pop()
            owner = referent.owner
            pool.buffers.add(referent)
            if isinstance(owner, Memory):
                owner.pointer_step = math.gcd(owner.pointer_step, referent.pointer_step)
                if owner.pool is None and owner.pointer_step:
                    pool._admit(owner)
                    pending += owner.kept.values()
                elif owner.pool not in (None, pool):
                    smaller, pool = sorted((pool, owner.pool), key=lambda each: len(each.buffers.starts))
                    pool._absorb(smaller)
            elif (data := _given_bytes(referent)) and (key := (referent.address, len(data))) not in pool.elsewhere:
                pool.elsewhere[key] = referent
                pool.pointer_count += len(data) // referent.pointer_step
                pending += (kept for _, kept in _kept_in(data))
        return pool

    def _admit(self, memory: Memory) -> None:
        memory.pool = self
        self.members.append(memory)
        self.pointer_count += len(memory) // memory.pointer_step

    def _absorb(self, other: Pool) -> None:
        for *_, referent in other.buffers.entries:
            self.buffers.add(referent)
        for memory in other.members:
            self._admit(memory)
        self.elsewhere.update(other.elsewhere)
        self.credit += other.credit

    def scan(self, data: memoryview, step: int) -> None:
        """Makes memory keep what it points to. A number that only looks like a pointer does no more than that."""
        kept, first = kept_by(data), address_of(data)
        for offset in range(-first % step, len(data) - POINTER_SIZE + 1, step):
            if not (found := self.buffers.find(_pointer_at(data, offset))):
                continue
            stored = kept.get(slot := first + offset)
            if kept is _kept_elsewhere:
                if found.owner is data.obj:
                    continue
                if stored is None and getattr(data.obj, "_b_needsfree_", False):
                    # A ctypes object that owns its memory does say when that is freed.
                    weakref.finalize(data.obj, kept.pop, slot, None)
            if not (stored and stored.address == found.address and stored.owner is found.owner is not None):
                kept[slot] = found

    def scan_elsewhere(self, referents: Iterable[Referent]) -> None:
        for referent in referents:
            if not isinstance(referent.owner, Memory) and (data := _given_bytes(referent)) is not None:
                self.scan(data, referent.pointer_step)

    def use(self, new_bytes: int) -> None:
        """Settles, once that has been paid for."""
        self.credit += _WORK_PER_USE + new_bytes // _BYTES_PER_WORK
        if self.credit >= len(self.buffers.starts) + self.pointer_count // _POINTERS_PER_BUFFER:
            self.scan_elsewhere(self.elsewhere.values())
            for memory in self.members:
                self.scan(memoryview(memory)[memory.window], memory.pointer_step)
                memory.pool = None


def _pool_of(data: memoryview) -> Pool | None:
    pool: Pool | None = data.obj.pool if isinstance(data.obj, Memory) else None
    return pool


def _new_bytes(pool: Pool, referents: Iterable[Referent]) -> int:
    spans = (_span(each) for each in referents if pool.buffers.find(each.address) is None)
    return sum(stop - start for start, stop in filter(None, spans))


@contextlib.contextmanager
def lent_to_c(given: list[Referent], result: memoryview | None) -> Iterator[None]:
    """Surrounds a call that is given these. `result` is memory of ours that has the result by the end."""
    step = result.obj.pointer_step if result is not None and isinstance(result.obj, Memory) else 0
    owners = [each.owner for each in given if isinstance(each.owner, Memory)]
    steps = [step, *(each.pointer_step for each in given), *(owner.pointer_step for owner in owners)]
    if not (given and any(steps)):
        yield
        return
    # The caller may close or resize a buffer that was only an argument.
    given = [each.loosened() for each in given]
    with _lock:
        earlier = next((owner.pool for owner in owners if owner.pool), None) or Pool()
        new_bytes = _new_bytes(earlier, given) if earlier.members else 0
        pool = earlier.add(given)
    try:
        yield
    finally:
        with _lock:
            if pool.members and pool.members[0].pool is not pool:
                # A callback or another thread has settled it, or joined it to another.
                pool = Pool().add([*given, *(referent for *_, referent in pool.buffers.entries)])
            if result is not None and step:
                pool.scan(result, step)
            pool.scan_elsewhere(given)
            if pool.members or len(pool.elsewhere) > sum(bool(each.pointer_step) for each in given):
                # With no memory of ours to hold it, the pool cannot wait.
                pool.use(new_bytes if pool.members else sys.maxsize)


def keep_pointees(data: memoryview, step: int, given: Sequence[Referent]) -> None:
    """Makes a callback's argument keep alive those of the call's arguments that it points into."""
    if step and given:
        pool = Pool()
        for referent in given:
            pool.buffers.add(referent.loosened())
        pool.scan(data, step)


def _refresh(data: memoryview) -> None:
    if _pool_of(data):
        with _lock:
            if isinstance(data.obj, Memory) and data.obj.pool:
                data.obj.pool.scan(data, data.obj.pointer_step)


def kept_at(slot: memoryview) -> Referent | None:
    """What the pointer in these bytes keeps alive, if it still points into that. C may have moved it on."""
    _refresh(slot)
    kept, address = kept_by(slot), _pointer_at(slot, 0)
    stored = kept.get(address_of(slot)) if kept and address else None
    return stored and stored.moved_to(address)


def keep(data: memoryview, referents: dict[int, Referent]) -> None:
    """Makes the pointers at these addresses in some memory keep these alive."""
    with _lock:
        kept_by(data).update(referents)
        if isinstance(memory := data.obj, Memory):
            memory.pointer_step = math.gcd(memory.pointer_step, POINTER_SIZE, *referents)
            if memory.pool:
                new_bytes = _new_bytes(memory.pool, referents.values())
                memory.pool.add(referents.values()).use(new_bytes)


def copy_kept(source: memoryview, destination: memoryview) -> None:
    """After a copy of bytes, makes their pointers keep alive what the originals do."""
    _refresh(source)
    if found := _kept_in(source):
        first = address_of(source)
        if not is_temporary(destination):
            distance = address_of(destination) - first
            keep(destination, {slot + distance: referent for slot, referent in found})
        elif any(referent.moved_to(_pointer_at(source, slot - first)) for slot, referent in found):
            raise TypeError("a copy cannot keep alive what the view points to: use `new`, or give `bytes(view)`")
