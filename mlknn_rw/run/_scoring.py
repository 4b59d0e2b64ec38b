"""From a fold's predictions to its scores in every view."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from mlknn_rw.config._columns import Method
from mlknn_rw.config._errors import ConfigError, one_line
from mlknn_rw.config._study import Study
from mlknn_rw.evaluation._metrics import Conventions, Metric, score
from mlknn_rw.evaluation._set_metrics import filled
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._results import Cell, in_standard_seconds
from mlknn_rw.run._store import Predictions

# With decisions=by_metric, the target that a calibrated method is cut for. An F shares it with its
# precision and recall, or the three would contradict each other. Other metrics get the rule for macro F.
TARGET_OF = {
    **{
        f"{measure}_{average}": "f_macro" if average == "macro" else "f_micro"
        for measure in ("f", "g", "precision", "recall")
        for average in ("macro", "micro", "example")
    },
    "jaccard": "f_micro",
    "hamming_loss": "hamming_loss",
    "subset_accuracy": "subset_accuracy",
}


def empty_cell(folds: list[Fold], study: Study) -> Cell:
    return Cell(
        folds=[(fold.repeat, fold.number) for fold in folds],
        values={
            name: {metric: np.full(len(folds[: view.folds]), np.nan) for metric in study.scored}
            for name, view in study.views.items()
        },
        test_to_train=float(np.mean([len(fold.test) / len(fold.train) for fold in folds])),
        infos=[None] * len(folds),
        time_limit=study.config.time_limit,
    )


@lru_cache(maxsize=4096)
def _rules_that_matter(depends_on: tuple[str, ...], rules: Conventions) -> tuple[Any, ...]:
    return tuple(getattr(rules, name) for name in depends_on)


def _values(
    stored: Predictions, rules: Conventions, metrics: list[Metric], by_metric: bool
) -> dict[str, float]:
    by_target, values = defaultdict(list), dict[str, float]()
    for metric in metrics:
        by_target[TARGET_OF.get(metric.name, "") if by_metric else ""].append(metric)
    for target, chosen in by_target.items():
        values |= score(
            stored.truth, stored.scores, stored.by_target.get(target, stored.predictions), rules, chosen
        )
    return values


def as_scored(stored: Predictions, study: Study) -> Predictions:
    """With the predictions that macro F is scored on."""
    by_target = stored.by_target if study.config.decisions == "by_metric" else {}
    predictions = filled(stored.scores, by_target.get("f_macro", stored.predictions), study.conventions)
    return replace(stored, predictions=predictions)


def record(cell: Cell, position: int, stored: Predictions, method: Method, study: Study) -> None:
    by_metric = study.config.decisions == "by_metric" and bool(stored.by_target)
    # Views mostly differ in a few metrics, so each metric is scored once for the rules that can change it.
    known: dict[tuple[str, tuple[Any, ...]], float] = {}
    for name, view in study.views.items():
        if view.folds is not None and position >= view.folds:
            continue
        rules = study.conventions_of(name, method)
        keys = {m.name: (m.name, _rules_that_matter(m.depends_on, rules)) for m in study.scored.values()}
        try:
            values = _values(
                stored, rules, [study.scored[m] for m, key in keys.items() if key not in known], by_metric
            )
        except Exception as error:
            place = f"{method.name} on {stored.info['dataset']}"
            raise ConfigError(
                f"A metric failed for {place}: {one_line(error)}. Finished fits are kept."
            ) from error
        known |= {keys[metric]: value for metric, value in values.items()}
        for metric, key in keys.items():
            cell.values[name][metric][position] = known[key]
    cell.infos[position] = {
        **(in_standard_seconds(stored.info) if study.reference else stored.info),
        "empty": float(1 - stored.predictions.any(axis=1).mean()),
        "constant": len(stored.scores) > 1 and bool((stored.scores == stored.scores[0]).all()),
        "by_metric": by_metric,
    }
