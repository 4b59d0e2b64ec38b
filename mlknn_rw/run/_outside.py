"""Sets results made elsewhere beside ours, if their folds and rows are ours."""

import numpy as np
import pandas as pd

from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._imports import built_in_metric
from mlknn_rw.config._outside import DIGEST, PREDICTED, SCORE, Outside
from mlknn_rw.config._schema import LIKE_FOR_LIKE
from mlknn_rw.config._study import Study
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._metrics import score
from mlknn_rw.run._digest import digest
from mlknn_rw.run._labels import label_counts
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._results import Cell
from mlknn_rw.run._scoring import empty_cell, record
from mlknn_rw.run._store import Predictions
from mlknn_rw.utils._types import Array


def form_digests(data: Dataset, folds: list[Fold]) -> list[str]:
    """For each fold of an exported form. The letter keeps a spreadsheet from reading it as a number."""
    of_data = data.digest()
    return [f"x{digest(of_data, fold.digest(data))[:12]}" for fold in folds]


def _refusal(part: Outside, cause: str) -> ConfigError:
    return ConfigError(f"{part.source}: {part.method} on {part.dataset} {cause}")


def _check_folds(
    part: Outside, theirs: list[tuple[int, int]], wanted: list[tuple[int, int]], whose: str
) -> None:
    for repeat, number in sorted(set(theirs) ^ set(wanted)):
        verb = "lacks" if (repeat, number) in wanted else "has an extra"
        raise _refusal(
            part,
            f"{verb} repeat {repeat}, fold {number}; {whose} {len(wanted)} folds, counted from 0. "
            "Results from other folds can be given as means.",
        )


def _is_undefined(metric: str, data: Dataset | None, fold: Fold | None) -> bool:
    """Whether no method could have a value, as when a fold has no label."""
    if data is None or fold is None or not built_in_metric(metric):
        return False
    labels = data.Y[fold.test]
    return bool(np.isnan(score(fold.test_labels(data), labels, labels, metrics=metric)[metric]))


def _from_folds(part: Outside, study: Study, data: Dataset | None, folds: list[Fold] | None) -> Cell:
    table = part.rows["value"].unstack("metric").dropna(axis=1, how="all")
    names = [(fold.repeat, fold.number) for fold in folds] if folds else list(table.index)
    for metric in table:
        theirs = list(part.rows.xs(metric, level="metric").index)
        _check_folds(part, theirs, names, "this run has" if folds else "its other metrics have")
        for at in np.flatnonzero(table[metric].loc[names].isna()):
            if not _is_undefined(metric, data, folds[at] if folds else None):
                repeat, number = names[at]
                raise _refusal(
                    part, f"has no {metric} for repeat {repeat}, fold {number}. Give every fold, or a mean."
                )
    values = {name: table[name].loc[names].to_numpy() for name in study.metrics if name in table}
    return Cell(names, {LIKE_FOR_LIKE: values})


def _label_table(part: Outside, rows: pd.DataFrame, prefix: str, data: Dataset) -> Array | None:
    """None if it has no such column. A file with several datasets leaves the others' labels empty."""
    given = [name for name in rows if name.startswith(prefix) and rows[name].notna().any()]
    wanted = [prefix + label for label in data.label_names]
    if not given:
        return None
    check_known(f"column of {part.source} for {part.dataset}:", given, wanted)
    for name in (name for name in wanted if name not in given or rows[name].isna().any()):
        raise _refusal(part, f"lacks values in the column {name!r}.")
    return rows[wanted].to_numpy()


def _from_predictions(part: Outside, study: Study, data: Dataset, folds: list[Fold]) -> Cell:
    cell = empty_cell(folds, study)
    _check_folds(part, list(part.rows.index.droplevel("row")), cell.folds, "this run has")
    rows, has_scores, found = part.rows.sort_index(), False, []
    if part.is_unchecked:
        cell.test_to_train = None
        if study.config.protocol.changes_training:
            raise _refusal(
                part, f"has no column {DIGEST!r} to show that it was trained as this run's methods are."
            )
    for at, (fold, expected) in enumerate(zip(folds, form_digests(data, folds), strict=True)):
        own = rows.loc[fold.repeat, fold.number]
        if set(own.index) != set(fold.test):
            raise _refusal(
                part,
                f"has other test rows than repeat {fold.repeat}, fold {fold.number} of this run. Rows are "
                "counted from 0; use the seed and protocol that the folds were exported with.",
            )
        if not part.is_unchecked and (own[DIGEST] != expected).any():
            raise _refusal(
                part,
                f"was made on other data, or other training rows or labels: its {DIGEST} is not this run's. "
                "Use the data, seed and protocol that the folds were exported with.",
            )
        labels, scores = (
            _label_table(part, own.loc[fold.test], prefix, data) for prefix in (PREDICTED, SCORE)
        )
        if labels is None or not np.isin(labels, (0, 1)).all():
            raise _refusal(part, f"needs 0 or 1 in a column {PREDICTED}LABEL for each label.")
        if at and has_scores != (scores is not None):
            raise _refusal(part, "has scores for some folds only.")
        truth, has_scores = fold.test_labels(data), scores is not None
        info = {"dataset": data.name, "repeat": fold.repeat, "fold": fold.number}
        found.append(
            Predictions(fold.test, truth, labels if scores is None else scores, labels.astype(np.int8), info)
        )
        record(cell, at, found[-1], study.methods[part.method], study)
    cell.labels, cell.predictions = label_counts(found, data.label_names), found.copy
    return cell


def outside_cell(part: Outside, study: Study, data: Dataset | None, folds: list[Fold] | None) -> Cell:
    if data and "coverage" in part.metrics():
        coverage = part.rows[part.rows.index.get_level_values("metric") == "coverage"]
        if coverage.max(axis=None) > data.Y.shape[1]:
            raise _refusal(part, f"has a coverage above {data.Y.shape[1]}, the number of labels.")
    if part.layout == "means":
        rows = part.rows.dropna(subset="mean").itertuples()
        return Cell([], {LIKE_FOR_LIKE: {}}, means={metric: (mean, std) for metric, mean, std in rows})
    if part.layout == "folds":
        return _from_folds(part, study, data, folds)
    if data is None or folds is None:
        raise _refusal(part, "cannot be scored without that dataset: add it with dataset= or data=.")
    return _from_predictions(part, study, data, folds)
