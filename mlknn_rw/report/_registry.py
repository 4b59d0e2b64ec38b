"""The kinds of table and figure. Each is declared once, by `@output` on the function that makes it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from mlknn_rw.report._options import Output

Make = TypeVar("Make", bound=Callable[..., Any])

SECTIONS = (
    ADVICE := "What to use when",
    BOARD := "Leaderboard",
    PRINTED := "The paper's tables",
    PAPER := "Against the paper",
    SCORES := "Scores",
    RANKS := "Ranks and tests",
    STUDIES := "Parameters",
    ERRORS := "Where the methods err",
    COST := "Time",
    OWN := "Your tables and figures",
    DATA := "Datasets",
)
TABLE = ("tables/{}.md", "tables/{}.tex", "tables/{}.csv")
FIGURE = ("figures/{}.png", "figures/{}.pdf")


class Kind(NamedTuple):
    make: Callable[..., Any]  # from a Selection to a Table, a Figure or None
    section: str  # of the report
    options: type[Output] = Output
    each_metric: bool = False  # one file for each metric
    each_dataset: bool = False  # likewise
    files: tuple[str, ...] = TABLE  # all that it may write


KINDS: dict[str, Kind] = {}


def output(name: str, section: str, options: type[Output] = Output, **more: Any) -> Callable[[Make], Make]:
    """Declares a kind. The arguments are the fields of `Kind`."""

    def declare(make: Make) -> Make:
        KINDS[name] = Kind(make, section, options, **more)
        return make

    return declare
