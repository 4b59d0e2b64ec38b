"""The accidents of Java that Mulan's results depend on: its seeding, and the order of a hash set."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from sklearn.utils import check_random_state


def java_seed(random_state: Any) -> int:
    """A whole number is the seed itself, as in Mulan; None or a `RandomState` draws one."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


def _spread_hash(text: str, offset: int) -> int:
    code = 0
    units = text.encode("utf-16-be")
    for high, low in zip(units[::2], units[1::2], strict=True):
        code = (31 * code + (high << 8 | low)) & 0xFFFFFFFF
    code = (code + offset) & 0xFFFFFFFF
    return code ^ code >> 16


def hash_set_order(keys: Sequence[str], offset: int = 0) -> list[int]:
    """The positions of distinct `keys`, as a `java.util.HashSet` filled with them would list them.

    `offset` is added to each key's hash code. This follows Java 8 and later, except inside
    a bucket so full that Java turns it into a tree.
    """
    hashes = [_spread_hash(key, offset) for key in keys]
    n_buckets = 16
    for count, code in enumerate(hashes, start=1):
        # A small table also grows when a ninth key falls into one bucket.
        overfull = n_buckets < 64 and sum((code - other) % n_buckets == 0 for other in hashes[:count]) > 8
        if overfull:
            n_buckets *= 2
        if count > 0.75 * n_buckets:
            n_buckets *= 2
    return sorted(range(len(keys)), key=lambda position: hashes[position] % n_buckets)
