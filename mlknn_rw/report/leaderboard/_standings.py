"""The numbers of a leaderboard."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlknn_rw.evaluation._statistics import ranks
from mlknn_rw.report._selection import Selection
from mlknn_rw.run._results import TIMED_OUT

RESAMPLES = 2000
_INTERVAL = (2.5, 97.5)
_SHORTEST = 1e-3  # seconds


def win_rates(places: pd.DataFrame) -> pd.DataFrame:
    """[a, b]: the share of datasets on which a ranks ahead of b, among those where both have a place.

    A tie is half a win.
    """
    lead = np.sign(places.to_numpy()[:, None, :] - places.to_numpy()[:, :, None])
    rates = np.ma.masked_invalid((lead + 1) / 2).mean(axis=0).filled(np.nan)
    return pd.DataFrame(rates, places.columns, places.columns)


def rank_from_pairs(places: pd.DataFrame) -> pd.Series:
    """The average rank that the win rates imply. With no place missing, it is the average rank."""
    rates = win_rates(places).mask(np.eye(places.shape[1], dtype=bool))
    return 1 + (places.shape[1] - 1) * (1 - rates.mean(axis=1))


def pareto_front(seconds: pd.Series, rank: pd.Series) -> list[str]:
    """The methods that no other matches in both time and rank, fastest first."""
    points = pd.DataFrame({"seconds": seconds, "rank": rank}).dropna().sort_values(["seconds", "rank"])
    best_before = points["rank"].cummin().shift(fill_value=np.inf)
    return list(points.index[points["rank"] < best_before])


@dataclass(frozen=True)
class Standings:
    """Of one metric. Every table has its methods in order, best first."""

    part: Selection
    places: pd.DataFrame  # datasets × methods
    unfinished: pd.DataFrame
    scores: pd.DataFrame

    @classmethod
    def of(cls, part: Selection) -> "Standings | None":
        table = part.rankable(part.metric)
        if table.empty or table.shape[1] < 2:
            return None
        places = ranks(table, part.lower_is_better())
        return cls(part, places, part.unfinished(), part.means(part.metric)).on(list(places.index))

    @property
    def rank(self) -> pd.Series:
        return self.places.mean()

    @property
    def subject(self) -> str:
        n = len(self.places)
        return f"{self.part.metric_title()}, on {n} dataset{'s' * (n > 1)}"

    def _resampled(self) -> np.ndarray:
        """[resample, method]: average ranks over datasets drawn with replacement."""
        n = len(self.places)
        return self.places.to_numpy()[np.random.default_rng(0).integers(n, size=(RESAMPLES, n))].mean(axis=1)

    def intervals(self) -> pd.DataFrame:
        ends = np.percentile(self._resampled(), _INTERVAL, axis=0).T
        return pd.DataFrame(ends, self.places.columns, ["low", "high"])

    def on(self, datasets: list[str]) -> "Standings":
        order = self.places.loc[datasets].mean().sort_values(kind="stable").index
        tables = (table.loc[datasets, order] for table in (self.places, self.unfinished, self.scores))
        return Standings(self.part.only(datasets=datasets), *tables)

    def means(self) -> pd.Series:
        """Undefined for a method that did not finish every dataset."""
        return self.scores.mean(skipna=False)

    def finished_rank(self) -> pd.Series:
        return rank_from_pairs(self.places.mask(self.unfinished))

    def seconds(self) -> pd.Series:
        """The geometric mean over datasets. A time-out counts as the limit, and a failure is left out."""
        results, columns = self.part.results, {}
        for method in self.places:
            cells = [results.cells[dataset, method] for dataset in self.places.index]
            columns[method] = [
                cell.time_limit if cell.absence() == TIMED_OUT else cell.seconds() for cell in cells
            ]
        return np.exp(np.log(pd.DataFrame(columns, dtype=float).clip(lower=_SHORTEST)).mean())

    def timed_elsewhere(self) -> list[str]:
        cells = self.part.results.cells
        return [
            m
            for m in self.places
            if any(cells[dataset, m].has_foreign_seconds for dataset in self.places.index)
        ]

    def newcomers(self) -> list[str]:
        """The methods that were fitted here, beside others from reference results."""
        cells, datasets = self.part.results.cells, self.places.index
        here = [m for m in self.places if not any(cells[dataset, m].made_on for dataset in datasets)]
        return here if len(here) < len(self.rank) else []
