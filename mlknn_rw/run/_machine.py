"""How fast this machine is, so that the benchmark's seconds and time limit mean the same on any other."""

import time
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

# Reference results are in units of this machine, so neither it nor the workload may ever change.
_STANDARD_SECONDS = 0.1
_TRIES = 15  # on a shared machine, a disturbance can last for a second


def _workload() -> None:
    """About equal parts of what learners do: matrix products, sorting, scattered reads, and Python."""
    random = np.random.default_rng(0)
    matrix, values, places = (
        random.random((200, 200)),
        random.random(50_000),
        random.integers(50_000, size=50_000),
    )
    for _ in range(80):
        matrix @ matrix
    for _ in range(8):
        np.argsort(values, kind="stable")
    for _ in range(500):
        values[places].sum()
    sum(at % 7 for at in range(1_000_000))


@cache
def slowness() -> float:
    """This machine's time for the workload, as a multiple of the standard machine's."""
    times = []
    with threadpool_limits(1):
        for _ in range(_TRIES):
            start = time.thread_time()
            _workload()
            times.append(time.thread_time() - start)
    return round(min(times) / _STANDARD_SECONDS, 3)
