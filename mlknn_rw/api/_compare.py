"""The harness as a Python function."""

import os
import warnings
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.api._pipeline import make_job, run_jobs
from mlknn_rw.config._catalogue import Catalogue
from mlknn_rw.config._compose import compose_job
from mlknn_rw.config._errors import ConfigError, check_known
from mlknn_rw.config._overrides import quoted
from mlknn_rw.data._read import read_dataset
from mlknn_rw.report._findings import failure_lines
from mlknn_rw.run._comparison import Comparison, comparison
from mlknn_rw.run._console import Console


def _listed(value: Any) -> list[Any]:
    is_several = isinstance(value, list | tuple | Set | np.ndarray | pd.Index)
    return list(map(_plain, value if is_several else [] if value is None else [value]))


def _is_frame(data: Any) -> bool:
    return hasattr(data, "columns")  # of pandas or polars


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.item() if isinstance(value, np.generic) else value


def method_blocks(methods: Any, catalogue: Catalogue) -> dict[str, dict[str, Any]]:
    blocks: dict[str, dict[str, Any]] = {}
    for given, method in (
        methods.items() if isinstance(methods, Mapping) else ((None, m) for m in _listed(methods))
    ):
        if isinstance(method, str):
            ((name, block),) = compose_job([f"method={quoted(method)}"], catalogue).values["methods"].items()
        else:
            name, block = type(method).__name__, {"_estimator_": method}
        if given is not None:
            name, block = str(given), {**block, "_label_": str(given)}
        if name in blocks:
            raise ConfigError(f"Two methods are called {name!r}; pass a dict to name them.")
        blocks[name] = block
    return blocks


def protocol_block(given: Any, named: dict[str, Any]) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given) if {"splitter", "_target_"} & set(given) else named | dict(given)
    if not isinstance(given, str) and (isinstance(given, type) or not hasattr(given, "split")):
        raise ConfigError(f"protocol must be a name, a dict or a splitter such as KFold(5), not {given!r}.")
    return named if isinstance(given, str) else {"splitter": given}


