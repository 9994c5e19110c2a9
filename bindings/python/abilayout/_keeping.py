"""Keeps alive what pointers point to, though C may have moved them.

C may copy pointers among all the memory that it reaches from a call's arguments. So that memory joins a pool, which
holds everything that any of it keeps. To settle the pool is to read each pointer again, and give its memory what it
points to now. A small pool settles when the call returns. A large one waits until enough uses have shared the cost.
"""

from __future__ import annotations

import bisect
import math
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ._memory import POINTER_SIZE, Memory, Region, address_of, buffer_region, bytes_at, is_temporary, owner_of

# Work is counted in buffers. Reading this many pointers is as much as one buffer.
_POINTERS_PER_BUFFER = 8
_WORK_PER_USE = 16
# A pool that holds large buffers settles sooner.
_BYTES_PER_WORK = 1 << 14

_lock = threading.RLock()

# Nothing says when other memory is freed, so these stay until the pointer is assigned again.
_kept_elsewhere: dict[int, Region] = {}


def kept_by(data: memoryview) -> dict[int, Region]:
    """What the pointers in some memory keep alive, by their addresses."""
    owner = owner_of(data)
    return owner.kept if type(owner) is Memory else _kept_elsewhere


def _kept_in(data: memoryview) -> list[tuple[int, Region]]:
    if not (kept := kept_by(data)):
        return []
    first = address_of(data)
    slots = range(first, first + len(data))
    found = ((slot, kept.get(slot)) for slot in (slots if len(slots) < len(kept) else list(kept)) if slot in slots)
    return [(slot, region) for slot, region in found if region is not None]


def _pointer_at(data: memoryview, offset: int) -> int:
    return int.from_bytes(data[offset : offset + POINTER_SIZE], sys.byteorder)


def _is_in_place(region: Region) -> bool:
    """A loose region's buffer may have been closed or resized."""
    return region.hold is not None or (region.has(region.start) and region.has(region.stop))


def _typed_bytes(region: Region) -> tuple[memoryview, int] | None:
    """The part of a buffer from elsewhere that was given as a type with pointers, and their step."""
    if region.pointers is None:
        return None
    address, size, step = region.pointers
    if not region.has(address) or region.is_released:
        return None
    region = region.pinned(address)
    return bytes_at(address, min(size, region.stop - address), region), step


def scan(data: memoryview, step: int, find: Callable[[int], Region | None]) -> None:
    """Makes memory keep what it points to. A number that only looks like a pointer does no more than that."""
    owner, kept, first = owner_of(data), kept_by(data), address_of(data)
    for offset in range(-first % step, len(data) - POINTER_SIZE + 1, step):
        address = _pointer_at(data, offset)
        if not (address and (found := find(address))):
            continue
        stored = kept.get(slot := first + offset)
        if kept is _kept_elsewhere:
            if found.owner is owner:
                continue
            if stored is None and getattr(owner, "_b_needsfree_", False):
                # A ctypes object that owns its memory does say when that is freed.
                weakref.finalize(owner, kept.pop, slot, None)
        if not (stored and stored.owner is found.owner is not None and stored.start <= address <= stored.stop):
            kept[slot] = found


