"""Decides which columns are the labels, and says so where the caller and the file disagree."""

from contextlib import suppress
from itertools import takewhile

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._table import Table
from mlknn_rw.data._wording import counted, list_names, quote
from mlknn_rw.data.labels._argument import Count, Names
from mlknn_rw.data.labels._declarations import MekaOption, meka_option, xml_beside
from mlknn_rw.data.labels._values import is_binary
from mlknn_rw.data.readers._source import Source

_WAYS = "pass labels=N (the last N), first:N, their names, a column of tags, or a file of labels or Mulan XML"


def asked_columns(table: Table, source: Source | None, wanted: Count | Names, aside: set[int]) -> list[int]:
    """The labels that the caller names. A count passes over the columns that are set aside."""
    columns = positions(table, wanted, aside)
    if isinstance(wanted, Count):
        passed = aside.intersection(positions(table, wanted))
        if skipped := [column for column in sorted(passed) if is_binary(table, column)]:
            table.notices.append(
                f"{table.path}: {wanted.source} does not count {_names(table, skipped)}, so it takes "
                f"{_names(table, columns)}"
            )
    declared: Count | Names | None = None
    with suppress(DatasetError):  # A faulty declaration is a reason to pass labels=.
        option = meka_option(table.relation)
        declared = xml_beside(source) or (option.count if option and not option.filters else None)
    if declared:
        _note_conflict(table, wanted, columns, declared, aside)
    return columns


def declared_columns(
    table: Table, source: Source | None, fallback: Count | None
) -> tuple[list[int], Names | None]:
    """The labels that the dataset declares, and the XML file that did so."""
    option = meka_option(table.relation)
    if xml := xml_beside(source):
        columns = positions(table, xml)
        if option and not option.filters:
            _note_conflict(table, xml, columns, option.count, set())
        return columns, xml
    if option:
        return _by_meka_option(table, option), None
    if fallback:
        return positions(table, fallback), None
    with suppress(DatasetError):
        if xml := xml_beside(source, any_suffix=True):
            columns = positions(table, xml)
            table.notices.append(f"{table.path}: took the labels from {xml.source}, which has a similar name")
            return columns, xml
    raise DatasetError(f"{table.path}: cannot tell which columns are labels; {advice(table)}")


def positions(table: Table, wanted: Count | Names, aside: set[int] | None = None) -> list[int]:
    """In file order."""
    if isinstance(wanted, Count):
        columns = [column for column in range(len(table.names)) if column not in (aside or ())]
        if not 0 < wanted.count < len(columns):
            raise DatasetError(
                f"{table.path}: {wanted.source} must leave a label and a feature in "
                f"{counted(len(columns), 'column')}{table.header_hint}"
            )
        return columns[: wanted.count] if wanted.first else columns[-wanted.count :]
    columns = sorted(table.find(wanted.names, f"{wanted.source} names the label"))
    for column, following in zip(columns, columns[1:], strict=False):
        if column == following:
            twice = quote(table.names[column])
            raise DatasetError(f"{table.path}, header: {wanted.source} names the label {twice} twice")
    return columns


def advice(table: Table) -> str:
    """The end of a message. It advises no count, because a feature can be binary too."""
    if table.is_nameless:
        return "pass a second file that holds the labels as labels=, or labels=N for the last N columns"
    return _WAYS + _binary_columns(table) + table.header_hint


def _binary_columns(table: Table) -> str:
    columns = range(len(table.names))
    leading = list(takewhile(lambda column: is_binary(table, column), columns))
    if len(leading) == len(columns):
        return f". Every column is binary: {_names(table, leading)}"
    trailing = list(takewhile(lambda column: is_binary(table, column), reversed(columns)))[::-1]
    ends = [
        f". It {verb} with {counted(len(run), 'binary column')}: {_names(table, run)}"
        for verb, run in [("starts", leading), ("ends", trailing)]
        if run
    ]
    inner = [
        column for column in columns[len(leading) : len(columns) - len(trailing)] if is_binary(table, column)
    ]
    if inner:
        ends.append(f". It has {counted(len(inner), 'binary column')} among the rest: {_names(table, inner)}")
    return "".join(ends) or f". No column is binary: {list_names(table.names)}"


def _names(table: Table, columns: list[int]) -> str:
    return list_names([table.names[column] for column in columns])


def _note_conflict(
    table: Table, wanted: Count | Names, columns: list[int], declared: Count | Names, aside: set[int]
) -> None:
    try:
        others = [column for column in positions(table, declared) if column not in aside]
    except DatasetError:
        return
    if others and set(others) != set(columns) - aside:
        if others == list(range(len(others))):
            way = f"pass labels=first:{len(others)}"
        else:
            way = "leave out labels=" if wanted.source.startswith("labels=") else "name them in labels="
        table.notices.append(
            f"{table.path}: {wanted.source} takes {_names(table, columns)}, but {declared.source} declares "
            f"{_names(table, others)}; if those are the labels, {way}"
        )


def _by_meka_option(table: Table, option: MekaOption) -> list[int]:
    count = option.count
    if "Reorder" in option.filters:
        raise DatasetError(
            f"{table.path}: {count.source} may be stale, because Weka's Reorder filter has moved columns "
            f"since it was written; {advice(table)}"
        )
    columns = positions(table, count)
    if doubt := _doubt(table, option, columns):
        table.notices.append(
            f"{table.path}: took the labels from {count.source}, which may be stale because {doubt}; "
            "pass labels= if they are wrong"
        )
    return columns


def _doubt(table: Table, option: MekaOption, columns: list[int]) -> str | None:
    def is_like_a_label(column: int) -> bool:
        return len(table.categories.get(column, ())) == 2 and is_binary(table, column)

    if option.filters:
        return f"Weka's {option.filters[0]} filter has since changed the columns"
    others = [column for column in range(len(table.names)) if not columns[0] <= column <= columns[-1]]
    outwards = others if option.count.first else others[::-1]
    if not all(column in table.categories for column in columns):
        if is_like_a_label(outwards[-1]):
            return f"it takes numeric attributes, while {quote(table.names[outwards[-1]])} is declared 0/1"
    elif is_like_a_label(outwards[0]):
        run = list(takewhile(is_like_a_label, outwards))
        if len(run) < len(outwards) and not any(map(is_like_a_label, outwards[len(run) :])):
            return f"it leaves {_names(table, sorted(run))} beside them as the only 0/1 features"
    return None
