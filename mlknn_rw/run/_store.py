"""One file of predictions for each fit, named by its key. docs/reference/outputs.md describes the format."""

import json
import os
import uuid
import zipfile
import zlib
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from mlknn_rw.utils._types import Array

FORMAT = 1
_BY_TARGET = "predictions_for_"
_ARRAYS = ("rows", "truth", "scores", "predictions")


@dataclass(frozen=True)
class Predictions:
    """One method's output on one test fold.

    Attributes
    ----------
    rows : array of shape (test rows,)
        Row numbers in the dataset.
    truth, scores, predictions : arrays of shape (test rows, labels)
        `truth` is NaN where a label is unknown.
    info : dict
        `dataset`, `method`, `repeat`, `fold`, `seed`, `key`, `fit_seconds` (tuning included),
        `predict_seconds`, and the fit's `choices`.
    by_target : dict
        For a calibrated method, the predictions under the decision rule of each target.
    """

    rows: Array
    truth: Array
    scores: Array
    predictions: Array
    info: dict[str, Any]
    by_target: dict[str, Array] = field(default_factory=dict)


def read_predictions(path: str | os.PathLike[str]) -> Predictions:
    """Open a stored file, from this release or an earlier one.

    Parameters
    ----------
    path : path
        A ``.npz`` file in a store.

    Returns
    -------
    Predictions
        One method's output on one test fold.

    Raises
    ------
    ValueError
        If the file is damaged, or needs a later release.
    """
    with open(path, "rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                info = json.loads(archive.read("info.json"))
                if info["format"] > FORMAT:
                    raise ValueError(f"its format, {info['format']}, needs a later mlknn-rw")
                others = [name[:-4] for name in archive.namelist() if name.startswith(_BY_TARGET)]
                arrays = {name: np.load(BytesIO(archive.read(f"{name}.npy"))) for name in [*_ARRAYS, *others]}
        except (
            zipfile.BadZipFile,
            zlib.error,
            KeyError,
            EOFError,
            RuntimeError,
            OSError,
            ValueError,
        ) as error:
            raise ValueError(f"{path} cannot be read: {error}") from error
    by_target = {name.removeprefix(_BY_TARGET): arrays.pop(name) for name in others}
    return Predictions(**arrays, info=info, by_target=by_target)


class Store:
    """A folder that several runs may share: a file appears whole or not at all."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / f"{key}.npz"

    def signature(self, key: str) -> tuple[int, ...] | None:
        """Changes whenever the file does. None if it is absent."""
        try:
            status = self._path(key).stat()
        except OSError:
            return None
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino

    def load(self, key: str) -> Predictions | None:
        """None if the file is absent or damaged, so that the fit is made again."""
        try:
            stored = read_predictions(self._path(key))
        except (FileNotFoundError, ValueError):
            return None
        return stored if stored.info["key"] == key else None

    def save(self, result: Predictions) -> None:
        info = {**result.info, "format": FORMAT}
        arrays = {name: getattr(result, name) for name in _ARRAYS}
        arrays |= {_BY_TARGET + target: array for target, array in result.by_target.items()}
        path = self._path(info["key"])
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{uuid.uuid4().hex}.part")
        try:
            with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr("info.json", json.dumps(info, default=str))
                for name, array in arrays.items():
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        np.save(member, array, allow_pickle=False)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
