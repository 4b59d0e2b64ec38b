"""From a study to the list of fits that it needs."""

from dataclasses import dataclass
from functools import cache

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.harness._console import Console
from mlknn_rw.harness._results import Cell, Results
from mlknn_rw.harness.config._columns import Method
from mlknn_rw.harness.config._schema import DataFile, Protocol
from mlknn_rw.harness.config._study import Study
from mlknn_rw.harness.run._datasets import Loader
from mlknn_rw.harness.run._fingerprint import digest
from mlknn_rw.harness.run._outside import outside_cell
from mlknn_rw.harness.run._parcel import Packer, Parcel
from mlknn_rw.harness.run._protocols import Fold, make_folds
from mlknn_rw.harness.run._scoring import empty_cell


@dataclass(frozen=True)
class Fit:
    """One method on one fold, and where its scores go."""

    key: str
    split_key: str  # the same for fits that can share a task
    data: Dataset
    fold: Fold
    parcel: Parcel
    method: Method
    study: Study
    cell: Cell
    position: int


@dataclass(frozen=True)
class Plan:
    results: Results  # empty, but for what came from outside
    fits: list[Fit]
    folds: dict[str, list[Fold]]  # of each dataset


def _add_dataset(plan: Plan, data: Dataset, packer: Packer, console: Console) -> None:
    study, name = plan.results.study, data.name
    config, source = study.config, study.sources[name]
    data_key = digest(data.X, data.Y, data.categorical, data.word_columns, data.groups, data.label_names)

    @cache
    def keyed_folds(protocol: Protocol) -> list[tuple[Fold, str]]:
        folds = make_folds(protocol, data, config.seed, source.path if isinstance(source, DataFile) else name)
        return [
            (fold, digest(data_key, fold.train, fold.training_labels(data.Y), fold.test, fold.seed))
            for fold in folds[: config.max_folds]
        ]

    plan.folds[name] = [fold for fold, _ in keyed_folds(config.protocol)]
    slow = (
        [] if config.run_slow else [method for method in config.slow.get(name, []) if method in study.methods]
    )
    if slow:
        console.notice(
            f"Not run on {name} (over ten minutes): {', '.join(slow)}. Add run_slow=true to run it."
        )
    for method in study.methods.values():
        if (run := study.runs.get((name, method.name))) is None:
            continue
        if method.base in slow:
            plan.results.skipped[name, method.name] = "it takes over ten minutes; add run_slow=true"
            continue
        parcel, folds = packer.pack(run.recipe), keyed_folds(run.protocol)[: run.folds]
        cell = plan.results.cells[name, method.name] = empty_cell([fold for fold, _ in folds], study, data)
        plan.fits.extend(
            Fit(digest(split_key, parcel.key), split_key, data, fold, parcel, method, study, cell, at)
            for at, (fold, split_key) in enumerate(folds)
        )


def make_plan(study: Study, loader: Loader, packer: Packer, console: Console) -> Plan:
    official = study.config.protocol.splitter == "official"
    datasets = {name: loader.load(name, source, official) for name, source in study.sources.items()}
    plan = Plan(Results(study, datasets, [name for name, data in datasets.items() if data is None]), [], {})
    for data in filter(None, datasets.values()):
        _add_dataset(plan, data, packer, console)
    for part in study.outside:
        data_if_ours, folds = datasets.setdefault(part.dataset, None), plan.folds.get(part.dataset)
        plan.results.cells[part.dataset, part.method] = outside_cell(part, study, data_if_ours, folds)
    return plan
