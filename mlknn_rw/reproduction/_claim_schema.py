"""`paper.claims`: what a paper says, and the tests that decide it. Each has cases that pass or fail."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._names import KnownNames
from mlknn_rw.config._parse import parse
from mlknn_rw.config._schema import LIKE_FOR_LIKE

PRINTED = "printed"  # in place of a view: the paper's own means, on the datasets that we ran


@dataclass(frozen=True, kw_only=True)
class Check:
    """A group's name stands for its variants. Datasets and metrics default to those that are printed."""

    kind: str
    methods: list[str]
    datasets: list[str] | None = None
    metrics: list[str] | None = None
    table: str | None = None  # the printed table that the claim cites

    def __post_init__(self) -> None:
        if not self.methods:
            raise ValueError("methods needs a method.")

    @property
    def others(self) -> list[str]:
        return []


@dataclass(frozen=True, kw_only=True)
class CheckWithRivals(Check):
    against: list[str]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not set(self.against) - set(self.methods):
            raise ValueError("against needs a method that is not in methods.")

    @property
    def others(self) -> list[str]:
        return self.against


@dataclass(frozen=True, kw_only=True)
class Place(CheckWithRivals):
    """The place of each method's average rank lies from `best` to `worst`."""

    best: int = 1
    worst: int = 1
    each: Literal["metric", "dataset"] = "metric"


@dataclass(frozen=True, kw_only=True)
class Better(CheckWithRivals):
    by: Literal["mean", "deviation", "t_test"] = "mean"


@dataclass(frozen=True, kw_only=True)
class Cost(CheckWithRivals):
    """The ratio of a method's cost to the median of the others'."""

    of: Literal["time", "prediction", "memory"] = "time"
    at_least: float | None = None
    at_most: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("at_least or at_most is needed, and not both.")


@dataclass(frozen=True, kw_only=True)
class Curve(Check):
    shape: Literal["peak", "dip"]
    at: float | None = None


@dataclass(frozen=True, kw_only=True)
class Descent(Check):
    path: Literal["steady", "oscillating"]


@dataclass(frozen=True, kw_only=True)
class SameRanking(Check):
    at_least: float = 0.9  # Spearman's correlation of the average ranks


CHECKS: dict[str, type[Check]] = {
    "place": Place,
    "most_wins": CheckWithRivals,
    "significant": CheckWithRivals,
    "better": Better,
    "order": Check,
    "level": Check,
    "curve": Curve,
    "gain_with_imbalance": CheckWithRivals,
    "loss_with_imbalance": Check,
    "cost": Cost,
    "descent": Descent,
    "ends_higher": CheckWithRivals,
    "same_ranking": SameRanking,
    "printed_z": Check,
}


@dataclass(frozen=True)
class Claim:
    """The first view decides, and the others are shown beside it. With no test, `note` says why."""

    says: str
    tests: list[Any] = field(default_factory=list)  # each a Check, once checked
    views: list[str] = field(default_factory=lambda: [LIKE_FOR_LIKE])
    evidence: list[str] = field(default_factory=list)  # keys of `outputs`
    note: str = ""

    def __post_init__(self) -> None:
        if not self.views:
            raise ValueError("views needs a view.")
        if not self.tests and not self.note:
            raise ValueError("tests is needed, or a note that says why the claim is not checked.")


def _checked_test(block: Any, where: str, names: KnownNames, metrics: Collection[str]) -> Check:
    kind = str(parse(dict[str, Any], block, where).get("kind"))
    check_known(f"kind of test in {where}:", [kind], CHECKS)
    test = parse(CHECKS[kind], block, where)
    check_known(f"method in {where}:", [*test.methods, *test.others], names.columns | names.groups)
    check_known(f"dataset in {where}:", test.datasets or [], names.datasets)
    check_known(f"metric in {where}:", test.metrics or [], metrics)
    if kind == "curve":
        check_known(f"group of variants in {where}:", test.methods, names.groups)
    return test


def checked_claim(
    claim: Claim, where: str, names: KnownNames, metrics: Collection[str], printed: Collection[str]
) -> Claim:
    """`printed` names the paper's printed tables."""
    check_known(f"view in {where}:", claim.views, names.views | {PRINTED})
    tests = [_checked_test(block, f"{where}.tests", names, metrics) for block in claim.tests]
    if "posthoc" not in printed and any(test.kind == "printed_z" for test in tests):
        raise ConfigError(f"{where}: printed_z needs printed z values; this paper has none.")
    return replace(claim, tests=tests)
