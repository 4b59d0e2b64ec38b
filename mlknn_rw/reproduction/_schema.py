"""`paper`: a paper's printed numbers, which of our runs stands for each column, and what it claims."""

from dataclasses import dataclass, field
from typing import Any, Literal

from mlknn_rw.reproduction._claim_schema import Claim

AS_PRINTED, INFERRED = "as_printed", "inferred"  # views
AFTER_THE_FACT = "chosen after seeing the tables"


@dataclass(frozen=True)
class Note:
    """Explains the printed cells that it lists, when they have one of these verdicts."""

    text: str
    method: list[str] | None = None
    dataset: list[str] | None = None
    metric: list[str] | None = None
    table: list[str] | None = None
    verdict: list[Literal["exact", "close", "differs"]] = field(default_factory=lambda: ["close", "differs"])


@dataclass(frozen=True)
class Paper:
    printed: str  # a shipped paper, or a CSV file
    columns: dict[str, str | None] = field(default_factory=dict)  # null for one that we do not run
    groups: dict[str, list[str]] = field(default_factory=dict)  # printed columns that are counted apart
    # By method: changes that were found by looking at the tables. With `_target_`, another estimator.
    inferred: dict[str, dict[str, Any]] = field(default_factory=dict)
    inferred_rules: dict[str, Any] = field(default_factory=dict)  # for those runs, and the plain vote
    plain_vote: bool = True  # run the 5-NN control
    notes: list[Note] = field(default_factory=list)
    claims: dict[str, Claim | None] = field(default_factory=dict)
