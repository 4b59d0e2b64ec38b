"""The harness as a Python function."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.harness._errors import ConfigError, unknown
from mlknn_rw.harness._pipeline import run_jobs
from mlknn_rw.harness.config._catalogue import register
from mlknn_rw.harness.config._compose import compose_config
from mlknn_rw.harness.config._overrides import quoted
from mlknn_rw.report._findings import failure_lines


@dataclass(frozen=True)
class Comparison:
    """What `compare` returns.

    Attributes
    ----------
    scores : DataFrame
        `dataset, method, repeat, fold, metric, value`.
    summary : DataFrame
        `dataset, method, metric, mean, std`. A method that failed on a fold has no rows for that dataset.
    failures : DataFrame
        `dataset, method, repeat, fold, error`.
    not_run : list of str
        Datasets that could not be had.
    """

    scores: pd.DataFrame
    summary: pd.DataFrame
    failures: pd.DataFrame
    not_run: list[str]


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _method_blocks(methods: Any) -> dict[str, dict[str, Any]]:
    blocks: dict[str, dict[str, Any]] = {}
    for given, method in (
        methods.items() if isinstance(methods, Mapping) else ((None, m) for m in _listed(methods))
    ):
        if isinstance(method, str):
            name = register("method", method, [Path()])
            block = compose_config([f"method={quoted(name)}"])["methods"][name]
        else:
            name, block = type(method).__name__, {"_estimator_": method}
        if given is not None:
            name, block = str(given), {**block, "_label_": str(given)}
        if name in blocks:
            raise ConfigError(f"Two methods are called {name!r}; pass a dict to name them.")
        blocks[name] = block
    return blocks


def compare(
    methods: Any,
    datasets: Any,
    protocol: str = "cv10",
    *,
    grids: Mapping[str, Any] | None = None,
    tune_metric: str = "f_macro",
    metrics: Sequence[str] | None = None,
    output: str | os.PathLike[str] | None = None,
    store: str | os.PathLike[str] | None = None,
    n_jobs: int = 1,
    seed: int = 0,
    progress: bool = False,
) -> Comparison:
    """Run methods on datasets over the same folds, as the `mlknn-rw` command does.

    Parameters
    ----------
    methods : list or dict
        Estimators and method names; a dict names them.
    datasets : list
        `Dataset` objects, registered names and file paths.
    protocol : {"cv10", "cv10x5", "cv5", "mulan10", "stratified10"}
    grids : dict, optional
        For a method's name, a parameter grid to tune for `tune_metric` inside each training fold.
    metrics : list of str, optional
        Those that get tables and figures. The returned frames always hold all twelve.
    output : path, optional
        A folder for the tables, figures and report. Without it nothing is written.
    store : path, optional
        Where predictions are kept; by default `output`/store.
    n_jobs, seed, progress

    Examples
    --------
    >>> result = compare(["mlknn", "dummy"], ["synthetic-dense"], "cv5")
    >>> result.summary.pivot(index="metric", columns="method", values="mean").shape
    (12, 2)
    """
    names, files = [], []
    for data in _listed(datasets):
        if isinstance(data, str) and not Path(data).suffix:
            names.append(quoted(register("dataset", data, [])))
        else:
            files.append(data if isinstance(data, Dataset) else os.fspath(data))
    config = compose_config(
        [f"dataset=[{','.join(names)}]", f"protocol={register('protocol', protocol, [])}"]
    )
    config["methods"] = _method_blocks(methods)
    for name, grid in (grids or {}).items():
        if name not in config["methods"]:
            raise unknown("method in grids:", name, config["methods"])
        config["methods"][name].update(_grid_=grid, _tune_metric_=tune_metric)
    store = store or (output and Path(output) / "store")
    config.update(data=files, output=output and os.fspath(output), store=store and os.fspath(store))
    config.update(metrics=list(metrics or config["metrics"]), n_jobs=n_jobs, seed=seed, progress=progress)

    messages: list[str] = []
    (results,) = run_jobs([config], print if progress else messages.append)
    for line in [
        *(message for message in messages if message.startswith("Not run")),
        *failure_lines(results),
    ]:
        warnings.warn(line, stacklevel=2)
    not_run = [name for name, data in results.datasets.items() if data is None]
    return Comparison(
        results.scores(results.methods), results.summary(results.methods), results.failures(), not_run
    )
