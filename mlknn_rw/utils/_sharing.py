"""Lets the models fitted on one fold reuse each other's work. It never changes a number."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class _Entry:
    owners: tuple[object, ...]  # held so that their ids are not reused
    value: Any = None
    seconds: float = 0.0  # its own work, without that of the entries it used
    uses: set["_Entry"] = field(default_factory=set)


class FoldCache:
    """The results kept so far, and what each cost."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._callers = [_Entry(())]

    def _spent(self) -> float:
        return sum(entry.seconds for entry in self._entries.values())

    @contextmanager
    def _timed(self, entry: _Entry) -> Iterator[None]:
        self._callers.append(entry)
        start = time.perf_counter() - self._spent()
        try:
            yield
        finally:
            entry.seconds = time.perf_counter() - self._spent() - start
            self._callers.pop()

    def get(self, owners: tuple[object, ...], settings: Hashable, compute: Callable[[], T]) -> T:
        key = (tuple(map(id, owners)), settings)
        if key not in self._entries:
            entry = _Entry(owners)
            with self._timed(entry):
                entry.value = compute()
            self._entries[key] = entry
        entry = self._entries[key]
        self._callers[-1].uses |= {entry, *entry.uses}
        return entry.value

    def charged(self, work: Callable[[], T]) -> tuple[T, float]:
        """Run `work`; its seconds include the shared results it used, whoever computed them."""
        entry = _Entry(())
        with self._timed(entry):
            value = work()
        return value, entry.seconds + sum(used.seconds for used in entry.uses)


SharedWork = FoldCache

_current: ContextVar[FoldCache | None] = ContextVar("shared_work", default=None)


@contextmanager
def sharing(cache: FoldCache | None) -> Iterator[None]:
    """Share through `cache` inside the block; None turns sharing off."""
    token = _current.set(cache)
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def shared_work() -> Iterator[None]:
    """Share inside the block, joining the enclosing block if there is one."""
    with sharing(_current.get() or FoldCache()):
        yield


def shared(owners: tuple[object, ...], settings: Hashable, compute: Callable[[], T]) -> T:
    """`compute()`, once for the same `owners` (by identity) and `settings` (by value).

    Neither the owners nor the result may be changed afterwards. Outside a block nothing is kept.
    """
    work = _current.get()
    return compute() if work is None else work.get(owners, settings, compute)
