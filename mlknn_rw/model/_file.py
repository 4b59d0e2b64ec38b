"""The model file. docs/reference/tagger.md describes its format, which every later release must open."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from mlknn_rw import __version__
from mlknn_rw.config._errors import ConfigError, one_line
from mlknn_rw.config._fit_spec import FitSpec
from mlknn_rw.config._imports import find
from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._limits import MAX_FILE_BYTES, scaled
from mlknn_rw.data._wording import list_names
from mlknn_rw.model._destination import check_destination, replacing
from mlknn_rw.model._errors import ModelError
from mlknn_rw.model._estimate import Estimate
from mlknn_rw.model._fitted import FittedMethod, Training
from mlknn_rw.model._rule import rule_of
from mlknn_rw.model._settings import build, describe
from mlknn_rw.model._state import MAX_STATE_BYTES, code_digest, dump_state, load_state
from mlknn_rw.model._table import read_table, table_parts
from mlknn_rw.model._trained import TrainedModel
from mlknn_rw.model._trust import import_paths, needing_trust
from mlknn_rw.run._console import Sink
from mlknn_rw.utils._types import Array

FORMAT = 1
_ABOUT, _TABLE, _STATE = "tagger.json", "table.json", "state.skops"
_NAME_OFFSET = 30  # of a zip's first member
_CHECK_ROWS = 64
_SAME = 1e-6  # another processor may round differently


def _is_model(path: Path) -> bool:
    """By its start, so that a cut-off model counts too."""
    with path.open("rb") as file:
        return file.read(_NAME_OFFSET + len(_ABOUT))[_NAME_OFFSET:] == _ABOUT.encode()


def _check_outputs(fitted: FittedMethod) -> Array:
    """The scores and decisions for some training rows, by which a loaded model is compared with the saved."""
    return np.array(fitted.predict(fitted.training.split.X_train[:_CHECK_ROWS]), dtype=np.float64)


def _members(path: Path, data: Dataset, about: Any, arrays: dict[str, Array]) -> dict[str, bytes]:
    table, columns = table_parts(data)
    members = {_ABOUT: json.dumps(about, indent=1).encode(), _TABLE: json.dumps(table).encode()}
    for name, array in (columns | arrays).items():
        np.save(content := BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = content.getvalue()
    _check_size(path, "its table, unpacked,", sum(map(len, members.values())), MAX_FILE_BYTES)
    return members


def _check_size(path: Path, what: str, size: int, limit: int) -> None:
    if size > scaled(limit):
        raise ModelError(
            f"{path}: {what} is over the limit of {scaled(limit):,} bytes; if you have the memory, multiply "
            "the limits by setting MLKNN_RW_LIMIT_FACTOR."
        )


def check_can_save(path: Path, inputs: Iterable[Path], data: Dataset, specs: dict[str, FitSpec]) -> None:
    check_destination(path, [*inputs, *data.sources], "a model", _is_model)
    for name, spec in specs.items():
        describe([spec.estimator, spec.tuning and spec.tuning.candidates], name)
    _members(path, data, None, {})


def write_model(path: Path, model: TrainedModel) -> list[str]:
    """Returns what the user should know about opening it."""
    method, fitted = model.method, model.fitted
    training, settings = fitted.training, describe(fitted.unfitted, method)
    check_destination(path, training.data.sources, "a model", _is_model)
    if (rule := rule_of(fitted.estimator)) != rule_of(fitted.unfitted):
        raise ModelError(f"{method} was changed after it was evaluated; train it again with {rule}.")
    needed = needing_trust(settings)
    state = None if needed else dump_state(fitted.estimator)
    about = {
        "format": FORMAT,
        "release": __version__,
        "method": method,
        "settings": settings,
        "seed": training.seed,
        "registered": training.is_registered,
        "estimate": asdict(model.estimate),
        "state_code": state and code_digest(),
    }
    members = _members(path, training.data, about, {"check": _check_outputs(fitted)})
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in (members | ({_STATE: state} if state else {})).items():
            archive.writestr(name, content)
    lines = [] if state else [f"The fitted state of {method} cannot be kept, so opening it fits it again."]
    return lines + [f"It opens only with trusted=[{','.join(needed)}]."] * bool(needed)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except ConfigError as error:  # a class cannot be imported
        raise ModelError(str(error)) from None
    except Exception as error:  # each kind of damage raises another type
        if isinstance(error, OSError) and error.filename:
            raise ModelError(f"{path}: cannot read the file ({error.strerror}).") from None
        raise ModelError(f"{path}: not a model, or damaged or cut off ({one_line(error)[:200]}).") from None


def _open(path: Path) -> ZipFile:
    _check_size(path, "its size", path.stat().st_size, MAX_FILE_BYTES + MAX_STATE_BYTES)
    return ZipFile(path)


def _read_about(path: Path, archive: ZipFile) -> dict[str, Any]:
    """The sizes are checked first. zipfile never gives more than a member declares."""
    sizes = [(member.filename, member.file_size) for member in archive.infolist()]
    state = sum(size for name, size in sizes if name == _STATE)
    _check_size(path, "its fitted state, unpacked,", state, MAX_STATE_BYTES)
    _check_size(path, "its table, unpacked,", sum(size for _, size in sizes) - state, MAX_FILE_BYTES)
    about = json.loads(archive.read(_ABOUT))
    if about["format"] > FORMAT:
        raise ModelError(f"{path}: its format, {about['format']}, needs a later mlknn-rw.")
    return about


def _estimator(path: Path, settings: Any, trusted: Mapping[str, Any]) -> Any:
    if needed := [name for name in needing_trust(settings) if name not in trusted]:
        raise ModelError(
            f"{path}: opening it would run {list_names(needed)}. Only if that is code of yours, or code that "
            "you trust with any arguments, name it in trusted=."
        )
    found = {name: trusted.get(name) or find(name, str(path)) for name in import_paths(settings)}
    return build(settings, found.__getitem__)


def _array(archive: ZipFile, name: str) -> Any:
    is_there = f"{name}.npy" in archive.namelist()
    return np.load(BytesIO(archive.read(f"{name}.npy")), allow_pickle=False) if is_there else None


def _state(archive: ZipFile, code: str | None, refit: bool) -> tuple[bytes | None, str]:
    """The fitted state if it may be read, and the reason to give for a refit."""
    if refit or not code:
        return None, "as you asked" if refit else "since the file has no fitted state"
    if code != code_digest():
        return None, "since it was saved by other versions of mlknn-rw or its libraries"
    return archive.read(_STATE), "since its fitted state cannot be used"


def _refitted(path: Path, training: Training, unfitted: Any, saved: Array, tell: Sink) -> FittedMethod:
    try:
        fitted = training.fit(FitSpec(unfitted))
        scores, decisions = outputs = _check_outputs(fitted)
    except Exception as error:
        raise ModelError(f"{path}: its method cannot be fitted again: {one_line(error)}") from error
    if not np.allclose(outputs, saved, rtol=0, atol=_SAME):
        tell(
            f"{path}: the new fit differs from the saved one. On {len(scores)} training rows, scores moved "
            f"by up to {np.nanmax(abs(scores - saved[0])):.2g}, and {(decisions != saved[1]).sum()} "
            "decisions changed. Train again for figures that describe it."
        )
    return fitted


def read_model(path: Path, trusted: Mapping[str, Any], refit: bool, tell: Sink) -> TrainedModel:
    """`trusted` has import paths, each with its class or function if the caller has that already."""
    with _reading(path), _open(path) as archive:
        about = _read_about(path, archive)
        unfitted = _estimator(path, about["settings"], trusted)
        data = read_table(path, json.loads(archive.read(_TABLE)), partial(_array, archive))
        training = Training(data, about["seed"], about["registered"])
        method, estimate = str(about["method"]), Estimate(**about["estimate"])
        saved = _array(archive, "check").reshape(2, min(_CHECK_ROWS, len(data.Y)), data.Y.shape[1])
        state, why = _state(archive, about["state_code"], refit)
    with suppress(Exception):  # the state is only a cache
        if state:
            fitted = FittedMethod(training, unfitted, load_state(state))
            if np.allclose(_check_outputs(fitted), saved, rtol=0, atol=_SAME):
                return TrainedModel(method, fitted, estimate)
    tell(f"{path}: fitting {method} again on its {len(data.Y):,} training rows, {why}.")
    return TrainedModel(method, _refitted(path, training, unfitted, saved, tell), estimate)
