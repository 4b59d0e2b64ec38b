"""Finds labels that are among the features too, which would give every method a perfect score."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlknn_rw.data._cells import flag_value
from mlknn_rw.data._features import Features
from mlknn_rw.data._matrices import by_column, dense_column, recoded
from mlknn_rw.data._wording import fold, list_names
from mlknn_rw.utils._types import Array


def refuse_copies(
    features: Features, Y: Array, known: Array, names: list[str], kinds: Mapping[Any, str] | None, advice: str
) -> None:
    """A copy is a column with a label's name and values, or with it as a tag in just its rows.

    One may agree by chance, so it takes a copy of most labels. A column that `kinds` names is wanted.
    """
    varied = np.flatnonzero(Y.any(axis=0) & (known & (Y == 0)).any(axis=0))
    labels = {fold(names[label]): label for label in varied.tolist()}
    candidates: list[tuple[int, int, Array]] = []
    if named := [
        at for at, name in enumerate(features.names) if fold(name) in labels and at not in features.wide
    ]:
        matrix = by_column(features.matrix[:, named])
        for position, at in enumerate(named):
            values = dense_column(matrix, position)
            if at in features.categories:
                values = recoded(values, list(map(flag_value, features.categories[at])))
            candidates.append((at, labels[fold(features.names[at])], np.flatnonzero(values == 1)))
    for at in (at for at in features.wide if features.columns[at].kind == "tags"):
        rows: dict[str, list[int]] = {}
        for row, tags in enumerate(features.wide[at]):
            for tag in tags:
                rows.setdefault(tag, []).append(row)
        candidates += [(at, labels[fold(tag)], np.array(rows[tag])) for tag in rows if fold(tag) in labels]
    wanted = {fold(str(name)) for name in kinds or ()}
    copies = {
        label: features.names[at]
        for at, label, positives in candidates
        if fold(features.names[at]) not in wanted
        and np.array_equal(positives[known[positives, label]], np.flatnonzero(Y[:, label]))
    }
    if len(copies) > max(1, len(labels) / 2):
        columns = list_names(list(dict.fromkeys(copies.values())))
        raise ValueError(f"the features repeat the labels, in {columns}; {advice}, or keep them with kinds=")
