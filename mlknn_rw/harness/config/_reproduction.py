"""The checked `paper` section."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from mlknn_rw.evaluation._metrics import Metric
from mlknn_rw.harness._errors import ConfigError, check_known, nearest, unknown
from mlknn_rw.harness.config._claims import Claim, checked_claim
from mlknn_rw.harness.config._imports import find_metric
from mlknn_rw.harness.config._names import Names
from mlknn_rw.harness.config._outputs import (
    KINDS,
    LIKE_FOR_LIKE,
    BesideOutput,
    Output,
    PrintedChoiceOutput,
    file_safe,
)
from mlknn_rw.harness.config._paper import AS_PRINTED, INFERRED, Note, Paper
from mlknn_rw.harness.config._printed import as_named, own_table, score_cells, shipped_tables

_UNBOUNDED = "coverage"  # the one metric of ours that may exceed 1


@dataclass(frozen=True)
class Reproduction:
    cells: pd.DataFrame  # the printed scores; `config` is the method that stands for a cell, or ""
    tables: dict[str, pd.DataFrame]  # every printed table of a shipped paper
    files: list[Path]
    view: str  # the one that is set beside the printed cells
    groups: dict[str, list[str]]
    notes: list[Note]
    claims: dict[str, Claim]
    warnings: list[str]
    inferred: dict[str, str] = field(default_factory=dict)  # by method, the variant that stands for it
    plain_votes: dict[str, str] = field(default_factory=dict)  # by method, its control

    @property
    def columns(self) -> dict[str, str]:
        return dict(zip(self.cells["method"], self.cells["config"], strict=True))

    def stand_in(self, method: str, view: str) -> str:
        return self.inferred.get(method, method) if view == INFERRED else method

    def standard_outputs(self) -> dict[str, dict[str, Any]]:
        """For a run that lists no outputs. The page opens with the first three, so they are files only."""
        blocks: dict[str, dict[str, Any]] = {n: {"shown": 0} for n in ("agreement", "claims", "claim_cases")}
        blocks["verdicts"] = {}
        for table in self.cells["table"].unique():
            blocks[file_safe(f"beside_{table}") if table else "beside"] = {"kind": "beside", "table": table}
        metrics = list(self.cells["metric"].unique())
        return blocks | {"heat_map": {"views": [self.view], "metrics": metrics}}

    def check_output(self, output: Output, where: str) -> None:
        needed = KINDS[output.kind].printed_table
        if needed and needed not in self.tables:
            raise ConfigError(
                f"{where}: the kind {output.kind!r} needs printed {needed}; this paper has none."
            )
        if isinstance(output, PrintedChoiceOutput):
            check_known(f"column in {where}:", [output.column], list(self.tables["datasets"]))
        if isinstance(output, BesideOutput) and output.table is not None:
            check_known(f"printed table in {where}:", [output.table], set(self.cells["table"]))


def _own_cells(source: str, names: Names, metrics: dict[str, Metric]) -> pd.DataFrame:
    """The table's metrics are added to `metrics`."""
    table = own_table(source)
    table["dataset"] = as_named(table["dataset"], names.datasets)
    table["metric"] = as_named(table["metric"], metrics)
    cells = score_cells(table, source)
    for name, values in cells.groupby("metric", sort=False)["value"]:
        if "." in str(name):  # an import path would run code that a table names
            raise unknown(f"metric in {source}:", name, metrics)
        metrics[str(name)] = find_metric(name, source, metrics)
        if name != _UNBOUNDED and _is_built_in(str(name)) and (values > 1).any():
            raise ConfigError(
                f"{source}: {name} is above 1. Write a percentage as a fraction: 0.652 for 65.2."
            )
    return cells


def _is_built_in(metric: str) -> bool:
    try:
        return bool(find_metric(metric, "", {}))
    except ConfigError:
        return False


def _configs(paper: Paper, printed: pd.Series, names: Names, is_own: bool) -> pd.Series:
    """A column that `paper.columns` leaves out stands for the method of its name."""
    check_known("printed column in paper.columns:", paper.columns, set(printed))
    check_known("method in paper.columns:", filter(None, paper.columns.values()), names.columns)
    given, same = printed.isin(paper.columns), as_named(printed, names.columns)
    for name in same[~given & ~same.isin(names.columns)] if is_own else []:
        raise ConfigError(
            f"{unknown(f'method in {paper.printed}:', name, names.columns)} In paper.columns, name the "
            "method that stands for it, or null if there is none."
        )
    named = printed.map(lambda column: paper.columns.get(column) or "")
    return same.where(~given, named) if is_own else named


def read_paper(paper: Paper, names: Names, metrics: dict[str, Metric]) -> Reproduction:
    tables = shipped_tables(paper.printed)
    is_own = not tables
    cells = (
        _own_cells(paper.printed, names, metrics) if is_own else score_cells(tables["scores"], paper.printed)
    )
    cells["config"] = _configs(paper, cells["method"], names, is_own)
    for note in paper.notes:
        for name in ("method", "dataset", "metric", "table"):
            check_known(f"{name} in paper.notes:", getattr(note, name) or [], set(cells[name]))
    for group, columns in paper.groups.items():
        check_known(f"printed column in paper.groups.{group}:", columns, set(cells["method"]))
    check_known("method in paper.inferred:", paper.inferred, names.methods)
    view = AS_PRINTED if AS_PRINTED in names.views else LIKE_FOR_LIKE
    claims = {
        name: checked_claim(claim, f"paper.claims.{name}", names, metrics, tables)
        for name, claim in paper.claims.items()
        if claim
    }
    warnings = [
        f"{paper.printed}: no dataset is called {name!r}, so its cells are not run. "
        f"The nearest is {nearest(name, names.datasets)!r}."
        for name in cells["dataset"].unique()
        if name not in names.datasets
    ]
    files = [Path(paper.printed).expanduser()] * is_own
    return Reproduction(cells, tables, files, view, paper.groups, paper.notes, claims, warnings)
