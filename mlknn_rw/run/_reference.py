"""From a reference's records to a run's cells, and back."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlknn_rw.config._errors import ConfigError
from mlknn_rw.config._imports import built_in_metric
from mlknn_rw.config._reference import CHANGED, EVERYTHING
from mlknn_rw.config._reference_files import FORMAT, SHIPPED, MethodFile, Record, read_reference
from mlknn_rw.config._schema import LIKE_FOR_LIKE, Registered
from mlknn_rw.config._study import Study
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.run._digest import data_digest, digest
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._results import NOT_TRIED, Cell, Failure, Results, total_seconds

_ROUNDING = 1e-9  # relative; a file holds ten digits


class Digests(NamedTuple):
    data: str
    folds: str


def digests_of(data: Dataset, folds: list[Fold]) -> Digests:
    return Digests(
        data_digest(data),
        digest([[fold.train.tolist(), fold.test.tolist(), fold.seed] for fold in folds]),
    )


def _cell(file: MethodFile, record: Record, study: Study) -> Cell:
    names, machine = file.fold_names(), file.machines[record.machine]
    cell = Cell(names[: study.config.max_folds], {LIKE_FOR_LIKE: {}}, record.test_to_train)
    cell.made_on, cell.time_limit = machine["hardware"]["processor"], file.time_limit
    cell.release = machine["versions"]["mlknn-rw"]
    if record.failure:
        cell.folds = names
        cell.errors = dict.fromkeys(range(len(names)), Failure("the reference keeps no score", NOT_TRIED))
        cell.errors[record.failure["fold"]] = Failure(record.failure["cause"], record.failure["kind"])
    else:
        common = {"by_metric": record.by_metric} | ({} if file.format == 1 else {"slowness": 1})
        cell.infos = [{"seconds": seconds, **common} for seconds in record.seconds[: len(cell.folds)]]
        cell.labels = record.labels if len(cell.infos) == len(record.seconds) else {}
        cell.folds = cell.folds[: len(cell.infos)]
    for metric in study.scored:
        values = record.scores.get(metric, [None] * len(names))
        cell.values[LIKE_FOR_LIKE][metric] = np.array(values[: len(cell.folds)], dtype=float)
    return cell


@cache
def _shipped_digests() -> set[tuple[str, str, str]]:
    files = read_reference(SHIPPED).values()
    return {(name, record.data, record.folds) for file in files for name, record in file.datasets.items()}


def _is_on_shipped_data(study: Study, dataset: str, method: str) -> bool:
    """Whether a record is known to be of the registered dataset, without reading that."""
    assert study.reference
    record = study.reference.files[method].datasets[dataset]
    is_shipped = (
        study.config.reference == SHIPPED or (dataset, record.data, record.folds) in _shipped_digests()
    )
    return is_shipped and study.sources[dataset] == Registered()


def needs_no_data(study: Study, dataset: str) -> bool:
    """Whether the reference has all that is wanted of a dataset, which then need not be downloaded."""
    is_used = dataset in {*(name for name, _ in study.runs), *(part.dataset for part in study.outside)}
    if not study.reference or is_used or study.config.export_folds:
        return False
    read = [pair for pair in study.reference.read if pair[0] == dataset]
    return bool(read) and all(_is_on_shipped_data(study, *pair) for pair in read)


def reference_cell(study: Study, dataset: str, method: str, digests: Digests | None) -> Cell | None:
    """None unless it is to be read, and can be checked. `digests` is None if the dataset was not loaded."""
    if not study.reference or (dataset, method) not in study.reference.read:
        return None
    if digests is None and not _is_on_shipped_data(study, dataset, method):
        return None
    file = study.reference.files[method]
    record = file.datasets[dataset]
    if digests not in (None, (record.data, record.folds)):
        assert digests
        word = EVERYTHING if study.sources[dataset] == Registered() else CHANGED
        raise ConfigError(
            f"The reference results do not hold for this run: {dataset} has other "
            f"{'data' if digests.data != record.data else 'folds'} than they were made on. "
            f"Add refit={word} to fit the methods here."
        )
    return _cell(file, record, study)


def _rounded(values: Any, digits: int) -> list[Any]:
    return [None if np.isnan(value) else float(f"{value:.{digits}g}") for value in values]


def _record(cell: Cell, digests: Digests, machine: int) -> Record:
    record = Record(*digests, machine, *_rounded([cell.test_to_train], 10))
    if tried := [at for at, failure in cell.errors.items() if failure.kind != NOT_TRIED]:
        return replace(record, failure={**cell.errors[min(tried)]._asdict(), "fold": min(tried)})
    return replace(
        record,
        seconds=_rounded([total_seconds(info) for info in cell.infos if info], 4),
        scores={
            metric: _rounded(values, 10)
            for metric, values in cell.values[LIKE_FOR_LIKE].items()
            if built_in_metric(metric)
        },
        by_metric=any(cell.each("by_metric")),
        labels=cell.labels | {"auc": _rounded(np.array(cell.labels["auc"], dtype=float), 4)},
    )


def _fitted_here(results: Results) -> list[tuple[str, str, Cell]]:
    main = results.main_methods()
    return [
        (dataset, method, results.cells[dataset, method])
        for dataset, method in results.study.runs
        if method in main and (dataset, method) in results.cells
    ]


def methods_to_file(results: Results) -> set[str]:
    """Those whose results are written in the reference's format, which needs a whole, named protocol."""
    config = results.study.config
    is_whole = results.study.reference and not config.max_folds and not config.protocol.is_custom
    return {method for _, method, _ in _fitted_here(results)} if is_whole else set()


