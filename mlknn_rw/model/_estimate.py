"""What to expect on new rows, from predictions for held-out ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np
import pandas as pd
from scipy import stats

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.model._tally import Tally
from mlknn_rw.run._executor import Fitted
from mlknn_rw.run._protocols import Fold

_BLOCKS = 20  # of the jackknife
_VISIBLE_GAP = 0.005


@dataclass(frozen=True)
class Estimate:
    """A model file holds these fields as they are."""

    source: str  # how the rows were held out
    rows: int
    figures: dict[str, list[float]]  # each one's value, and half the width of its 95% interval
    by_label: dict[str, list[float]]
    fold_rows: int
    fold_f_macro: float  # the mean over the folds, each scored alone

    def __str__(self) -> str:
        lines = [f"Expected on new rows, from {self.rows:,} held-out ones ({self.source}):"]
        lines += [f"  {name:18} {value:.4f} ± {margin:.4f}" for name, (value, margin) in self.figures.items()]
        lines.append("± gives a 95% interval. These rows played no part in any choice.")
        if abs(self.fold_f_macro - self.figures["f_macro"][0]) >= _VISIBLE_GAP:
            lines.append(
                f"On a file of only {self.fold_rows:,} rows, expect an f_macro of {self.fold_f_macro:.4f}: a "
                "rare label that it lacks counts as 0."
            )
        return "\n".join(lines)


def _margins(blocks: list[Tally]) -> pd.Series:
    """By the jackknife. A bootstrap sample would lack many rare labels, and so lower macro F."""
    total, n = reduce(add, blocks), len(blocks)
    without_each = pd.DataFrame([(total - block).figures() for block in blocks])
    return without_each.std(ddof=0) * np.sqrt(n - 1) * stats.t.ppf(0.975, n - 1)


def estimate(data: Dataset, outcomes: Iterable[tuple[Fold, Fitted]], source: str) -> Estimate:
    """Pools the folds' test rows. The groups of `data` are the units that vary independently."""
    groups = np.arange(len(data.Y)) if data.groups is None else data.groups
    blocks: dict[int, Tally] = {}
    folds, is_tested = [], np.zeros(len(data.Y), dtype=bool)
    for fold, fitted in outcomes:
        tables, owners = (
            (fold.test_labels(data), fitted.scores, fitted.predictions),
            groups[fold.test] % _BLOCKS,
        )
        parts = {at: Tally.of(*(table[owners == at] for table in tables)) for at in np.unique(owners)}
        blocks |= {at: blocks[at] + part if at in blocks else part for at, part in parts.items()}
        folds.append(reduce(add, parts.values()))
        is_tested[fold.test] = True
    total, margins = reduce(add, folds), _margins(list(blocks.values()))
    return Estimate(
        source,
        int((is_tested & data.known.any(axis=1)).sum()),
        {str(name): [value, float(margins[name])] for name, value in total.figures().items()},
        total.label_figures(),
        round(total.rows / len(folds)),
        float(pd.Series([fold.figures()["f_macro"] for fold in folds]).mean()),
    )
