"""From a protocol's settings to the folds of a dataset."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import KFold

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._splitters import IterativeStratifiedKFold, MulanKFold
from mlknn_rw.harness._errors import ConfigError
from mlknn_rw.utils._types import Array
from mlknn_rw.utils._validation import check_choice, check_count


class Fold(NamedTuple):
    repeat: int
    number: int
    train: Array
    test: Array
    seed: int  # for whatever is random in a method


@dataclass(frozen=True)
class Protocol:
    splitter: str
    folds: int
    repeats: int

    def __post_init__(self) -> None:
        check_choice("protocol.splitter", self.splitter, ("random", "mulan", "stratified"))
        check_count("protocol.folds", self.folds, 2)
        check_count("protocol.repeats", self.repeats)

    def __str__(self) -> str:
        kind = {"random": "random", "mulan": "Mulan's", "stratified": "stratified"}[self.splitter]
        repeats = f"{self.repeats} repeats of " if self.repeats > 1 else ""
        return f"{repeats}{self.folds}-fold cross-validation ({kind} folds)"

    def split(self, data: Dataset, seed: int, source: str) -> list[Fold]:
        """A dataset that comes as a training and a test file keeps that one split."""
        rows = np.arange(len(data.Y))
        if data.n_train is not None:
            return [Fold(0, 0, rows[: data.n_train], rows[data.n_train :], _derived(seed, 0, 1))]
        if self.folds > len(rows):
            raise ConfigError(
                f"{source}: it has {len(rows)} rows, too few for {self.folds} folds; lower protocol.folds."
            )
        folds = []
        for repeat in range(self.repeats):
            if self.splitter == "mulan":
                splitter = MulanKFold(self.folds, random_state=1 + repeat)
            elif self.splitter == "stratified":
                splitter = IterativeStratifiedKFold(self.folds, random_state=_derived(seed, repeat, 0))
            else:
                splitter = KFold(self.folds, shuffle=True, random_state=_derived(seed, repeat, 0))
            for number, (train, test) in enumerate(splitter.split(rows, data.Y)):
                if not len(test):
                    raise ConfigError(f"{source}: fold {number} has no test row; lower protocol.folds.")
                folds.append(Fold(repeat, number, train, test, _derived(seed, repeat, number + 1)))
        return folds


def _derived(*numbers: int) -> int:
    return int(np.random.SeedSequence(numbers).generate_state(1)[0] >> 1)