def method_file(results: Results, method: str, machine: Any) -> MethodFile:
    """What was fitted here, with the reference's records of other datasets if it was made alike."""
    reference, limit = results.study.reference, results.study.config.time_limit
    assert reference
    file = reference.files.get(method)
    if file is None or file.time_limit != limit or file.format != FORMAT:
        file = MethodFile(method, reference.configurations[method], reference.rules, limit, [], {})
    machines = file.machines + [machine] * (machine not in file.machines)
    records = {
        dataset: _record(cell, results.digests[dataset], machines.index(machine))
        for dataset, name, cell in _fitted_here(results)
        if name == method
    }
    return replace(file, machines=machines, datasets=dict(sorted((file.datasets | records).items())))


def _largest_gap(cell: Cell, record: Record) -> tuple[str, float]:
    gaps = {"": 0.0}
    for metric in (
        metric for metric in cell.values[LIKE_FOR_LIKE] if metric in record.scores and built_in_metric(metric)
    ):
        ours = cell.values[LIKE_FOR_LIKE][metric]
        theirs = np.array(record.scores[metric][: len(ours)], dtype=float)
        differ = ~np.isclose(ours, theirs, rtol=_ROUNDING, atol=0, equal_nan=True)
        gaps[metric] = float(np.nan_to_num(np.abs(ours - theirs)[differ], nan=np.inf).max(initial=0))
    return max(gaps.items(), key=lambda item: item[1])


def check_refits(results: Results) -> pd.DataFrame:
    """A row for each refit that the reference also holds. The gap is the largest over metrics and folds."""
    files, rows = results.study.reference.files if results.study.reference else {}, []
    for dataset, method, cell in _fitted_here(results):
        record = files[method].datasets.get(dataset) if method in files else None
        if record is None or (record.data, record.folds) != results.digests[dataset]:
            continue
        here, there = cell.absence() or "finished", record.failure["kind"] if record.failure else "finished"
        metric, gap = _largest_gap(cell, record) if here == there == "finished" else ("", np.nan)
        rows.append((dataset, method, here, there, metric, gap, here == there and not gap > 0))
    columns = ["dataset", "method", "here", "reference", "metric", "gap", "same"]
    return pd.DataFrame(rows, columns=columns).astype({"same": bool})
