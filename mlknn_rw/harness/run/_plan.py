"""From a study to the list of fits that it needs."""

from dataclasses import dataclass
from functools import cache
from itertools import product

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.harness._console import Console
from mlknn_rw.harness._results import Cell, Results
from mlknn_rw.harness.config._columns import Method
from mlknn_rw.harness.config._schema import DataFile, Protocol, Registered
from mlknn_rw.harness.config._study import Study
from mlknn_rw.harness.reference._cells import digests_of, reference_cell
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
    def all_folds(protocol: Protocol) -> list[Fold]:
        return make_folds(protocol, data, config.seed, source.path if isinstance(source, DataFile) else name)

    @cache
    def keyed_folds(protocol: Protocol) -> list[tuple[Fold, str]]:
        return [
            (fold, digest(data_key, fold.train, fold.training_labels(data.Y), fold.test, fold.seed))
            for fold in all_folds(protocol)[: config.max_folds]
        ]

    plan.folds[name] = [fold for fold, _ in keyed_folds(config.protocol)]
    if study.reference:
        plan.results.digests[name] = digests_of(data, all_folds(config.protocol))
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


def _is_only_read(study: Study, name: str) -> bool:
    """Whether the reference has all that is wanted of a dataset, which then need not be downloaded."""
    is_used = any(dataset == name for dataset, _ in study.runs) or any(
        p.dataset == name for p in study.outside
    )
    return (
        bool(study.reference)
        and study.sources[name] == Registered()
        and not (is_used or study.config.export_folds)
    )


def _add_reference(plan: Plan) -> None:
    study, datasets = plan.results.study, plan.results.datasets
    for pair in product(study.sources, study.methods) if study.reference else []:
        name = pair[0]
        if (
            study.reference
            and pair in study.reference.read
            and (datasets[name] or study.sources[name] == Registered())
        ):
            plan.results.cells[pair] = reference_cell(study, *pair, plan.results.digests.get(name))


def make_plan(study: Study, loader: Loader, packer: Packer, console: Console) -> Plan:
    official = study.config.protocol.splitter == "official"
    wanted = [name for name in study.sources if not _is_only_read(study, name)]
    datasets = dict.fromkeys(study.sources) | {
        name: loader.load(name, study.sources[name], official) for name in wanted
    }
    plan = Plan(Results(study, datasets, [name for name in wanted if datasets[name] is None]), [], {})
    for data in filter(None, datasets.values()):
        _add_dataset(plan, data, packer, console)
    _add_reference(plan)
    for part in study.outside:
        data_if_ours, folds = datasets.setdefault(part.dataset, None), plan.folds.get(part.dataset)
        plan.results.cells[part.dataset, part.method] = outside_cell(part, study, data_if_ours, folds)
    return plan
