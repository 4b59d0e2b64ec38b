"""From a protocol to the folds of a dataset."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, KFold, ShuffleSplit, TimeSeriesSplit

from mlknn_rw.config._errors import ConfigError, one_line
from mlknn_rw.config._schema import Protocol
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.evaluation._splitters import IterativeStratifiedKFold, MulanKFold
from mlknn_rw.run._digest import digest
from mlknn_rw.utils._seeding import global_seed
from mlknn_rw.utils._types import Array


class Fold(NamedTuple):
    repeat: int
    number: int
    train: Array
    test: Array
    seed: int  # for whatever is random in a method
    is_registered: bool = False  # on such a dataset, the shipped methods keep their published tie rules
    changes: tuple[float, float, float] = (0, 0, 0)  # the shares of labels to flip, to set to 0 and to hide

    def with_changes(self, protocol: Protocol) -> "Fold":
        """With the protocol's changes to the training rows. A larger fraction keeps these rows too."""
        order = np.random.default_rng([self.seed, 1]).permutation(len(self.train))
        kept = np.sort(order[: max(1, round(protocol.train_fraction * len(order)))])
        return self._replace(
            train=self.train[kept],
            changes=(protocol.label_noise, protocol.positives_missing, protocol.label_missing),
        )

    def digest(self, data: Dataset) -> str:
        """Of what a method is trained and tested on, but for the features."""
        return digest(self.train.astype(np.int64), self.training_labels(data), self.test.astype(np.int64))

    def training_labels(self, data: Dataset) -> Array:
        """NaN where a label is unknown. A larger share of any change reaches the same cells, and others."""
        flipped, zeroed, hidden = (
            np.random.default_rng([self.seed, 2 + at]).random(data.Y.shape)[self.train] < share
            if share
            else False
            for at, share in enumerate(self.changes)
        )
        labels = np.where(zeroed, 0, data.Y[self.train] ^ flipped)
        return with_unknown(labels, data.known[self.train] & np.logical_not(hidden))

    def test_labels(self, data: Dataset) -> Array:
        return with_unknown(data.Y[self.test].astype(np.int8), data.known[self.test])


def with_unknown(labels: Array, known: Array) -> Array:
    return labels if known.all() else np.where(known, labels, np.float32("nan"))


def _derived(*numbers: int) -> int:
    return int(np.random.SeedSequence(numbers).generate_state(1)[0] >> 1)


def _custom_splits(splitter: Any, data: Dataset, state: int) -> Iterable[tuple[Array, Array]]:
    """A splitter's folds, if they are a fair test."""
    splitter, rows = deepcopy(splitter), np.arange(len(data.Y))
    if getattr(splitter, "random_state", 0) is None:
        splitter.random_state = state
    try:
        folds = [
            (rows[train], rows[test])
            for train, test in splitter.split(data.X.copy(), data.Y.copy(), data.groups)
        ]
    except Exception as error:
        raise ValueError(f"{type(splitter).__name__} failed with {one_line(error)}") from None
    if not folds:
        raise ValueError(f"{type(splitter).__name__} gave no fold.")
    for number, (train, test) in enumerate(folds):
        if np.isin(test, train).any() or len(np.unique(test)) < len(test):
            raise ValueError(f"fold {number} tests a row twice, or tests one that it trains on.")
        if data.groups is not None and np.isin(data.groups[test], data.groups[train]).any():
            raise ValueError(
                f"fold {number} splits a group; use a splitter that takes groups, such as GroupKFold."
            )
    return folds


def _ordered_splits(n_folds: int, data: Dataset) -> Iterable[tuple[Array, Array]]:
    """The earlier rows of a group that is being tested are left out of the training."""
    groups = np.arange(len(data.Y)) if data.groups is None else data.groups
    for train, test in TimeSeriesSplit(n_folds).split(data.Y):
        yield train[~np.isin(groups[train], groups[test])], test


def _splits(protocol: Protocol, data: Dataset, seed: int, repeat: int) -> Iterable[tuple[Array, Array]]:
    rows, state, groups = np.arange(len(data.Y)), _derived(seed, repeat, 0), data.groups
    if protocol.is_custom:
        with global_seed(state):
            return _custom_splits(protocol.splitter, data, state)
    if protocol.splitter == "ordered":
        return _ordered_splits(protocol.folds, data)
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
    for fold in (fold for fold in folds if not (len(fold.test) and len(fold.train))):
        raise ValueError(
            f"fold {fold.number} has no {'training' if len(fold.test) else 'test'} row; use fewer folds."
        )
    return folds


def make_folds(protocol: Protocol, data: Dataset, seed: int, source: str) -> list[Fold]:
    """Before any change to their training rows. A fixed split is kept. `source` is for messages."""
    try:
        return _whole_folds(protocol, data, seed)
    except ValueError as error:
        raise ConfigError(f"{source}: {error}") from None
