"""Lets the models fitted on one fold reuse each other's work. It never changes a number.

Nothing is kept unless a cache is open. Only the harness's runner and the library's fast paths open one,
around arrays that nothing writes to, and it is closed whenever code that is not ours runs.
"""

import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

CACHE_BYTES = 2**30


@dataclass(eq=False)
class _Cost:
    seconds: float = 0.0  # its own work, without that of the results it used
    uses: set["_Cost"] = field(default_factory=set)


@dataclass
class _Entry:
    owners: tuple[object, ...]  # held so that their ids are not reused
    value: Any
    cost: _Cost
    buffers: dict[int, int]


def _buffers(*roots: object) -> dict[int, int]:
    """The id and size in bytes of every array that the roots keep alive."""
    sizes, seen, pending = {}, set(), list(roots)
    while pending:
        value = pending.pop()
        if id(value) in seen or isinstance(value, type):
            continue
        seen.add(id(value))
        if isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray):
            pending.append(value.base)
        elif isinstance(value, np.ndarray | bytes):
            sizes[id(value)] = len(value) if isinstance(value, bytes) else value.nbytes
        elif isinstance(value, list | tuple):
            pending += value
        else:
            pending += (value if isinstance(value, dict) else getattr(value, "__dict__", {})).values()
    return sizes


class FoldCache:
    """The results kept so far, and what each cost. Over `max_bytes`, the least recently used go."""

    def __init__(self, max_bytes: int = CACHE_BYTES, clock: Callable[[], float] = time.perf_counter) -> None:
        self.max_bytes, self.n_bytes, self._clock = max_bytes, 0, clock
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._holders: Counter[int] = Counter()  # an array that several entries hold counts once
        self._callers = [_Cost()]
        self._spent = 0.0

    @contextmanager
    def _timed(self, cost: _Cost) -> Iterator[None]:
        self._callers.append(cost)
        start = self._clock() - self._spent
        try:
            yield
        finally:
            cost.seconds = self._clock() - self._spent - start
            self._callers.pop()

    def _count(self, entry: _Entry, change: int) -> None:
        for buffer, size in entry.buffers.items():
            was_held = self._holders[buffer] > 0
            self._holders[buffer] += change
            self.n_bytes += size * ((self._holders[buffer] > 0) - was_held)

    def _keep(self, key: Hashable, entry: _Entry) -> None:
        if sum(entry.buffers.values()) <= self.max_bytes:
            self._entries[key] = entry
            self._count(entry, 1)
            while self.n_bytes > self.max_bytes:
                self._count(self._entries.popitem(last=False)[1], -1)

    def get(self, owners: tuple[object, ...], settings: Hashable, compute: Callable[[], T]) -> T:
        key = (tuple(map(id, owners)), settings)
        if key in self._entries:
            entry = self._entries[key]
            self._entries.move_to_end(key)
        else:
            cost = _Cost()
            with self._timed(cost):
                value = compute()
            self._spent += cost.seconds
            entry = _Entry(owners, value, cost, _buffers(owners, settings, value))
            self._keep(key, entry)
        self._callers[-1].uses |= {entry.cost, *entry.cost.uses}
        return entry.value

    def charged(self, work: Callable[[], T]) -> tuple[T, float]:
        """Run `work`; its seconds include the shared results it used, whoever computed them."""
        cost = _Cost()
        with self._timed(cost):
            value = work()
        return value, cost.seconds + sum(used.seconds for used in cost.uses)


_current: ContextVar[FoldCache | None] = ContextVar("fold_cache", default=None)


@contextmanager
def sharing(cache: FoldCache | None) -> Iterator[None]:
    """Share through `cache` inside the block; None turns sharing off."""
    token = _current.set(cache)
    try:
        yield
    finally:
        _current.reset(token)


def fast_path_cache() -> FoldCache:
    """The open cache, or else a new one, for a fast path that needs one result several times."""
    return _current.get() or FoldCache()


def shared(owners: tuple[object, ...], settings: Hashable, compute: Callable[[], T]) -> T:
    """`compute()`, reused for the same `owners` (by identity) and `settings` (by value).

    Neither the owners nor the result may be changed afterwards.
    """
    cache = _current.get()
    return compute() if cache is None else cache.get(owners, settings, compute)
