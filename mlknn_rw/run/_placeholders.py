"""Fills in the parameters that a method leaves to the dataset or to the fold."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from mlknn_rw.learners._protocol import fit_estimator, tie_rules
from mlknn_rw.run._split import Split


def _parameters(estimator: Any) -> dict[str, Any]:
    return estimator.get_params() if hasattr(estimator, "get_params") else {}


def _set_to(estimator: Any, word: str) -> list[str]:
    return [
        name for name, value in _parameters(estimator).items() if isinstance(value, str) and value == word
    ]


def _categories(estimator: Any, name: str, split: Split) -> Any:
    """The mask of categorical features, as they reach the pipeline's step that the parameter belongs to."""
    if not isinstance(estimator, Pipeline):
        is_in_pipeline = any(
            isinstance(part, Pipeline) and name.startswith(f"{path}__")
            for path, part in _parameters(estimator).items()
        )
        return (
            None
            if is_in_pipeline and not split.encoder.categorical_.any()
            else split.encoder.categorical_.copy()
        )
    before = estimator.steps[: [step for step, _ in estimator.steps].index(name.partition("__")[0])]
    if not before or not split.encoder.categorical_.any():
        return None if before else split.encoder.categorical_.copy()
    head, columns = (
        clone(Pipeline(before)),
        np.array([f"x{at}" for at in range(len(split.encoder.categorical_))]),
    )
    fit_estimator(head, split.X_train, np.nan_to_num(split.Y_train))
    try:
        kept = [column.rpartition("__")[2] for column in head.get_feature_names_out(columns)]
    except AttributeError:  # a step that does not name its output is taken to keep the columns
        return split.encoder.categorical_.copy()
    return np.isin(kept, columns[split.encoder.categorical_])


def fill_placeholders(estimator: Any, split: Split) -> None:
    """`from_fold` and an unset `random_state` get the fold's seed, and `from_data` the mask or names."""
    unseeded = [
        n for n, v in _parameters(estimator).items() if v is None and n.rpartition("__")[2] == "random_state"
    ]
    seeds = dict.fromkeys([*unseeded, *_set_to(estimator, "from_fold")], split.seed)
    if values := seeds | tie_rules(estimator, split.is_registered):
        estimator.set_params(**values)
    for name in _set_to(estimator, "from_data"):
        value = (
            split.label_names.copy() if name.endswith("label_names") else _categories(estimator, name, split)
        )
        estimator.set_params(**{name: value})
