"""Kinds of data: text or not, size, labels and imbalance."""

from collections import defaultdict

from mlknn_rw.config._schema import Registered
from mlknn_rw.data._registry import read_entry
from mlknn_rw.report._selection import Selection

# A statistic, the value from which it counts as high, and the names of both sides.
_CUTS = (
    ("rows", 2000, "Under 2,000 rows", "2,000 rows or more"),
    ("labels", 20, "Under 20 labels", "20 labels or more"),
    ("mean_ir", 10, "MeanIR under 10", "MeanIR 10 or more"),
)
ALL, _TEXT, _NOT_TEXT, _MANY_TAGS = "All", "Text", "Not text", "Text with 20 labels or more"


def domain_of(part: Selection, dataset: str) -> str | None:
    """Such as "text" or "biology". A user's own file has none."""
    return (
        read_entry(dataset).domain
        if isinstance(part.results.study.sources.get(dataset), Registered)
        else None
    )


def kinds_of_data(part: Selection, datasets: list[str]) -> dict[str, list[str]]:
    """Each kind's datasets. A user's own file counts neither as text nor as not text."""
    found = defaultdict(list)
    for name in datasets:
        if domain := domain_of(part, name):
            found[_TEXT if domain == "text" else _NOT_TEXT].append(name)
        if statistics := part.results.statistics(name):
            for statistic, cut, low, high in _CUTS:
                found[high if getattr(statistics, statistic) >= cut else low].append(name)
    found[ALL], found[_MANY_TAGS] = datasets, [name for name in found[_TEXT] if name in found[_CUTS[1][3]]]
    order = [ALL, _TEXT, _MANY_TAGS, _NOT_TEXT, *(side for _, _, *sides in _CUTS for side in sides)]
    return {kind: found[kind] for kind in order if found[kind]}
