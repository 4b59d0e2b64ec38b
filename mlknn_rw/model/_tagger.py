"""A trained model, as Python programs use it."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.data._dataset import Dataset, DatasetError
from mlknn_rw.data._encoder import TableEncoder
from mlknn_rw.data._read import Options
from mlknn_rw.learners._names import label_position
from mlknn_rw.learners.label_adaptive._label_adaptive import LabelAdaptiveKNN
from mlknn_rw.model._explanations import Explainer
from mlknn_rw.model._file import read_model, write_model
from mlknn_rw.model._importance import column_importance, with_rows_held_out
from mlknn_rw.model._rows import NewRows, read_rows
from mlknn_rw.model._rule import decision_layer
from mlknn_rw.model._settings import public_path
from mlknn_rw.model._tagging import Tagging
from mlknn_rw.model._trained import TrainedModel
from mlknn_rw.utils._validation import check_count


def _warn(lines: Iterable[str]) -> None:
    for line in lines:
        warnings.warn(line, stacklevel=3)


class Tagger:
    """A trained model, from `train` or `load_model`. It holds its training rows. Print it for a summary.

    Parameters
    ----------
    model : object
        Made by those two functions.
    """

    def __init__(self, model: TrainedModel) -> None:
        self._model, self._fitted = model, model.fitted

    @property
    def method(self) -> str:
        """The name of the method that was chosen."""
        return self._model.method

    @property
    def data(self) -> Dataset:
        """The training rows."""
        return self._fitted.training.data

    @property
    def label_names(self) -> list[str]:
        """The labels that it can predict."""
        return list(self.data.label_names)

    @property
    def encoder(self) -> TableEncoder:
        """Turns a table into the input of `estimator`."""
        return self._fitted.training.split.encoder

    @property
    def estimator(self) -> Any:
        """The fitted estimator. Do not change it: train again for another target."""
        return self._fitted.estimator

    @property
    def expected(self) -> pd.DataFrame:
        """For each metric, the `value` to expect on new rows, and the `margin` of its 95% interval."""
        return pd.DataFrame(self._model.estimate.figures, ["value", "margin"]).T.rename_axis("metric")

    def __repr__(self) -> str:
        return str(self._model)

    def _read(self, data: Any, header: bool | None = None, with_labels: bool = False) -> NewRows:
        return read_rows(data, self.data, Options(header=header), with_labels=with_labels)

    def predict(
        self, data: Any, *, explain: bool = False, header: bool | None = None, progress: bool = False
    ) -> pd.DataFrame:
        """Tag new rows.

        Parameters
        ----------
        data : path, DataFrame or Dataset
            Its columns are matched by name. It needs no labels.
        explain : bool, default=False
            Add the column `explanation`, which puts the result of `explain` in words.
        header : bool, optional
            Whether a CSV file or workbook has a header. By default it has one if the training file had.
        progress : bool, default=False
            Show a progress bar.

        Returns
        -------
        DataFrame
            The rows in order, with their columns, then `predicted_tags`, and `predicted:LABEL` and
            `score:LABEL` for each label. A DataFrame keeps its index, and a CSV file's cells stay text.
        """
        tagging = Tagging(self._fitted, self._read(data, header), bool(explain))
        _warn(tagging.notices)
        return pd.concat(tagging.batches(progress))

    def explain(self, data: Any, label: str | None = None) -> pd.DataFrame:
        """Say why rows get their tags.

        Parameters
        ----------
        data : path, DataFrame or Dataset
            As in `predict`.
        label : str, optional
            Explain this label in every row, predicted or not. By default each predicted tag is explained.

        Returns
        -------
        DataFrame
            One line for each `row` (a position in `data`) and `label`, with its `score`. `features` maps up
            to three names to how far the score falls without that feature. `training_rows` has the positions
            in `Tagger.data` of up to three of the nearest rows with that label.
        """
        names, rows, explainer, tables = self.label_names, self._read(data), Explainer(self._fitted), []
        only = None if label is None else np.arange(len(names)) == label_position(label, names, len(names))
        _warn(rows.table.notices)
        for batch in self._fitted.batches(len(rows.features)):
            X = self.encoder.transform(features := rows.features.take(batch))
            scores, predictions = self._fitted.predict(X)
            wanted = predictions == 1 if only is None else np.broadcast_to(only, scores.shape)
            tables.append(table := explainer.explain(features, X, scores, wanted))
            table["row"] += batch.start
        return pd.concat(tables, ignore_index=True)

    def describe_labels(self) -> pd.DataFrame:
        """Say how well each label is predicted.

        Returns
        -------
        DataFrame
            By label: its `positives` in training, and its `precision`, `recall` and `f` on the held-out rows.
            A method with thresholds adds `threshold`, and `LabelAdaptiveKNN` adds `key_feature`, by name.
        """
        columns = {"positives": self.data.Y.sum(axis=0), **self._model.estimate.by_label}
        if (layer := decision_layer(self.estimator)[1]) is not None:
            columns["threshold"] = layer.thresholds_
        if isinstance(self.estimator, LabelAdaptiveKNN):
            table = self.estimator.describe_labels(feature_names=self.encoder.get_feature_names_out())
            columns["key_feature"] = table["key_feature_name"].to_numpy()
        return pd.DataFrame(columns, pd.Index(self.label_names, name="label"))

    def column_importance(self, data: Any = None, *, n_repeats: int = 3) -> pd.DataFrame:
        """Measure how much each label depends on each column, by shuffling one column at a time.

        Parameters
        ----------
        data : path, DataFrame or Dataset, optional
            Labelled rows that the model was not trained on. By default the method is fitted once more,
            without a fifth of its training rows, and is measured on those.
        n_repeats : int, default=3
            The shuffles of each column. Each takes a prediction of all the rows.

        Returns
        -------
        DataFrame of shape (n_columns, n_labels)
            How far the label's AUC falls. It is NaN for a label that has one class in those rows.
        """
        check_count("n_repeats", n_repeats)
        if data is None:
            return column_importance(*with_rows_held_out(self._fitted), n_repeats)
        rows = self._read(data, with_labels=True)
        _warn(rows.table.notices)
        if rows.outcomes is None:
            raise DatasetError(f"{rows.table.path}: has none of the model's labels, which importance needs")
        return column_importance(self._fitted, rows.features, rows.truth(slice(None)), n_repeats)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model file, whole or not at all. It holds the training rows, so guard it as you do them.

        Parameters
        ----------
        path : path
            It may replace an earlier model, and no other file.

        Raises
        ------
        ModelError
            If another file is in the way, or a parameter of the method cannot be written down.
        """
        _warn(write_model(Path(path).expanduser(), self._model))


def load_model(path: str | os.PathLike[str], *, trusted: Any = (), refit: bool = False) -> Tagger:
    """Open a model file, from this release or an earlier one. No code in it or named by it is run.

    If other code saved it, the method is fitted again on the rows in the file, with a warning.

    Parameters
    ----------
    path : path
        A file from `Tagger.save` or ``mlknn-rw train``.
    trusted : list of classes, functions or import paths, optional
        Those of your own that the model may use.
    refit : bool, default=False
        Fit the method again, and leave the file's fitted state unread.

    Returns
    -------
    Tagger

    Raises
    ------
    ModelError
        If the file is damaged or too large, needs a later release, or names code that is not trusted.
    """
    given = trusted if isinstance(trusted, list | tuple | set) else [trusted]
    if not all(isinstance(one, str) or hasattr(one, "__name__") for one in given):
        raise ValueError(f"trusted must name each class or function, as in ['mine.Mine'], not {trusted!r}.")
    named = dict((one, None) if isinstance(one, str) else (public_path(one), one) for one in given)
    lines: list[str] = []
    model = read_model(Path(path).expanduser(), named, refit, lines.append)
    _warn(lines)
    return Tagger(model)
