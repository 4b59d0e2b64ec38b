"""The statistics that papers print for a dataset."""

from dataclasses import asdict, dataclass, fields

import numpy as np
import pandas as pd

from mlknn_rw.data._dataset import Dataset
from mlknn_rw.data._registry import list_datasets, read_entry


@dataclass(frozen=True)
class Statistics:
    """The ratios are means over the labels that have a positive row. Unknown cells are not counted."""

    rows: int
    features: int
    nominal: int
    labels: int
    cardinality: float
    mean_ir: float
    mean_neg_pos: float
    rows_with_no_label: int

    @property
    def density(self) -> float:
        return self.cardinality / self.labels


def measure(data: Dataset) -> Statistics:
    counts = data.Y.sum(axis=0)
    shares = counts[counts > 0] / data.known.sum(axis=0)[counts > 0] if counts.any() else np.array([np.nan])
    return Statistics(
        rows=len(data.Y),
        features=len(data.categorical),
        nominal=int(data.categorical.sum()),
        labels=data.Y.shape[1],
        cardinality=float(np.nansum(shares)),
        mean_ir=float(np.mean(shares.max() / shares)),
        mean_neg_pos=float(np.mean(1 / shares - 1)),
        rows_with_no_label=int((data.known.all(axis=1) & ~data.Y.any(axis=1)).sum()),
    )


def registered(name: str) -> Statistics | None:
    """None for a set that we could not measure."""
    entry = read_entry(name)
    return Statistics(labels=entry.n_labels, **entry.statistics) if entry.statistics else None


def describe_datasets() -> pd.DataFrame:
    """List the registered datasets with their statistics. Nothing is downloaded.

    Returns
    -------
    DataFrame
        Indexed by name, with `domain`, `rows`, `features`, `nominal` (features), `labels`, `cardinality`,
        `mean_ir`, `mean_neg_pos`, `rows_with_no_label` and `description`. The two sets that we could not get
        have missing values.

    Examples
    --------
    >>> describe_datasets().loc["yeast", ["rows", "features", "labels"]].to_dict()
    {'rows': 2417, 'features': 103, 'labels': 14}
    """
    rows = {}
    for name in list_datasets():
        entry, known = read_entry(name), registered(name)
        rows[name] = {
            "domain": entry.domain,
            **(asdict(known) if known else {"labels": entry.n_labels}),
            "description": entry.description,
        }
    columns = ["domain", *(field.name for field in fields(Statistics)), "description"]
    table = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="dataset"), columns)
    return table.astype({field.name: "Int64" for field in fields(Statistics) if field.type is int})
