"""Finds the features and the labels among the variables of a MATLAB or .npz file."""

import re
from pathlib import Path
from typing import TypeAlias

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._wording import list_names, quote

# Each variable's shape and MATLAB class.
Declared: TypeAlias = dict[str, tuple[tuple[int, ...], str]]

# In order of preference.
_FEATURES = ("data", "x", "features", "feature", "fea", "dataset", "instances", "inputs", "input")
_LABELS = ("target", "y", "targets", "labels", "label", "class", "classes", "answer", "gnd", "outputs")
_PARTS = {
    "whole": ("",),
    "train": ("train", "training", "trn", "tr", "app"),
    "test": ("test", "testing", "tst", "te", "ts", "t", "gen"),
}
_OF_A_PART = re.compile("train|test|val", re.IGNORECASE)


def is_matrix(declared: Declared, name: str) -> bool:
    shape, kind = declared[name]
    return len(shape) == 2 and kind not in ("cell", "struct", "char", "object")


def choose_variables(path: Path, declared: Declared) -> tuple[list[tuple[str, str | None]], list[str]]:
    """The features and labels of the whole set, or of each part of a split; and the notices."""
    if len(declared) == 1:
        return [(next(iter(declared)), None)], []
    found = {part: [_find(declared, part, words) for words in (_FEATURES, _LABELS)] for part in _PARTS}
    pairs = {part: (x, y) for part, (x, y) in found.items() if x and y}
    if not pairs:
        raise DatasetError(
            f"{path}: needs features and labels under names such as data and target, X and Y, or train_data, "
            f"train_target, test_data and test_target; it has {list_names(list(declared)) or 'none'}"
        )
    # X and Y beside Xt and Yt are the training part.
    if set(pairs) == {"whole", "test"} and all(name.lower() in ("xt", "yt") for name in pairs["test"]):
        pairs = {"train": pairs["whole"], "test": pairs["test"]}
    is_split = "train" in pairs and "test" in pairs
    if "whole" in pairs and not (is_split and pairs["whole"][0].lower() != "data"):
        pairs = {"whole": pairs["whole"]}
    elif is_split:
        pairs.pop("whole", None)

    used = [name for pair in pairs.values() for name in pair]
    unused = [name for name in declared if name not in used and is_matrix(declared, name)]
    if list(pairs) in (["train"], ["test"]):
        (other,) = {"train", "test"} - set(pairs)
        halves = [name for name in unused if name in found[other] or other in name.lower()]
        if halves:
            raise DatasetError(
                f"{path}: has {list_names(halves)}, but not both of {other}_data and {other}_target, so half "
                f"of the rows would be lost; rename them, or save {quote(used[0])} and {quote(used[1])} alone"
            )
    left = [name for name in unused if min(declared[name][0]) > 1 or _OF_A_PART.search(name)]
    notices = [f"{path}: read {list_names(used)}, and left out {list_names(left)}"] if left else []
    return [*pairs.values()], notices


def _find(declared: Declared, part: str, words: tuple[str, ...]) -> str | None:
    spelling = {name.lower().replace("_", ""): name for name in declared}
    forms = (form for word in words for affix in _PARTS[part] for form in (affix + word, word + affix))
    names = [spelling[form] for form in forms if form in spelling]
    # `labels` may be the labels' names, beside a matrix called `class`.
    return min(names, key=lambda name: not is_matrix(declared, name), default=None)
