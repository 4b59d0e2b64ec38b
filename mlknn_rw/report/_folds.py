"""Writes the folds for another tool to run on: row numbers, and ARFF files with Mulan's XML."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

import arff
import numpy as np
import pandas as pd
from scipy import sparse

from mlknn_rw.config._outside import DIGEST, PREDICTED, SCORE
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.report.tables._formats import save_frame
from mlknn_rw.report.tables._table import distinct_file_names
from mlknn_rw.run._outside import form_digests
from mlknn_rw.run._plan import Plan
from mlknn_rw.run._protocols import Fold
from mlknn_rw.run._split import Split, make_split
from mlknn_rw.utils._types import Array, Matrix

_SHARED_FILES = ("folds.csv", "labels.xml", "predictions.csv")


def _folders(plan: Plan) -> Iterator[tuple[str, Dataset, list[Fold]]]:
    for name, folder in distinct_file_names(
        plan.folds if plan.results.study.config.export_folds else []
    ).items():
        data = plan.results.datasets[name]
        assert data is not None
        yield f"folds/{folder}", data, plan.folds[name]


def _arff_name(fold: Fold, part: str) -> str:
    return f"repeat{fold.repeat}_fold{fold.number}_{part}.arff"


def fold_files(plan: Plan) -> set[str]:
    return {
        f"{folder}/{name}"
        for folder, _, folds in _folders(plan)
        for name in [
            *_SHARED_FILES,
            *(_arff_name(fold, part) for fold in folds for part in ("train", "test")),
        ]
    }


def _arff_names(labels: list[str], features: list[str]) -> list[str]:
    """Of the labels and then the features: all distinct, and free of what liac-arff does not escape."""
    taken: dict[str, None] = {}
    for name in [*labels, *features]:
        name = "".join("_" if c in "\"'\\" or not c.isprintable() else c for c in name) or "_"
        while name in taken:
            name += "_"
        taken[name] = None
    return list(taken)


def _attributes(split: Split) -> list[tuple[str, Any]]:
    """A category is written as its code. 0 comes first, since a sparse row leaves out the first value."""
    names, n_labels = (
        _arff_names(split.label_names, list(split.encoder.get_feature_names_out())),
        len(split.label_names),
    )
    X = sparse.vstack([sparse.csr_array(split.X_train), sparse.csr_array(split.X_test)], format="csc")
    kinds: list[Any] = ["NUMERIC"] * X.shape[1]
    for column in np.flatnonzero(split.encoder.categorical_):
        values = X.data[X.indptr[column] : X.indptr[column + 1]]
        kinds[column] = ["0", *map(_text, np.unique(values[values != 0]).tolist())]
    return [*zip(names[n_labels:], kinds, strict=True), *((label, ["0", "1"]) for label in names[:n_labels])]


def _text(value: float) -> str | None:
    return None if np.isnan(value) else repr(float(value) + 0.0).removesuffix(".0")


def _rows(X: Matrix, Y: Array) -> list[Any]:
    if not sparse.issparse(X):
        return [list(map(_text, row)) for row in np.hstack([X, Y]).tolist()]
    table = sparse.lil_array(sparse.hstack([X, sparse.csr_array(Y)], format="csr").sorted_indices())
    return [
        dict(zip(at, map(_text, values), strict=True))
        for at, values in zip(table.rows, table.data, strict=True)
    ]


def _write_dataset(folder: Path, data: Dataset, folds: list[Fold]) -> None:
    folder.mkdir(parents=True)
    n_labels = len(data.label_names)
    for fold in folds:
        split = make_split(data, fold)  # the very arrays that our methods get
        attributes = _attributes(split)
        for part, X, Y in (
            ("train", split.X_train, split.Y_train),
            ("test", split.X_test, fold.test_labels(data)),
        ):
            with (folder / _arff_name(fold, part)).open("w", encoding="utf-8") as file:
                arff.dump(
                    {"relation": f"fold: -C -{n_labels}", "attributes": attributes, "data": _rows(X, Y)}, file
                )
    labels = "".join(f"<label name={quoteattr(name)}></label>\n" for name, _ in attributes[-n_labels:])
    (folder / "labels.xml").write_text(
        f'<?xml version="1.0" encoding="utf-8"?>\n<labels xmlns="http://mulan.sourceforge.net/labels">\n{labels}</labels>\n',
        encoding="utf-8",
    )
    index = pd.concat(
        pd.DataFrame({"repeat": fold.repeat, "fold": fold.number, "part": part, "row": rows})
        for fold in folds
        for part, rows in (("train", fold.train), ("test", fold.test))
    )
    weights = {} if data.sample_weight is None else {"weight": data.sample_weight[index["row"]]}
    save_frame(index.assign(**weights), folder / "folds.csv")
    blanks = [prefix + name for prefix in (PREDICTED, SCORE) for name in data.label_names]
    form = index[index["part"] == "test"].assign(dataset=data.name, method="").reset_index(drop=True)
    form[DIGEST] = np.repeat(form_digests(data, folds), [len(fold.test) for fold in folds])
    save_frame(
        form.reindex(columns=["dataset", "method", "repeat", "fold", "row", DIGEST, *blanks]),
        folder / "predictions.csv",
    )


def write_folds(plan: Plan, output: Path) -> None:
    for folder, data, folds in _folders(plan):
        _write_dataset(output / folder, data, folds)
