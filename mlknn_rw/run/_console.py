"""Where a run's messages go."""

from collections.abc import Callable

Sink = Callable[[str], None]


def _once(sink: Sink) -> Sink:
    said: set[str] = set()

    def tell(line: str) -> None:
        if line not in said:
            said.add(line)
            sink(line)

    return tell


class Console:
    """`say` is for progress, `notice` for what a user should know, and `warn` for a likely slip."""

    def __init__(self, say: Sink, notice: Sink, warn: Sink) -> None:
        self.say, self.notice, self.warn = say, _once(notice), _once(warn)
