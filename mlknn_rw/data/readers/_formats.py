"""Chooses the reader for a file."""

from collections.abc import Callable, Mapping
from typing import Any

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._table import Table
from mlknn_rw.data.readers._arff import read_arff
from mlknn_rw.data.readers._arrays import read_arrays
from mlknn_rw.data.readers._csv import read_csv
from mlknn_rw.data.readers._fasttext import looks_like_fasttext, read_fasttext
from mlknn_rw.data.readers._json import read_json
from mlknn_rw.data.readers._libsvm import looks_like_libsvm, read_libsvm
from mlknn_rw.data.readers._pair import join_pair
from mlknn_rw.data.readers._parquet import read_parquet
from mlknn_rw.data.readers._source import FORMATS, PACKED, Source
from mlknn_rw.data.readers._xlsx import read_xlsx


def read_table(
    sources: list[Source],
    header: bool | None = None,
    like: Mapping[str, Any] | None = None,
    first_rows: int | None = None,
) -> Table:
    """The rows of one or two files in turn.

    `like` is the schema of an earlier file. An ARFF file is parsed no further than `first_rows`.
    """
    first, *others = (_format(source, like) for source in sources)
    if others and others != [first]:
        raise DatasetError(f"{sources[1].path}: the test file must have the same format as {sources[0].path}")
    readers: dict[str, Callable[[Source], Table]] = {
        "arff": lambda source: read_arff(source, first_rows),
        "csv": lambda source: read_csv(source, header, like),
        "xlsx": lambda source: read_xlsx(source, header, like),
        "json": read_json,
        "parquet": read_parquet,
        "fasttext": read_fasttext,
    }
    # In the other formats, one file of a pair may be needed to make sense of the other.
    if first in readers:
        tables = list(map(readers[first], sources))
        table = join_pair(*tables) if others else tables[0]
    else:
        table = read_libsvm(sources, like) if first == "libsvm" else read_arrays(sources, first, like)
    table.layout["format"] = first
    return table


def _format(source: Source, like: Mapping[str, Any] | None) -> str:
    suffix = source.name.suffix.lower()
    # These two are published as .txt, or under any name.
    if suffix == ".txt" or suffix not in FORMATS:
        if looks_like_fasttext(source) or (like and like["layout"].get("format") == "fasttext"):
            return "fasttext"
        if looks_like_libsvm(source):
            return "libsvm"
    if suffix not in FORMATS:
        raise DatasetError(
            f"{source.path}: unknown format; save the data as one of {', '.join(FORMATS)}, "
            f"which may be packed as {', '.join(PACKED)}, as in songs.csv.gz"
        )
    return FORMATS[suffix]
