"""Tags new rows, one batch at a time."""

from collections.abc import Iterator

import pandas as pd
from tqdm import tqdm

from mlknn_rw.model._explanations import Explainer
from mlknn_rw.model._fitted import FittedMethod
from mlknn_rw.model._output import EXPLANATION, TAGS, label_columns, making_room, tag_columns
from mlknn_rw.model._rows import NewRows
from mlknn_rw.model._tally import Tally


class Tagging:
    """Once its batches are used up, `tally` has their scores, or None if the rows have no labels."""

    def __init__(self, fitted: FittedMethod, rows: NewRows, explain: bool) -> None:
        self._fitted, self._rows, self._labels = fitted, rows, fitted.training.data.label_names
        self._explainer = Explainer(fitted) if explain else None
        added = [TAGS, *label_columns(self._labels), *[EXPLANATION] * explain]
        self._own, remarks = making_room(rows.table.to_frame(), added)
        self.notices = [*rows.table.notices, *(f"{rows.table.path}: {remark}" for remark in remarks)]
        self.tally: Tally | None = None

    def _batch(self, rows: slice) -> pd.DataFrame:
        features, own = self._rows.features.take(rows), self._own.iloc[rows]
        X = self._fitted.training.split.encoder.transform(features)
        scores, predictions = self._fitted.predict(X)
        if self._rows.outcomes is not None:
            tally = Tally.of(self._rows.truth(rows), scores, predictions)
            self.tally = self.tally + tally if self.tally else tally
        parts = [own.reset_index(drop=True), tag_columns(self._labels, scores, predictions)]
        if self._explainer:
            reasons = self._explainer.explain(features, X, scores, predictions == 1)
            parts.append(pd.DataFrame({EXPLANATION: self._explainer.sentences(reasons, len(own))}))
        return pd.concat(parts, axis=1).set_axis(own.index)

    def batches(self, progress: bool) -> Iterator[pd.DataFrame]:
        with tqdm(total=len(self._own), unit="row", disable=not progress) as bar:
            for rows in self._fitted.batches(len(self._own)):
                yield self._batch(rows)
                bar.update(rows.stop - rows.start)
