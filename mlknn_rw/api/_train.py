"""Training as a Python function."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mlknn_rw.api._compare import method_blocks, protocol_block
from mlknn_rw.config._catalogue import Catalogue
from mlknn_rw.config._compose import Composed, compose_job
from mlknn_rw.config._errors import check_known
from mlknn_rw.config._overrides import quoted
from mlknn_rw.config._study import Study, make_study
from mlknn_rw.data._read import read_dataset
from mlknn_rw.data._registry import list_datasets
from mlknn_rw.model._rule import DecisionRule
from mlknn_rw.model._tagger import Tagger
from mlknn_rw.model._training import train_model
from mlknn_rw.run._console import Console


def training_study(composed: Composed, rule: DecisionRule) -> Study:
    """A grid is tuned for the rule, unless its method names a metric."""
    for block in composed.values["methods"].values() if rule else []:
        block.setdefault("_tune_metric_", rule.metric)
    return make_study(composed)


def train(
    dataset: Any,
    method: Any = "label_adaptive",
    *,
    target: str | None = None,
    min_precision: float | None = None,
    protocol: Any = "cv5",
    grids: Mapping[str, Any] | None = None,
    labels: Any = None,
    drop: Sequence[str] | None = None,
    groups: str | None = None,
    unknown: Any = None,
    kinds: Mapping[Any, str] | None = None,
    tag_separator: str | None = None,
    header: bool | None = None,
    n_jobs: int = 1,
    seed: int = 0,
    progress: bool = False,
) -> Tagger:
    """Train a tagger, and estimate its scores on new rows, as ``mlknn-rw train`` does.

    Parameters
    ----------
    dataset : Dataset, DataFrame, path or str
        The training rows, or a registered name. Of a fixed split, only the training part is learnt from.
    method : str, estimator, list or dict, default="label_adaptive"
        As in `compare`. Of several, the best on `target` is taken.
    target : {"f_macro", "f_micro", "hamming_loss", "subset_accuracy"}, optional
        The measure that the decisions serve. A method that has no such parameter is put inside
        `TunedThresholds`. By default each method keeps its own rule, and several are compared on macro F.
    min_precision : float, optional
        In place of `target`, predict as much as keeps the precision over all labels at this or above.
    protocol : str or dict, default="cv5"
        How rows are held out: "cv5", "cv10", "cv10x5", "holdout" or "ordered", or the keys of ``protocol``.
    grids : dict, optional
        For a method's name, a parameter grid to tune.
    labels, drop, groups, unknown, kinds, tag_separator, header : optional
        For a file or a DataFrame, as in `read_dataset`.
    n_jobs : int, default=1
        Worker processes for the folds, or -1 for one on each core.
    seed : int, default=0
        Of the folds, and of anything random in a method.
    progress : bool, default=False
        Print what was read and chosen, and show a progress bar.

    Returns
    -------
    Tagger
        Fitted on all the training rows.

    Raises
    ------
    ConfigError
        Before any fit, for a slip in the arguments.
    RuntimeError
        If a method fails.

    Examples
    --------
    >>> import pandas as pd
    >>> tags = ["small, light"] * 20 + ["big"] * 20
    >>> rows = pd.DataFrame({"size": [n / 7 for n in range(40)], "tags": tags})
    >>> model = train(rows, "mlknn", labels="tags")
    >>> model.predict(pd.DataFrame({"size": [0.5, 5.5]}))["predicted_tags"].tolist()
    ['light, small', 'big']
    """
    rule, catalogue = DecisionRule(target, min_precision), Catalogue([Path()])
    reading: dict[str, Any] = {"labels": labels, "drop": drop, "groups": groups, "unknown": unknown}
    reading |= {"kinds": kinds, "tag_separator": tag_separator, "header": header}
    if hasattr(dataset, "columns"):  # of pandas or polars
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Training repeats the notices.
            dataset, reading = read_dataset(dataset, **reading), {}
    is_name = isinstance(dataset, str) and dataset in list_datasets()
    words = [f"protocol={quoted(protocol if isinstance(protocol, str) else 'cv5')}"]
    composed = compose_job(words + [f"dataset={quoted(dataset)}"] if is_name else words, catalogue)
    blocks = method_blocks(method, catalogue)
    check_known("method in grids:", grids or {}, blocks)
    for name, grid in (grids or {}).items():
        blocks[name]["_grid_"] = grid
    settings = {**reading, "data": None if is_name else dataset}
    composed.values |= {key: os.fspath(v) if isinstance(v, os.PathLike) else v for key, v in settings.items()}
    composed.values |= {"methods": blocks, "protocol": protocol_block(protocol, composed.values["protocol"])}
    composed.values |= {"n_jobs": n_jobs, "seed": seed, "progress": bool(progress)}

    lines: list[str] = []
    console = Console(print if progress else lambda line: None, lines.append, lines.append)
    model = train_model(training_study(composed, rule), rule, console)
    for line in lines:
        warnings.warn(line, stacklevel=2)
    return Tagger(model)
