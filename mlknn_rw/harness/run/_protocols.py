"""From a protocol to the folds of a dataset."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, KFold, ShuffleSplit

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._splitters import IterativeStratifiedKFold, MulanKFold
from mlknn_rw.harness._errors import ConfigError
from mlknn_rw.harness.config._schema import Protocol
from mlknn_rw.utils._types import Array


class Fold(NamedTuple):
    repeat: int
    number: int
    train: Array
    test: Array
    seed: int  # for whatever is random in a method
    label_noise: float = 0.0

    def training_labels(self, Y: Array) -> Array:
        """With noise, each entry is flipped with that chance. More noise flips these entries and others."""
        labels = np.asarray(Y[self.train])
        if not self.label_noise:
            return labels
        draws = np.random.default_rng([self.seed, 2]).random(Y.shape)[self.train]
        return np.where(draws < self.label_noise, 1 - labels, labels)


def _derived(*numbers: int) -> int:
    return int(np.random.SeedSequence(numbers).generate_state(1)[0] >> 1)


def _splits(protocol: Protocol, data: Dataset, seed: int, repeat: int) -> Iterable[tuple[Array, Array]]:
    rows, state, groups = np.arange(len(data.Y)), _derived(seed, repeat, 0), data.groups
    if protocol.splitter == "holdout":
        kind = ShuffleSplit if groups is None else GroupShuffleSplit
        return kind(1, test_size=protocol.test_size, random_state=state).split(rows, groups=groups)
    if protocol.splitter == "random":
        kind = KFold if groups is None else GroupKFold
        return kind(protocol.folds, shuffle=True, random_state=state).split(rows, groups=groups)
    if groups is not None:
        raise ValueError(f"{protocol.splitter} folds cannot keep groups whole; use cv5, cv10 or holdout.")
    if protocol.splitter == "mulan":
        return MulanKFold(protocol.folds, random_state=1 + repeat).split(rows)
    return IterativeStratifiedKFold(protocol.folds, random_state=state).split(rows, data.Y)


def _whole_folds(protocol: Protocol, data: Dataset, seed: int) -> list[Fold]:
    rows = np.arange(len(data.Y))
    if data.n_train is not None:
        train, test = rows[: data.n_train], rows[data.n_train :]
        if data.groups is not None and np.isin(data.groups[test], data.groups[train]).any():
            raise ValueError("a group has rows in both the training and the test file.")
        return [Fold(0, 0, train, test, _derived(seed, 0, 1))]
    if protocol.splitter == "official":
        raise ValueError("protocol=official needs its test file: add test=FILE.")
    count, unit = (len(rows), "rows") if data.groups is None else (len(np.unique(data.groups)), "groups")
    if protocol.folds > count:
        raise ValueError(f"it has {count} {unit}, too few for {protocol.folds} folds; lower protocol.folds.")
    folds = [
        Fold(repeat, number, train, test, _derived(seed, repeat, number + 1))
        for repeat in range(protocol.repeats)
        for number, (train, test) in enumerate(_splits(protocol, data, seed, repeat))
    ]
    for fold in (fold for fold in folds if not len(fold.test)):
        raise ValueError(f"fold {fold.number} has no test row; lower protocol.folds.")
    return folds


def _thinned(fold: Fold, fraction: float) -> Array:
    """A smaller fraction's rows are among a larger one's, and keep their order."""
    order = np.random.default_rng([fold.seed, 1]).permutation(len(fold.train))
    return fold.train[np.sort(order[: max(1, round(fraction * len(order)))])]


def make_folds(protocol: Protocol, data: Dataset, seed: int, source: str) -> list[Fold]:
    """A dataset that comes as a training and a test file keeps that one split. `source` is for messages."""
    try:
        folds = _whole_folds(protocol, data, seed)
    except ValueError as error:
        raise ConfigError(f"{source}: {error}") from None
    return [
        fold._replace(train=_thinned(fold, protocol.train_fraction), label_noise=protocol.label_noise)
        for fold in folds
    ]
