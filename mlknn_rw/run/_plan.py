"""From a study to the list of fits that it needs."""

from dataclasses import dataclass
from functools import cache
from itertools import product

from mlknn_rw.config._columns import Method
from mlknn_rw.config._errors import ConfigError
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._schema import DataFile, Protocol
from mlknn_rw.config._study import Study
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._metrics import check_takes_known
from mlknn_rw.run._cache_key import method_key
from mlknn_rw.run._console import Console
from mlknn_rw.run._datasets import Loader, is_registered
from mlknn_rw.run._digest import digest
from mlknn_rw.run._outside import outside_cell
from mlknn_rw.run._pickling import PickledMethod, pickle_method
from mlknn_rw.run._protocols import Fold, make_folds
from mlknn_rw.run._reference import digests_of, needs_no_data, reference_cell
from mlknn_rw.run._results import Cell, Results
from mlknn_rw.run._scoring import empty_cell


@dataclass(frozen=True)
class Fit:
    """One method on one fold, and where its scores go."""

    key: str
    split_key: str  # the same for fits that can share a task
    data: Dataset
    fold: Fold
    pickled: PickledMethod
    method: Method
    study: Study
    cell: Cell
    position: int

    @property
    def may_reuse(self) -> bool:
        key = self.pickled.key
        return not key.user_modules or (self.method.base in self.study.config.reuse and not key.obstacle)


@dataclass(frozen=True)
class Plan:
    results: Results  # empty, but for what came from outside or from a reference
    fits: list[Fit]
    folds: dict[str, list[Fold]]  # of each dataset

    def refit_notices(self) -> list[str]:
        """Says which methods the store does not spare, and how to change that."""
        refitted = {fit.method.base: fit.pickled.key.obstacle for fit in self.fits if not fit.may_reuse}
        lines = [f"{name} is fitted on every run, since {why}." for name, why in refitted.items() if why]
        if names := [name for name, why in refitted.items() if not why]:
            reuse = ",".join([*self.results.study.config.reuse, *names])
            lines.append(
                f"Your own code ({', '.join(names)}) is fitted on every run. To keep its results until its "
                f"parameters or the file of its class change, add reuse=[{reuse}]."
            )
        return lines


def _add_dataset(plan: Plan, data: Dataset, pickled: dict[FitSpec, PickledMethod], console: Console) -> None:
    study, name = plan.results.study, data.name
    config, source, data_key = study.config, study.sources[name], data.digest()
    all_folds = make_folds(
        config.protocol, data, config.seed, source.path if isinstance(source, DataFile) else name
    )
    is_published = is_registered(source)
    all_folds = [fold._replace(is_registered=is_published) for fold in all_folds]
    try:
        for metric in [] if data.known.all() else study.metrics.values():
            check_takes_known(metric)
    except ValueError as error:
        raise ConfigError(f"{name}: {error}") from None

    @cache
    def keyed_folds(protocol: Protocol) -> list[tuple[Fold, str]]:
        folds = (fold.with_changes(protocol) for fold in all_folds[: config.max_folds])
        return [(fold, digest(data_key, fold.digest(data), fold.seed, is_published)) for fold in folds]

    plan.folds[name] = [fold for fold, _ in keyed_folds(config.protocol)]
    if study.reference:
        plan.results.digests[name] = digests_of(data, [f.with_changes(config.protocol) for f in all_folds])
    slow = [method for method in config.slow.get(name, []) if method in study.methods and not config.run_slow]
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
        if run.spec not in pickled:
            pickled[run.spec] = pickle_method(run.spec, method_key(run.spec, method.name))
        one, folds = pickled[run.spec], keyed_folds(run.protocol)[: run.folds]
        cell = plan.results.cells[name, method.name] = empty_cell([fold for fold, _ in folds], study)
        plan.fits.extend(
            Fit(digest(split_key, one.key.name), split_key, data, fold, one, method, study, cell, at)
            for at, (fold, split_key) in enumerate(folds)
        )


def make_plan(study: Study, loader: Loader, console: Console) -> Plan:
    official = study.config.protocol.splitter == "official"
    wanted = [name for name in study.sources if not needs_no_data(study, name)]
    datasets = dict.fromkeys(study.sources) | {
        name: loader.load(name, study.sources[name], official) for name in wanted
    }
    plan = Plan(Results(study, datasets, [name for name in wanted if datasets[name] is None]), [], {})
    pickled: dict[FitSpec, PickledMethod] = {}
    for data in filter(None, datasets.values()):
        _add_dataset(plan, data, pickled, console)
    for pair in product(study.sources, study.methods):
        if cell := reference_cell(study, *pair, plan.results.digests.get(pair[0])):
            plan.results.cells[pair] = cell
    for part in study.outside:
        data_if_ours, folds = datasets.setdefault(part.dataset, None), plan.folds.get(part.dataset)
        plan.results.cells[part.dataset, part.method] = outside_cell(part, study, data_if_ours, folds)
    vouched = [fit.method.base for fit in plan.fits if fit.pickled.key.user_modules and fit.may_reuse]
    plan.results.vouched = sorted({*vouched, *(study.reference.vouched if study.reference else [])})
    return plan
