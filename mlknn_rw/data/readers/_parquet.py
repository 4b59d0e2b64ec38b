"""Reads Parquet files."""

from io import BytesIO

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_bytes, check_shape
from mlknn_rw.data._table import Origins, Table, frame_table
from mlknn_rw.data.readers._source import Source


def read_parquet(source: Source) -> Table:
    path = source.path
    try:
        from pyarrow import parquet
    except ImportError:
        raise DatasetError(f"{path}: Parquet needs pyarrow; run pip install 'mlknn-rw[parquet]'") from None
    try:
        file = parquet.ParquetFile(BytesIO(source.content))
        rows = file.metadata.num_rows
        check_shape(path, rows, file.metadata.num_columns, dense=True)
        groups = list(map(file.metadata.row_group, range(file.metadata.num_row_groups)))
        check_bytes(path, sum(group.total_byte_size for group in groups), "its unpacked size")
        # A list counts with all its items.
        values = sum(group.column(at).num_values for group in groups for at in range(group.num_columns))
        check_shape(path, rows, values // max(rows, 1), dense=True)
        frame = file.read().to_pandas(integer_object_nulls=True, maps_as_pydicts="strict")
        frame = frame.reset_index(drop=None in frame.index.names)
    except DatasetError:
        raise
    except Exception as error:  # pyarrow raises a different type for each kind of damage.
        raise DatasetError(f"{path}: not a Parquet file, or damaged or cut off ({error!r})") from None
    return frame_table(frame, Origins([path], [range(1, rows + 1)], "row"))
