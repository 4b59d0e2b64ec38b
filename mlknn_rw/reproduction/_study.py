"""The checked `paper` section."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from mlknn_rw.config._errors import ConfigError, check_known, nearest, unknown
from mlknn_rw.config._imports import find_metric
from mlknn_rw.config._names import KnownNames
from mlknn_rw.config._outside import check_range
from mlknn_rw.config._parse import parse
from mlknn_rw.config._schema import LIKE_FOR_LIKE
from mlknn_rw.config._study import Study, parse_rules
from mlknn_rw.evaluation._metrics import Metric
from mlknn_rw.reproduction._claim_schema import Claim, checked_claim
from mlknn_rw.reproduction._extra_runs import add_inferred, add_plain_votes
from mlknn_rw.reproduction._printed import as_named, own_table, score_cells, shipped_tables
from mlknn_rw.reproduction._schema import AS_PRINTED, INFERRED, Note, Paper


@dataclass(frozen=True)
class Reproduction:
    cells: pd.DataFrame  # the printed scores; `config` is the method that stands for a cell, or ""
    tables: dict[str, pd.DataFrame]  # every printed table of a shipped paper
    view: str  # the one that is set beside the printed cells
    groups: dict[str, list[str]]
    notes: list[Note]
    claims: dict[str, Claim]
    inferred: dict[str, str] = field(default_factory=dict)  # by method, the variant that stands for it
    plain_votes: dict[str, str] = field(default_factory=dict)  # by method, its control

    @property
    def columns(self) -> dict[str, str]:
        return dict(zip(self.cells["method"], self.cells["config"], strict=True))

    def substitute(self, method: str, view: str) -> str:
        return self.inferred.get(method, method) if view == INFERRED else method


@dataclass(frozen=True)
class PaperStudy(Study):
    paper: Reproduction


def _own_cells(source: str, names: KnownNames, metrics: dict[str, Metric]) -> pd.DataFrame:
    """The table's metrics are added to `metrics`."""
    table = own_table(source)
    table["dataset"] = as_named(table["dataset"], names.datasets)
    table["metric"] = as_named(table["metric"], metrics)
    cells = score_cells(table, source)
    for name, values in cells.groupby("metric", sort=False)["value"]:
        if "." in str(name):  # an import path would run code that a table names
            raise unknown(f"metric in {source}:", name, metrics)
        metrics[str(name)] = find_metric(name, source, metrics)
        check_range(values.rename("mean"), str(name), source)
    return cells


def _configs(paper: Paper, printed: pd.Series, names: KnownNames, is_own: bool) -> pd.Series:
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


def _read_paper(paper: Paper, names: KnownNames, metrics: dict[str, Metric]) -> Reproduction:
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
    return Reproduction(cells, tables, view, paper.groups, paper.notes, claims)


def with_paper(study: Study) -> PaperStudy:
    """Checks the `paper` section, and adds the runs, views and metrics that it asks for."""
    paper = parse(Paper, study.config.paper, "paper")
    parse_rules(paper.inferred_rules, "paper.inferred_rules")
    if paper.inferred and INFERRED in study.views:
        raise ConfigError(f"views.{INFERRED} is made by paper.inferred; rename yours.")
    names = replace(
        study.names,
        variants=study.names.variants | {f"{base}_{INFERRED}" for base in paper.inferred},
        views=study.names.views | ({INFERRED} if paper.inferred else set()),
    )
    found = _read_paper(paper, names, study.metrics)
    view, printed = study.views[found.view], list(found.cells["dataset"].unique())
    compared = [method for method in found.columns.values() if method in study.methods]
    inferred = add_inferred(study, paper, view)
    votes = add_plain_votes(study, paper, view, compared, [name for name in study.sources if name in printed])
    study.inputs.extend([] if found.tables else [Path(paper.printed).expanduser()])
    study.warnings.extend(
        f"{paper.printed}: no dataset is called {name!r}, so its cells are not run. "
        f"The nearest is {nearest(name, names.datasets)!r}."
        for name in printed
        if name not in names.datasets
    )
    study = replace(study, names=names)
    return PaperStudy(**vars(study), paper=replace(found, inferred=inferred, plain_votes=votes))
