"""Labels by name, for the methods that inspect a fitted learner."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from mlknn_rw.data._wording import list_names, suggest


def column_names(y: Any) -> list[str] | None:
    """Those of a pandas or polars DataFrame. As in scikit-learn, they count only if all are text."""
    names = list(getattr(y, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None


def label_position(label: Any, names: Sequence[str] | None, n_labels: int) -> int:
    """A whole number is a position, and anything else is a name."""
    if isinstance(label, Integral) and 0 <= int(label) < n_labels:
        return int(label)
    if isinstance(label, Integral) or names is None:
        hint = " To use names, fit on a DataFrame of labels." * isinstance(label, str)
        raise ValueError(f"label must be a column number below {n_labels}, not {label!r}.{hint}")
    if label not in names:
        hint = suggest(str(label), names) or f"; the labels are {list_names(names)}"
        raise ValueError(f"There is no label {label!r}{hint}.")
    return names.index(label)
