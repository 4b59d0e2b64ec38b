"""The program of a worker process: it reads requests, and answers each fit with its outcome."""

import logging
import os
import pickle
import signal
import sys
from typing import Any


def _end_with_parent(lifeline: int) -> None:
    """A second process waits for the parent's end of a pipe to close. A thread could not act while
    native code holds the interpreter."""
    if os.fork() == 0:
        os.closerange(0, 3)
        os.read(lifeline, 1)
        os.killpg(0, signal.SIGKILL)


def serve() -> None:
    if len(sys.argv) > 1:
        _end_with_parent(int(sys.argv[1]))
    # The standard streams carry the messages, so an estimator's prints and reads are sent elsewhere.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def answer(message: Any) -> None:
        pickle.dump(message, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()

    def pass_on(notice: logging.LogRecord) -> bool:
        answer(notice.getMessage())  # the parent says it once, for all workers
        return False

    from mlknn_rw.run._executor import Executor
    from mlknn_rw.utils._compile import NOTICES

    NOTICES.addFilter(pass_on)
    executor = Executor(tell=answer)
    while requests.peek(1):
        new_data, fold, method, limit = pickle.load(requests)
        if new_data is not None:
            data = new_data
        if fold is not None:
            executor.open(data, fold)
        answer(executor.fit(method, limit, is_worker=True))


if __name__ == "__main__":
    serve()
