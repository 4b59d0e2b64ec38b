"""One JSON file of scores for each method. docs/studies/benchmark.md describes the format."""

import json
import re
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.config._errors import ConfigError, one_line

FORMAT = 2
SHIPPED = "shipped"


@dataclass(frozen=True)
class Record:
    """One method on one dataset: every fold's seconds and scores, or else why there are none."""

    data: str  # a digest
    folds: str  # likewise
    machine: int  # a place in `machines`
    test_to_train: float
    seconds: list[float] = field(default_factory=list)
    scores: dict[str, list[float | None]] = field(default_factory=dict)  # None where undefined
    failure: dict[str, Any] | None = None  # `kind`, `cause` and the `fold`'s place
    by_metric: bool = False  # whether each metric had the decision rule that suits it
    labels: dict[str, list[Any]] = field(default_factory=dict)  # each label's name, counts and AUC


@dataclass(frozen=True)
class MethodFile:
    method: str
    configuration: dict[str, Any]
    rules: dict[str, Any]  # `seed`, `protocol` and `conventions`
    time_limit: float | None
    machines: list[dict[str, Any]]  # each with `hardware` and `versions`
    datasets: dict[str, Record]
    format: int = FORMAT

    def fold_names(self) -> list[tuple[int, int]]:
        protocol = self.rules["protocol"]
        return [(repeat, fold) for repeat in range(protocol["repeats"]) for fold in range(protocol["folds"])]

    def text(self) -> str:
        """With each innermost list on one line, so that a change is easy to review."""
        text = json.dumps({"format": self.format, **asdict(self)}, indent=1, allow_nan=False)
        flat = re.sub(r"\[\n(?: *[^ {\[\]].*\n)+? *\]", lambda found: re.sub(r"\n *", "", found[0]), text)
        return flat + "\n"


def in_format_1(configuration: Any) -> Any:
    """A method's parameters, less what tells them from those of the same method in a file of format 1.

    Then, ties went by the published rule, mostly with no parameter, and the dummy was scikit-learn's.
    """
    if configuration == {"_target_": "mlknn_rw.LabelFrequency"}:
        return {"_target_": "sklearn.dummy.DummyClassifier", "strategy": "prior"}
    if isinstance(configuration, list):
        return list(map(in_format_1, configuration))
    if not isinstance(configuration, dict):
        return (
            configuration.removesuffix("_if_registered") if isinstance(configuration, str) else configuration
        )
    pairs = ((key, in_format_1(value)) for key, value in configuration.items())
    return dict(pair for pair in pairs if pair != ("ties", "first"))


def _read(file: Any) -> MethodFile:
    try:
        held = json.loads(file.read_bytes())
        if (version := held["format"]) > FORMAT:
            raise ValueError(f"its format, {version}, needs a later mlknn-rw")
        records = {name: Record(**record) for name, record in held.pop("datasets").items()}
        found = MethodFile(**held, datasets=records)
        for name, record in records.items():
            lengths = {len(record.seconds), *map(len, record.scores.values())}
            if len(lengths) > 1 or not (record.failure or record.scores):
                raise ValueError(f"{name} lacks some scores or seconds")
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ConfigError(f"{file} cannot be read as reference results: {one_line(error)}") from None
    return found


def read_reference(where: str) -> dict[str, MethodFile]:
    """By method. `where` is SHIPPED or a folder."""
    folder: Any = (
        files("mlknn_rw._experiments") / "reference" if where == SHIPPED else Path(where).expanduser()
    )
    if not folder.is_dir():
        raise ConfigError(f"reference={where}: no such folder.")
    by_method: dict[str, MethodFile] = {}
    for file in sorted((file for file in folder.iterdir() if file.name.endswith(".json")), key=str):
        found = _read(file)
        if by_method.setdefault(found.method, found) is not found:
            raise ConfigError(f"{folder} has two files for {found.method}; remove one.")
    return by_method


def reference_results(*, seconds: bool = False) -> pd.DataFrame:
    """The benchmark's shipped scores: every built-in metric on every fold of its 30 datasets.

    Nothing is downloaded.

    Parameters
    ----------
    seconds : bool, default=False
        Add the metric ``"seconds"``: the time to fit and predict, scaled to the standard machine.

    Returns
    -------
    DataFrame
        `dataset, method, repeat, fold, metric, value`, as in ``scores.csv``. A method that timed out on a
        dataset has no rows for it, so a mean over a method's rows may leave out the hardest datasets.
    """
    shipped = read_reference(SHIPPED).values()
    # Only the best methods have the further datasets, which would skew their means.
    shared = set.intersection(*(set(file.datasets) for file in shipped))
    rows = [
        (dataset, file.method, *fold, metric, np.nan if value is None else float(value))
        for file in shipped
        for dataset, record in file.datasets.items()
        if dataset in shared
        for metric, values in (record.scores | ({"seconds": list(record.seconds)} if seconds else {})).items()
        for fold, value in zip(file.fold_names(), values, strict=False)
    ]
    return pd.DataFrame(rows, columns=["dataset", "method", "repeat", "fold", "metric", "value"])
