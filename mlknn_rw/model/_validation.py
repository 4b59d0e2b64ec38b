"""Runs methods on held-out rows, as the harness does, to choose one and to say what it will score."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pandas as pd
from tqdm import tqdm

from mlknn_rw.config._errors import ConfigError
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._schema import Config, Protocol
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._encoder import TableEncoder
from mlknn_rw.evaluation._metrics import Metric, score
from mlknn_rw.learners._copies import Copies
from mlknn_rw.model._errors import FitError
from mlknn_rw.model._estimate import Estimate, estimate
from mlknn_rw.run._backends import FitRequest, Task, run_tasks
from mlknn_rw.run._cache_key import method_key
from mlknn_rw.run._console import Console
from mlknn_rw.run._executor import Fitted, Limit
from mlknn_rw.run._pickling import pickle_method
from mlknn_rw.run._protocols import Fold, make_folds
from mlknn_rw.run._results import Failure


def check_protocol(protocol: Protocol) -> None:
    if protocol.splitter not in ("random", "holdout", "ordered") or protocol.changes_training:
        raise ConfigError(
            f"train cannot use {protocol}. Its protocol is cv5, cv10, cv10x5, holdout or ordered, with the "
            "training rows as they are."
        )


def with_copies_grouped(data: Dataset) -> Dataset:
    """A row that is held out while its copy stays in is not new. A fixed split is the user's to make."""
    if data.n_train:
        return data
    return data.replace(groups=Copies(TableEncoder().fit_transform(data.features()), data.groups).groups)


@dataclass(frozen=True)
class Validation:
    data: Dataset
    is_registered: bool
    config: Config
    console: Console

    def _outcomes(self, specs: dict[str, FitSpec], folds: list[Fold]) -> Iterator[tuple[str, Fold, Fitted]]:
        config, names = self.config, list(specs)
        requests = [FitRequest(pickle_method(specs[n], method_key(specs[n], n)), Limit()) for n in names]
        tasks = [
            Task(
                self.data,
                fold._replace(is_registered=self.is_registered),
                {f"{number} {at}": request for at, request in enumerate(requests)},
            )
            for number, fold in enumerate(folds)
        ]
        n_jobs = config.n_jobs if len(tasks) > 1 and all(r.method.pickled for r in requests) else 1
        with (
            closing(run_tasks(tasks, config.backend, n_jobs, in_worker=False)) as outcomes,
            tqdm(total=len(folds) * len(names), unit="fit", disable=not config.progress, smoothing=0) as bar,
        ):
            for key, outcome in outcomes:
                number, at = map(int, key.split())
                if isinstance(outcome, Failure):
                    raise FitError(f"{names[at]} failed: {outcome.cause}")
                for line in outcome.info["warnings"]:
                    self.console.warn(f"{names[at]}: {line}")
                bar.update()
                yield names[at], folds[number], outcome

    def _folds(self, data: Dataset) -> list[Fold]:
        return make_folds(self.config.protocol, data, self.config.seed, data.name)

    def _best(self, specs: dict[str, FitSpec], folds: list[Fold], metric: Metric) -> str:
        """The first of the best, by its mean over the folds."""
        values = pd.DataFrame(float("nan"), [f"{fold.repeat} {fold.number}" for fold in folds], list(specs))
        for name, fold, fitted in self._outcomes(specs, folds):
            found = score(fold.test_labels(self.data), fitted.scores, fitted.predictions, metrics=metric)
            values.loc[f"{fold.repeat} {fold.number}", name] = found[metric.name]
        means = values.mean().dropna().sort_values(ascending=metric.lower_is_better, kind="stable")
        if means.empty:
            raise ConfigError(f"{metric.name} is undefined on every fold, so no method can be chosen.")
        self.console.say(f"{metric.name}, by {self.config.protocol}, on the rows that choose the method:")
        for method, mean in means.items():
            self.console.say(f"  {method:{max(18, *map(len, specs))}} {mean:.4f}")
        return str(means.index[0])

    def choose_and_estimate(self, specs: dict[str, FitSpec], metric: Metric) -> tuple[str, Estimate]:
        """With several methods, the last fold's test rows stay out of the choice, and give the figures."""
        grouped, name = with_copies_grouped(self.data), next(iter(specs))
        folds = self._folds(grouped)
        source = "the test file" if self.data.n_train else str(self.config.protocol)
        if len(specs) > 1:
            source = f"the last fold of {source}" if len(folds) > 1 else source
            folds, rows = folds[-1:], folds[-1].train
            inner = self._folds(with_copies_grouped(grouped.take(rows)))
            name = self._best(
                specs, [f._replace(train=rows[f.train], test=rows[f.test]) for f in inner], metric
            )
        outcomes = ((fold, fitted) for _, fold, fitted in self._outcomes({name: specs[name]}, folds))
        return name, estimate(grouped, outcomes, source)
