"""The part of the results that one table or figure shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from mlknn_rw import __version__
from mlknn_rw.config._schema import LIKE_FOR_LIKE
from mlknn_rw.report._options import Output
from mlknn_rw.run._results import NOT_RUN, Results
from mlknn_rw.run._scoring import TARGET_OF

Options = TypeVar("Options", bound=Output)
_BEHIND = 1e-6
_NAMES_SHOWN = 3
_RULES = {
    "f_macro": "a threshold for each label",
    "f_micro": "one threshold for all labels",
    "hamming_loss": "a cut at 0.5",
    "subset_accuracy": "the likeliest label set seen in training",
}


@dataclass(frozen=True)
class Selection:
    results: Results
    datasets: list[str]
    methods: list[str]
    metrics: list[str]
    view: str
    output: Output

    def options(self, kind: type[Options]) -> Options:
        """The output, as the class that its kind declares."""
        assert isinstance(self.output, kind)
        return self.output

    @property
    def metric(self) -> str:
        return self.metrics[0]

    @property
    def alpha(self) -> float:
        return self.results.study.config.significance

    @property
    def control(self) -> str | None:
        """None if there is none, or it is not among the methods."""
        named = self.output.control
        substitutes = (by_method.get(named or "") for by_method in self.results.study.substitutes.values())
        return next((name for name in (named, *substitutes) if name in self.methods), None)

    def title(self, method: str) -> str:
        return self.results.methods[method].title

    def metric_title(self, metric: str | None = None) -> str:
        return self.results.study.metrics[metric or self.metric].title

    def view_title(self, view: str | None = None) -> str:
        return self.results.study.views[view or self.view].title

    def lower_is_better(self, metric: str | None = None) -> bool:
        return self.results.study.metrics[metric or self.metric].lower_is_better

    def only(self, **changes: Any) -> "Selection":
        return replace(self, **changes)

    def ranked(self) -> list[str]:
        return [name for name in self.methods if self.results.methods[name].ranked]

    def measured_datasets(self) -> list[str]:
        return [name for name in self.datasets if any(self.results.complete(name, m) for m in self.methods)]

    def statistic(self, dataset: str, method: str, metric: str) -> tuple[float, float]:
        cell, study = self.results.complete(dataset, method), self.results.study
        mean, deviation = cell.statistic(self.view, metric) if cell else (np.nan, np.nan)
        # A file holds ten digits, and a score that was read from one should tie with the same score here.
        return round(mean, 8) if study.outside or study.reference else mean, deviation

    def absence(self, dataset: str, method: str, metric: str | None = None) -> str:
        """What a table says in place of a number."""
        cell = self.results.cells.get((dataset, method))
        if cell and cell.errors:
            return cell.absence() or NOT_RUN
        if self.results.methods[method].outside and not (cell and metric and cell.has(self.view, metric)):
            return "not given"
        return "undefined" if cell else NOT_RUN

    def means(self, metric: str) -> pd.DataFrame:
        values = [
            [self.statistic(name, method, metric)[0] for method in self.methods] for name in self.datasets
        ]
        return pd.DataFrame(values, self.datasets, self.methods, dtype=float)

    def unfinished(self) -> pd.DataFrame:
        """For datasets and ranked methods, whether a fit timed out or failed."""
        cells = self.results.cells
        values = [
            [(d, m) in cells and bool(cells[d, m].errors) for m in self.ranked()] for d in self.datasets
        ]
        return pd.DataFrame(values, self.datasets, self.ranked(), dtype=bool)

    def placed(self, metric: str) -> pd.DataFrame:
        """The means to rank by. Under `time_outs: rank_last`, the unfinished are just behind the worst."""
        table = self.means(metric)[self.ranked()]
        if not self.results.study.config.ranks_unfinished:
            return table
        last = table.max(axis=1) + _BEHIND if self.lower_is_better(metric) else table.min(axis=1) - _BEHIND
        return table.mask(self.unfinished(), last, axis=0)

    def rankable(self, metric: str) -> pd.DataFrame:
        """The ranked methods that have any result, on the datasets where all of them have one."""
        return self.placed(metric).dropna(axis=1, how="all").dropna()

    def titles_where(self, condition: Callable[..., Any]) -> list[str]:
        """Of the methods that have a cell which meets the condition."""
        cells = self.results.cells
        found = (
            m for m in self.methods if any(condition(cells[d, m]) for d in self.datasets if (d, m) in cells)
        )
        return list(map(self.title, found))

    def _newcomers_among(self, titles: list[str]) -> str:
        """Beside reference results, names those of these methods that were fitted here."""
        here = [title for title in self.titles_where(lambda cell: not cell.made_on) if title in titles]
        return f" (including {', '.join(here)})" if here and self.results.study.reference else ""

    def decision_notes(self) -> list[str]:
        rules = [
            f"for {self.metric_title(m)}, {_RULES[TARGET_OF[m]]}" for m in self.metrics if m in TARGET_OF
        ]
        titles = self.titles_where(lambda cell: any(cell.each("by_metric")))
        if not (rules and titles):
            return []
        many = f"the {len(titles)} calibrated methods{self._newcomers_among(titles)}"
        note = f"Decision rule of {', '.join(titles) if len(titles) <= _NAMES_SHOWN else many}: "
        rest = [title for title in map(self.title, self.methods) if title not in titles]
        others = f" The others{self._newcomers_among(rest)} keep their own rules." if rest else ""
        return [f"{note}{'; '.join(rules)}.{others}"]

    def _in_brief(self, titles: list[str]) -> str:
        """Names these methods, or the rest where those are fewer."""
        rest = [title for title in map(self.title, self.methods) if title not in titles]
        if len(titles) <= max(len(rest), 1):
            return ", ".join(titles)
        return f"all methods but {', '.join(rest)}" if rest else "all methods"

    def own_notes(self) -> list[str]:
        """What the methods' files say of them. Methods with the same note share it."""
        by_note: dict[str, list[str]] = {}
        for method in (self.results.methods[name] for name in self.methods):
            if note := f"{method.note}{'' if method.ranked else ' It is left out of the ranks.'}".strip():
                by_note.setdefault(note, []).append(method.label)
        return [f"{', '.join(labels)}: {note}" for note, labels in by_note.items()]

    def notes(self) -> list[str]:
        """How the numbers were scored."""
        study = self.results.study
        notes = [f"View: {self.view_title()}."] if len(study.views) > 1 else []
        given = study.config.conventions
        notes += [] if given == "default" else [f"Conventions: {'Mulan’s' if given == 'mulan' else given}."]
        if any(self.results.methods[name].outside for name in self.methods):
            notes.append("† Made outside this run.")
        if titles := self.titles_where(lambda cell: any(cell.each("unknown_as_zero"))):
            notes.append(
                f"These cannot learn from unknown labels, and were given 0 for them: {', '.join(titles)}."
            )
        notes += self.decision_notes()
        for release in sorted({cell.release for cell in self.results.cells.values()} - {__version__}):
            if titles := self.titles_where(lambda cell, release=release: cell.release == release):
                which = self._in_brief(titles)
                notes.append(
                    f"Measured by release {release}, whose methods may differ from this one's: {which}."
                )
        if study.config.ranks_unfinished and self.unfinished().any(axis=None):
            notes.append("A method that did not finish a dataset ranks last there.")
        return notes

    def column_notes(self) -> list[str]:
        """The notes, and what a reader must know about each column."""
        view, columns = self.results.study.views[self.view], [self.results.methods[m] for m in self.methods]
        by_rules: dict[str, list[str]] = {}
        for method in columns:
            if rules := view.rules_for(method.base):
                text = ", ".join(f"{key}={value}" for key, value in rules.items())
                by_rules.setdefault(text, []).append(method.label)
        notes = self.notes() + [f"{', '.join(labels)}: {text}." for text, labels in by_rules.items()]
        return notes + self.own_notes()


def select(results: Results, output: Output, view: str = LIKE_FOR_LIKE) -> Selection:
    """Whatever the run left out is left out here too. A group's name stands for its variants."""
    config, main = results.study.config, results.main_methods()
    swap = results.study.substitutes.get(view, {})
    wanted = output.methods or [name for name in main if name not in config.aside] or main
    named = (method for name in wanted for method in results.group(name) or [name])
    methods = (
        swap[name] if swap.get(name) in results.methods else name for name in named if name in results.methods
    )
    datasets = [name for name in output.datasets or results.datasets if name in results.datasets]
    return Selection(
        results, datasets, list(dict.fromkeys(methods)), output.metrics or results.study.shown, view, output
    )


def main_selection(results: Results) -> Selection:
    """The run's own methods, like for like."""
    return select(results, Output(kind="scores"))
