"""From a fold's predictions to its scores in every view."""

from functools import lru_cache
from typing import Any

import numpy as np

from mlknn_rw.config._columns import Method
from mlknn_rw.config._errors import ConfigError, one_line
from mlknn_rw.config._study import Study
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._metrics import Conventions, Metric, score
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._results import Cell
from mlknn_rw.run._store import Predictions


def empty_cell(folds: list[Fold], study: Study, data: Dataset) -> Cell:
    return Cell(
        folds=[(fold.repeat, fold.number) for fold in folds],
        values={
            name: {metric: np.full(len(folds[: view.folds]), np.nan) for metric in study.scored}
            for name, view in study.views.items()
        },
        test_to_train=float(np.mean([len(fold.test) / len(fold.train) for fold in folds])),
        infos=[None] * len(folds),
        label_counts=np.zeros((3, data.Y.shape[1]), dtype=int),
        time_limit=study.config.time_limit,
    )


@lru_cache(maxsize=4096)
def _rules_that_matter(depends_on: tuple[str, ...], rules: Conventions) -> tuple[Any, ...]:
    return tuple(getattr(rules, name) for name in depends_on)


def record(cell: Cell, position: int, stored: Predictions, method: Method, study: Study) -> None:
    truth, scores, predictions = stored.truth, stored.scores, stored.predictions
    # Views mostly differ in a few metrics, so each metric is scored once for the rules that can change it.
    known: dict[tuple[str, tuple[Any, ...]], float] = {}
    for name, view in study.views.items():
        if view.folds is not None and position >= view.folds:
            continue
        rules = study.conventions_of(name, method)
        keys = {m.name: (m.name, _rules_that_matter(m.depends_on, rules)) for m in study.scored.values()}
        new: list[Metric] = [study.scored[metric] for metric, key in keys.items() if key not in known]
        try:
            values = score(truth, scores, predictions, rules, new) if new else {}
        except Exception as error:
            place = f"{method.name} on {stored.info['dataset']}"
            raise ConfigError(
                f"A metric failed for {place}: {one_line(error)}. Finished fits are kept."
            ) from error
        known |= {keys[metric]: value for metric, value in values.items()}
        for metric, key in keys.items():
            cell.values[name][metric][position] = known[key]
    assert cell.label_counts is not None
    positive, predicted = truth == 1, (predictions == 1) & ~np.isnan(truth)
    cell.label_counts += [table.sum(axis=0) for table in (positive & predicted, positive, predicted)]
    cell.infos[position] = {
        **stored.info,
        "empty": float(1 - predictions.any(axis=1).mean()),
        "constant": len(scores) > 1 and bool((scores == scores[0]).all()),
    }
