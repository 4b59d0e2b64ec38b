"""What a dataset says of its own labels: a Mulan XML file beside it, or MEKA's -C in its header."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from mlknn_rw.data._wording import fold
from mlknn_rw.data.labels._argument import Count, Names, parse_xml, read_xml
from mlknn_rw.data.readers._source import Source

_MEKA_OPTION = re.compile(r"(?:^|[\s:])-[Cc]\s*(-?\d{1,18})")
# Weka appends each filter that it applies to the relation's name.
_FILTER = re.compile(r"filters\.\w+\.attribute\.(\w+)")
_KEEPS_COLUMNS = re.compile(
    "Normalize|Standardize|Center|.*Discretize|Replace.*|Rename.*|Numeric(To|Clean|Transform).*|"
    "StringToNominal|NominalToString|Merge.*Values|SwapValues|SortLabels|AddNoise|AddValues|MathExpression"
)
# Mulan keeps one birds.xml for birds-train.arff, birds_test_3.arff and birds-fold2.arff.
_PART = re.compile(
    r"(?>([-_. ()\dx]|train(ing)?|tra?|trn|test(ing)?|te|tst|val(id(ation)?)?|dev|sparse|folds?|split|part"
    r"|cv)*)"
)


@dataclass
class MekaOption:
    count: Count
    # The filters that may have moved columns since it was written.
    filters: list[str]


def meka_option(relation: str) -> MekaOption | None:
    for option in _MEKA_OPTION.finditer(relation):
        # A filter has options of its own, and MEKA's follow a colon.
        if "weka.filters" not in relation[: option.start() + 1].rpartition(":")[2]:
            count = Count(abs(int(option[1])), int(option[1]) > 0, f"-C {option[1]} in @relation")
            filters = _FILTER.findall(relation, option.end())
            return MekaOption(count, [name for name in filters if not _KEEPS_COLUMNS.fullmatch(name)])
    return None


def xml_beside(source: Source | None, *, any_suffix: bool = False) -> Names | None:
    """The XML file that has the data's name, less a suffix for a split or a fold, or less any."""
    if source is None:
        return None
    stem = source.name.stem
    if name := _serving(stem, sorted(source.packed_xml), any_suffix):
        where = f"{source.path} ({name})"
        return Names(parse_xml(where, source.packed_xml[name]), where)
    beside = sorted(file.name for file in source.path.parent.glob("*.[xX][mM][lL]"))
    name = _serving(stem, beside, any_suffix)
    return read_xml(source.path.with_name(name)) if name else None


def _serving(stem: str, files: list[str], any_suffix: bool) -> str | None:
    if f"{stem}.xml" in files:
        return f"{stem}.xml"
    for file in sorted(files, key=len, reverse=True):
        base = fold(PurePath(file).stem)
        suffix = fold(stem).removeprefix(base)
        # set1.xml does not serve set10.arff.
        if suffix == fold(stem) or (base[-1].isdigit() and suffix[:1].isdigit()):
            continue
        if _PART.fullmatch(suffix) or (any_suffix and not suffix[0].isalnum()):
            return file
    return None
