"""The tagged table, and its CSV file."""

import csv
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mlknn_rw.data._cells import STRUCTURES, as_text
from mlknn_rw.data._wording import list_names
from mlknn_rw.data.columns._lists import SEPARATORS
from mlknn_rw.data.columns._numbers import split_unit
from mlknn_rw.model._destination import check_destination, replacing
from mlknn_rw.model._errors import ModelError
from mlknn_rw.report.tables._formats import inert
from mlknn_rw.utils._types import Array

TAGS, EXPLANATION = "predicted_tags", "explanation"
_DECIMALS = 8
_CONFUSING = re.compile(f"[{re.escape(''.join(SEPARATORS) + '[]{}<>')}]")
_LONGEST_HEADER = 2**26


def label_columns(labels: list[str]) -> list[str]:
    return [f"{what}:{label}" for label in labels for what in ("predicted", "score")]


def making_room(own: pd.DataFrame, added: list[str]) -> tuple[pd.DataFrame, list[str]]:
    """Renames the user's columns that have the name of an added one, and says so."""
    taken, renamed = {*own.columns, *added}, {}
    for name in [name for name in added if name in own.columns]:
        renamed[name] = name
        while renamed[name] in taken:
            renamed[name] = f"previous:{renamed[name]}"
    if not renamed:
        return own, []
    return own.rename(columns=renamed), [
        f"it has {list_names(list(renamed), 3)}, kept with previous: in front"
    ]


def tag_columns(labels: list[str], scores: Array, predictions: Array) -> pd.DataFrame:
    """A row's tags are in order of score. If a name could be taken for two, every cell is a JSON list."""
    is_json, cells = any(map(_CONFUSING.search, labels)), []
    for row, chosen in zip(scores, map(np.flatnonzero, predictions), strict=True):
        tags = [labels[at] for at in chosen[np.argsort(-row[chosen], kind="stable")]]
        cells.append(json.dumps(tags, ensure_ascii=False) if is_json else ", ".join(tags))
    names = label_columns(labels)
    parts = [
        pd.DataFrame({TAGS: cells}),
        pd.DataFrame(predictions.astype(int), columns=names[::2]),
        pd.DataFrame(scores.round(_DECIMALS), columns=names[1::2]),
    ]
    return pd.concat(parts, axis=1)[[TAGS, *names]]


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else as_text(value)


def _cell(value: Any) -> str:
    """A text that a spreadsheet would run gets an apostrophe. A quantity such as -1,5 kg does not."""
    if isinstance(value, STRUCTURES):
        return json.dumps(value, ensure_ascii=False, default=_plain)
    text = value if isinstance(value, str) else as_text(value)
    safe = inert(text)
    return text if safe == text or text == "-" or split_unit(text) else safe


def _is_tagged_table(path: Path) -> bool:
    with path.open("rb") as file:
        return f",{TAGS},predicted:".encode() in file.readline(_LONGEST_HEADER).replace(b'"', b"")


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    check_destination(path, inputs, "a table that predict wrote", _is_tagged_table)
    if path.suffix.lower() != ".csv":
        raise ModelError(f"{path}: the output is CSV, so its name must end in .csv.")


def write_csv(batches: Iterable[pd.DataFrame], path: Path) -> None:
    with (
        replacing(path) as partial,
        partial.open("w", encoding="utf-8", errors="replace", newline="") as file,
    ):
        writer = csv.writer(file)
        for number, batch in enumerate(batches):
            if number == 0:
                writer.writerow(map(_cell, batch.columns))
            cells = batch.to_numpy(dtype=object)
            texts = [*range(batch.columns.get_loc(TAGS) + 1), -1]  # the last may be the explanation
            cells[:, texts] = np.frompyfunc(_cell, 1, 1)(cells[:, texts])
            writer.writerows(cells.tolist())
