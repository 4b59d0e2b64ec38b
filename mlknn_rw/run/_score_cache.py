"""Scores cached beside the predictions, so that a rerun need not open a file for each fit.

They are only a cache: any change to the package, or to a file of predictions, has the cell scored again.
"""

import gzip
import json
import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from mlknn_rw.config._imports import built_in_metric
from mlknn_rw.config._study import Study
from mlknn_rw.run._cache_key import source_digest
from mlknn_rw.run._digest import digest
from mlknn_rw.run._plan import Fit
from mlknn_rw.run._store import Store


def _has_only_our_metrics(study: Study) -> bool:
    return all(built_in_metric(name) == metric for name, metric in study.scored.items())


class ScoreCache:
    """Each method takes all the fits of one cell."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def _path(self, fits: list[Fit]) -> Path:
        study, method = fits[0].study, fits[0].method
        views = [
            [name, view.folds, repr(study.conventions_of(name, method))] for name, view in study.views.items()
        ]
        name = digest(
            [fit.key for fit in fits],
            list(study.scored),
            views,
            study.config.decisions,
            bool(study.reference),
        )
        return self._store.folder / "scores" / f"{name}.json.gz"

    def _state(self, fits: list[Fit]) -> str | None:
        """Of all that the scores were made from. None if that cannot be told."""
        files = [self._store.signature(fit.key) for fit in fits]
        is_known = all(files) and _has_only_our_metrics(fits[0].study)
        return digest(source_digest("evaluation", "run"), files) if is_known else None

    def load(self, fits: list[Fit]) -> dict[str, Any] | None:
        """The cell's `values`, `labels` and `infos`."""
        with suppress(OSError, EOFError, ValueError, zlib.error):
            cached = json.loads(gzip.decompress(self._path(fits).read_bytes()))
            if cached["state"] == self._state(fits):
                views = cached["values"].items()
                return {
                    "values": {view: {name: np.array(v) for name, v in held.items()} for view, held in views},
                    "labels": cached["labels"],
                    "infos": cached["infos"],
                }
        return None

    def save(self, fits: list[Fit]) -> None:
        cell = fits[0].cell
        if cell.each("key") != [fit.key for fit in fits] or (state := self._state(fits)) is None:
            return
        cached = {
            "state": state,
            "values": cell.values,
            "labels": cell.labels,
            "infos": cell.infos,
        }
        path = self._path(fits)
        partial = path.with_suffix(f".{uuid.uuid4().hex}.part")
        with suppress(OSError):  # the store may be read-only
            path.parent.mkdir(exist_ok=True)
            try:
                partial.write_bytes(gzip.compress(json.dumps(cached, default=np.ndarray.tolist).encode(), 1))
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
