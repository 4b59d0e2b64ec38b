"""A process that makes fits. It can crash, or be stopped at the time limit, and cost only that fit."""

import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.run._executor import Limit, Outcome, timed_out
from mlknn_rw.run._pickling import PickledMethod
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._results import Failure
from mlknn_rw.utils._compile import say_compiling
from mlknn_rw.utils._threads import MOST_THREADS

_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_POLL_SECONDS = 0.5


def _read_messages(stream: IO[bytes], messages: SimpleQueue[Any]) -> None:
    with stream, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(stream))


class _Process:
    """It leads a process group, so that whatever a method starts ends with it."""

    def __init__(self, n_threads: int) -> None:
        command = [sys.executable, "-P", "-u", "-m", "mlknn_rw.run._worker_main"]
        variables = {**os.environ, **dict.fromkeys([*_ONE_THREAD, "NUMBA_NUM_THREADS"], "1")}
        variables.setdefault(MOST_THREADS, str(n_threads))
        variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        if sys.dont_write_bytecode:
            variables["PYTHONDONTWRITEBYTECODE"] = "1"
        theirs, ours = os.pipe()
        self._lifeline, passed = os.fdopen(ours, "wb"), [theirs] if os.name == "posix" else []
        with os.fdopen(theirs, "rb"):
            self._child = subprocess.Popen(
                [*command, *map(str, passed)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=variables,
                pass_fds=passed,
                start_new_session=True,
            )
        self._data: Dataset | None = None
        self._fold: Fold | None = None
        self._messages: SimpleQueue[Any] = SimpleQueue()
        Thread(target=_read_messages, args=(self._child.stdout, self._messages), daemon=True).start()

    def fit(self, data: Dataset, fold: Fold, method: PickledMethod, limit: Limit) -> Outcome | None:
        """None if the process died. After that, or a time-out, it is no longer `alive`."""
        has_data, has_fold = self._data is data, self._data is data and self._fold is fold
        request = (None if has_data else data, None if has_fold else fold, method, limit)
        self._data, self._fold = data, fold
        assert self._child.stdin is not None
        with suppress(OSError, ValueError):  # it has died, as the wait below finds
            pickle.dump(request, self._child.stdin, pickle.HIGHEST_PROTOCOL)
            self._child.stdin.flush()
        left, running = float("inf"), False
        while left > 0:
            start = time.monotonic()
            try:
                message = self._messages.get(timeout=min(left, _POLL_SECONDS))
            except Empty:
                message = running
                if not self.alive:
                    self.stop()
                    return None
            if isinstance(message, str):
                say_compiling()
                message = running
            if isinstance(message, float):
                left, message = message, running
            if not isinstance(message, bool):
                return message
            left, running = left - running * (time.monotonic() - start), message
        self.stop()
        return timed_out(limit)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def ending(self) -> str:
        status = self._child.wait()
        return f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"

    def stop(self) -> None:
        self._lifeline.close()
        self._child.kill()
        self._child.wait()
        with suppress(OSError):
            assert self._child.stdin is not None
            self._child.stdin.close()


class Worker:
    """Has the methods of `Executor`, and starts a new process whenever it has lost one."""

    def __init__(self, n_threads: int) -> None:
        self._n_threads = n_threads
        self._process: _Process | None = None
        self._closed = False

    def open(self, data: Dataset, fold: Fold) -> None:
        self._data, self._fold = data, fold

    def fit(self, method: PickledMethod, limit: Limit) -> Outcome:
        if method.pickled is None:
            return Failure(f"it cannot be sent to a worker, since it cannot be pickled ({method.error})")
        # Twice, since a death may be the work of the system, or of the method before.
        for _ in range(2):
            process = self._living_process()
            if outcome := process.fit(self._data, self._fold, method, limit):
                return outcome
        return Failure(f"its worker died ({process.ending()}): a crash, or out of memory")

    def _living_process(self) -> _Process:
        if self._closed:
            raise InterruptedError("The run has ended")
        if self._process is None or not self._process.alive:
            self._process = _Process(self._n_threads)
        return self._process

    def close(self) -> None:
        self._closed = True
        if self._process is not None:
            self._process.stop()