def compare(
    methods: Any = (),
    datasets: Any = (),
    protocol: Any = "cv10",
    *,
    grids: Mapping[str, Any] | None = None,
    tune_metric: Any = "f_macro",
    metrics: Sequence[Any] | None = None,
    output: str | os.PathLike[str] | None = None,
    store: str | os.PathLike[str] | None = None,
    n_jobs: int = 1,
    seed: int = 0,
    progress: bool = False,
    labels: Any = None,
    drop: Sequence[str] | None = None,
    groups: str | None = None,
    unknown: Any = None,
    kinds: Mapping[Any, str] | None = None,
    tag_separator: str | None = None,
    header: bool | None = None,
    outside: Any = None,
    export_folds: bool = False,
    time_limit: float | None = None,
    conventions: Any = "default",
    control: str | None = None,
    tables: str | Mapping[str, Any] = "plain",
    reuse: Sequence[str] = (),
) -> Comparison:
    """Run methods on datasets over the same folds, as the ``mlknn-rw`` command does.

    Parameters
    ----------
    methods : list or dict
        Estimators and method names; a dict names them.
    datasets : list
        `Dataset` objects, DataFrames, registered names and file paths.
    protocol : str or splitter, default="cv10"
        How the rows are split: "cv10", "cv10x5", "cv5", "mulan10", "stratified10", "holdout", "ordered" or
        "official"; or a scikit-learn splitter. A dict holds the keys of ``protocol``, as in an experiment.
    grids : dict, optional
        For a method's name, a parameter grid to tune inside each training fold.
    tune_metric : str or callable, default="f_macro"
        What the grids are tuned for.
    metrics : list of str or callable, optional
        Those that get tables and figures: names, or functions ``f(Y, scores, predictions)``. The returned
        frames hold these and the first twelve.
    output : path, optional
        A folder for the tables, figures and report. Without it nothing is written.
    store : path, optional
        Where predictions are kept; by default ``output/store``.
    n_jobs : int, default=1
        Worker processes, or -1 for one on each core. With 1 and no `time_limit`, fits run in this process.
    seed : int, default=0
        Of the folds, and of anything random in a method.
    progress : bool, default=False
        Print what was read, and show a progress bar.
    labels, drop, groups, unknown, kinds, tag_separator, header : optional
        For the files and DataFrames among `datasets`, as in `read_dataset`.
    outside : path, DataFrame or list of them, optional
        Results made elsewhere: means, scores by fold, or predictions for exported folds.
    export_folds : bool, default=False
        Write the folds to ``output/folds``.
    time_limit : float, optional
        Seconds for each fit and its prediction.
    conventions : {"default", "mulan"} or Conventions, default="default"
        How ties and 0/0 are scored.
    control : str, optional
        The method that is tested against the rest.
    tables : {"plain", "journal"} or dict, default="plain"
        The style of the tables, by name or as its keys.
    reuse : list of str, optional
        Methods of your own whose stored results may be reused. By default they are fitted on every run.

    Returns
    -------
    Comparison
        The scores, their summary and any failures.

    Raises
    ------
    ConfigError
        Before any fit, for a slip in the arguments, or if a file of yours would be overwritten.

    Examples
    --------
    >>> result = compare(["mlknn", "dummy"], ["synthetic-dense"], "cv5")
    >>> result.summary.pivot(index="metric", columns="method", values="mean").shape
    (12, 2)
    """
    if export_folds and not output:
        raise ConfigError("export_folds needs an output folder.")
    given = _listed(datasets)
    reading: dict[str, Any] = {"labels": labels, "drop": drop, "groups": groups, "unknown": unknown}
    reading |= {"kinds": kinds, "tag_separator": tag_separator, "header": header}
    has_frames = any(map(_is_frame, given))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # The run repeats the notices.
        given = [read_dataset(data, **reading) if _is_frame(data) else data for data in given]
    names = [data for data in given if isinstance(data, str) and not Path(data).suffix]
    if has_frames and not any(isinstance(data, str) and data not in names for data in given):
        reading = {}
    catalogue, style = Catalogue([Path()]), tables if isinstance(tables, str) else "plain"
    words = [
        f"dataset=[{','.join(map(quoted, names))}]",
        f"protocol={quoted(protocol if isinstance(protocol, str) else 'cv10')}",
        f"tables={quoted(style)}",
    ]
    composed, blocks = compose_job(words, catalogue), method_blocks(methods, catalogue)
    check_known("method in grids:", grids or {}, blocks)
    check_known("control method", filter(None, [control]), [*blocks, *[str(control)] * (outside is not None)])
    for name, grid in (grids or {}).items():
        blocks[name].update(_grid_=grid, _tune_metric_=tune_metric)
    settings = {
        "methods": blocks,
        "protocol": protocol_block(protocol, composed.values["protocol"]),
        "reuse": _listed(reuse),
        "data": [data for data in given if data not in names],
        **reading,
        "outside": _listed(outside),
        "output": output,
        "store": store,
        "export_folds": export_folds,
        "progress": bool(progress),
        "n_jobs": n_jobs,
        "seed": seed,
        "time_limit": time_limit,
        "control": control,
        "conventions": conventions,
        "metrics": _listed(metrics) or composed.values["metrics"],
        "tables": composed.values["tables"] if isinstance(tables, str) else dict(tables),
    }
    composed.values.update({key: _plain(value) for key, value in settings.items()})
    composed.files = catalogue.files

    lines: list[str] = []
    console = Console(print if progress else lambda line: None, lines.append, lines.append)
    (results,) = run_jobs([make_job(composed)], Path(output).expanduser() if output else None, console)
    for line in [*lines, *failure_lines(results)]:
        warnings.warn(line, stacklevel=2)
    return comparison(results, list(results.methods), list(results.datasets))