class _Buffers:
    """Finds a region by an address in it. They are in order, and none lies within another."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self.regions: list[Region] = []

    def add(self, region: Region) -> None:
        if region.hold is None and not region.has(region.start):
            return
        start, stop = region.start, region.stop
        first, last = max(bisect.bisect_left(self.starts, start) - 1, 0), bisect.bisect_right(self.starts, stop)
        # A buffer that was resized may have left its place to this one.
        near = [it for it in self.regions[first:last] if it.stop < start or _is_in_place(it)]
        if not any(_serves_for(it, region) for it in near):
            near = [it for it in near if it.start < start or stop < it.stop]
            near = sorted([*near, region], key=lambda it: it.start)
        self.regions[first:last], self.starts[first:last] = near, [it.start for it in near]

    def find(self, address: int) -> Region | None:
        """The end of one region can be the start of another, which then has the address."""
        index = bisect.bisect_right(self.starts, address) - 1
        return self.regions[index] if index >= 0 and address <= self.regions[index].stop else None


def _serves_for(region: Region, other: Region) -> bool:
    """Of two alike, the better is one that holds the buffer in its place, or that has a destructor still to run."""
    if (region.start, region.stop) != (other.start, other.stop):
        return region.start <= other.start and other.stop <= region.stop
    if region.destructor is not None:
        return not region.is_released
    return region.hold is not None and other.destructor is None


class Pool:
    """Memory among which C may have moved pointers, and all that those can point to."""

    def __init__(self) -> None:
        self.buffers = _Buffers()
        self.members: list[Memory] = []
        self.elsewhere: dict[object, Region] = {}
        self.pointer_count = self.credit = 0

    def add(self, regions: Iterable[Region]) -> Pool:
        """With all that they lead to. Returns the pool that has them, since the smaller of two joins the larger."""
        pool, pending = self, list(regions)
        while pending:
            region = pending.pop()
            owner = region.owner
            pool.buffers.add(region)
            if type(owner) is Memory:
                if owner.pool is None and owner.pointer_step:
                    pool._admit(owner)
                    pending += owner.kept.values()
                elif owner.pool not in (None, pool):
                    smaller, pool = sorted((pool, owner.pool), key=lambda each: len(each.buffers.starts))
                    pool._absorb(smaller)
            elif region.pointers not in pool.elsewhere and (typed := _typed_bytes(region)):
                data, step = typed
                pool.elsewhere[region.pointers] = region
                pool.pointer_count += len(data) // step
                pending += (kept for _, kept in _kept_in(data))
        return pool

    def _admit(self, memory: Memory) -> None:
        memory.pool = self
        self.members.append(memory)
        self.pointer_count += len(memory) // memory.pointer_step

    def _absorb(self, other: Pool) -> None:
        for region in other.buffers.regions:
            self.buffers.add(region)
        for memory in other.members:
            self._admit(memory)
        self.elsewhere.update(other.elsewhere)
        self.credit += other.credit

    def scan_elsewhere(self, regions: Iterable[Region]) -> None:
        for region in regions:
            if typed := _typed_bytes(region):
                scan(*typed, self.buffers.find)

    def new_bytes(self, regions: Iterable[Region]) -> int:
        return sum(each.stop - each.start for each in regions if self.buffers.find(each.start) is None)

    def use(self, new_bytes: int) -> None:
        """Settles, once that has been paid for."""
        self.credit += _WORK_PER_USE + new_bytes // _BYTES_PER_WORK
        if self.credit >= len(self.buffers.starts) + self.pointer_count // _POINTERS_PER_BUFFER:
            self.scan_elsewhere(self.elsewhere.values())
            for memory in self.members:
                scan(memoryview(memory)[memory.window], memory.pointer_step, self.buffers.find)
                memory.pool = None


class Loan(list[Region]):
    """The regions that one call's arguments point to."""

    borrowed: Sequence[Region] = ()
    """Those that are pinned only for the call, since the caller may then close or resize their buffers."""
    doubts: Sequence[Any] = ()
    """What is still to be checked of the arguments."""
    has_pointers = has_opaque = False
    pool: Pool | None = None

    def add(self, region: Region, argument: object = None) -> None:
        owner = region.owner
        if region.pointers or (type(owner) is Memory and owner.pointer_step):
            self.has_pointers = True
        if owner is None:
            self.has_opaque = True
        elif type(owner) is not Memory and region.can_be_loose:
            # Unless the argument is the buffer itself, a view or a pointer may have the same region.
            region = region if owner is argument else region.copy()
            self.borrowed = [*self.borrowed, region]
        self.append(region)

    def find(self, address: int) -> Region | None:
        """The region of a pointer that C hands back."""
        for region in self:
            if region.start <= address < region.stop:
                return region
        if self.pool is not None:
            with _lock:
                return self.pool.buffers.find(address)
        for region in self:
            if address == region.stop:
                return region
        return None

    def call(self, target: Callable[..., Any], values: Sequence[object], words: Sequence[object]) -> Any:
        """Calls C with these words. A `bytes` among the values has no region yet: it seldom needs one."""
        if self.has_pointers or self.has_opaque:
            # C may store a pointer to it, or give one to a callback.
            self.extend(buffer_region(each) for each in values if type(each) is bytes)
        outer, running.loan = running.loan, self
        try:
            return self._call_with_pool(target, words) if self.has_pointers else target(*words)
        finally:
            running.loan = outer
            for region in self.borrowed:
                region.hold = None

    def _call_with_pool(self, target: Callable[..., Any], words: Sequence[object]) -> Any:
        given = [each.loosened() for each in self]
        with _lock:
            pools = (each.owner.pool for each in given if type(each.owner) is Memory)
            earlier = next(filter(None, pools), None) or Pool()
            new_bytes = earlier.new_bytes(given) if earlier.members else 0
            self.pool = pool = earlier.add(given)
        try:
            return target(*words)
        finally:
            with _lock:
                if pool.members and pool.members[0].pool is not pool:
                    # A callback or another thread has settled it, or joined it to another.
                    self.pool = pool = Pool().add([*given, *pool.buffers.regions])
                pool.scan_elsewhere(given)
                if pool.members or len(pool.elsewhere) > sum(each.pointers is not None for each in given):
                    # With no memory of ours to hold it, the pool cannot wait.
                    pool.use(new_bytes if pool.members else sys.maxsize)


class _Running(threading.local):
    loan = Loan()
    """That of this thread's innermost call that has one."""


running = _Running()


def _refresh(data: memoryview) -> None:
    owner = owner_of(data)
    if type(owner) is Memory and owner.pool:
        with _lock:
            if owner.pool:
                scan(data, owner.pointer_step, owner.pool.buffers.find)


def kept_at(slot: memoryview) -> Region | None:
    """What the pointer in these bytes keeps alive, if it still points into that. C may have moved it on."""
    _refresh(slot)
    kept, address = kept_by(slot), _pointer_at(slot, 0)
    stored = kept.get(address_of(slot)) if kept and address else None
    if stored is None or stored.is_released:
        return None
    # One whose buffer has moved away stays, so that following the pointer raises.
    return stored if (stored.start <= address <= stored.stop or stored.has(address)) else None


def keep(data: memoryview, regions: dict[int, Region]) -> None:
    """Makes the pointers at these addresses in some memory keep these alive."""
    with _lock:
        kept_by(data).update(regions)
        if type(memory := owner_of(data)) is Memory:
            memory.pointer_step = math.gcd(memory.pointer_step, POINTER_SIZE, *regions)
            if memory.pool:
                new_bytes = memory.pool.new_bytes(regions.values())
                memory.pool.add(regions.values()).use(new_bytes)


def copy_kept(source: memoryview, destination: memoryview) -> None:
    """After a copy of bytes, makes their pointers keep alive what the originals do."""
    _refresh(source)
    if found := _kept_in(source):
        first = address_of(source)
        if not is_temporary(destination):
            distance = address_of(destination) - first
            keep(destination, {slot + distance: region for slot, region in found})
        elif any(region.has(_pointer_at(source, slot - first)) for slot, region in found):
            raise TypeError("a copy cannot keep alive what the view points to: use `new`, or give `bytes(view)`")
