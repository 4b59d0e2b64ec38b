"""Chooses the reader for a file."""

from mlknn_rw.data._dataset import DatasetError
from mlknn_rw.data.readers._arff import read_arff
from mlknn_rw.data.readers._csv import read_csv
from mlknn_rw.data.readers._libsvm import looks_like_libsvm, read_libsvm
from mlknn_rw.data.readers._mat import read_mat
from mlknn_rw.data.readers._source import FORMATS, PACKED, Source
from mlknn_rw.data.readers._table import RawTable
from mlknn_rw.data.readers._xlsx import read_xlsx

_READERS = {"csv": read_csv, "xlsx": read_xlsx, "mat": read_mat, "libsvm": read_libsvm}


def read_table(sources: list[Source], first_rows: int | None = None) -> RawTable:
    """The rows of one or two files in turn. An ARFF file is parsed no further than `first_rows`."""
    first, *others = map(_format, sources)
    if others and others != [first]:
        raise DatasetError(f"{sources[1].path}: the test file must have the same format as {sources[0].path}")
    return read_arff(sources, first_rows) if first == "arff" else _READERS[first](sources)


def _format(source: Source) -> str:
    suffix = source.name.suffix.lower()
    # LIBSVM files are published as .txt, or under any name.
    if (suffix == ".txt" or suffix not in FORMATS) and looks_like_libsvm(source):
        return "libsvm"
    if suffix not in FORMATS:
        raise DatasetError(
            f"{source.path}: unknown format; save the data as one of {', '.join(FORMATS)}, "
            f"which may be packed as {', '.join(PACKED)}, as in songs.csv.gz"
        )
    return FORMATS[suffix]
