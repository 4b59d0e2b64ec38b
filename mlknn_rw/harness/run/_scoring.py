"""From a fold's predictions to its scores in every view."""

from dataclasses import replace

import numpy as np

from mlknn_rw.evaluation._metrics import METRICS, RANKING_METRICS, SET_METRICS, Conventions, score
from mlknn_rw.harness._results import Cell, Method, View
from mlknn_rw.harness.run._protocols import Fold
from mlknn_rw.harness.run._store import Predictions


def empty_cell(folds: list[Fold], views: dict[str, View], n_labels: int) -> Cell:
    return Cell(
        folds=[(fold.repeat, fold.number) for fold in folds],
        test_to_train=float(np.mean([len(fold.test) / len(fold.train) for fold in folds])),
        values={
            name: np.full((len(folds[: view.folds]), len(METRICS)), np.nan) for name, view in views.items()
        },
        infos=[None] * len(folds),
        label_counts=np.zeros((3, n_labels), dtype=int),
    )


def record(cell: Cell, position: int, stored: Predictions, method: Method, views: dict[str, View]) -> None:
    truth, scores, predictions = stored.truth, stored.scores, stored.predictions
    known: dict[tuple[tuple[str, ...], Conventions], list[float]] = {}
    for name, view in views.items():
        if position >= len(cell.values[name]):
            continue
        # Views mostly differ in one family of metrics, so each family is scored once for its own rules.
        rules = view.conventions(method)
        families = (
            (RANKING_METRICS, Conventions(ranking_loss_ties=rules.ranking_loss_ties)),
            (SET_METRICS, replace(rules, ranking_loss_ties="index")),
        )
        for metrics, own in families:
            if (metrics, own) not in known:
                known[metrics, own] = list(score(truth, scores, predictions, own, metrics).values())
        cell.values[name][position] = known[families[0]] + known[families[1]]
    cell.label_counts += [table.sum(axis=0) for table in (truth & predictions, truth, predictions)]
    cell.infos[position] = {
        **stored.info,
        "empty": float(1 - predictions.any(axis=1).mean()),
        "constant": len(scores) > 1 and bool((scores == scores[0]).all()),
    }
