"""Opens MATLAB files."""

import zlib
from collections.abc import Callable
from io import BytesIO
from typing import Any

from scipy import io

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data.readers._source import Source
from mlknn_rw.data.readers._variables import Declared
from mlknn_rw.utils._types import Matrix

_V5, _HDF5 = 1, 2
_HEADER_BYTES = 128
_COMPRESSED, _SPARSE, _OPAQUE = 15, 5, 17


class MatFile:
    def __init__(self, source: Source) -> None:
        self._source = source
        version = self._call(io.matlab.matfile_version, source.content)[0]
        if version == _HDF5:
            raise DatasetError(
                f"{source.path}: MATLAB's v7.3 format is not supported; save it again with save(..., '-v7')"
            )
        self.declared: Declared = {}
        self._contents: dict[str, bytes] = {}
        # whosmat fails at a string or a table, and calls a sparse logical matrix just "logical".
        for content in self._call(_variables, source.content) if version == _V5 else [source.content]:
            code = self._call(_class_code, content) if version == _V5 else None
            for name, shape, kind in [] if code == _OPAQUE else self._call(io.whosmat, content):
                self.declared[name] = shape, "sparse" if code == _SPARSE else kind
                self._contents[name] = content

    def load(self, name: str) -> Matrix:
        return self._call(io.loadmat, self._contents[name], variable_names=[name])[name]

    def _call(self, function: Callable[..., Any], content: bytes, **options: Any) -> Any:
        try:
            return function(BytesIO(content), **options)
        except Exception as error:  # scipy raises a different type for each kind of damage.
            raise DatasetError(
                f"{self._source.path}: not a MATLAB file, or damaged or cut off ({error!r})"
            ) from None


def _variables(file: BytesIO) -> list[bytes]:
    """A file of its own for each variable."""
    return [variable.getvalue() for _, variable in io.matlab.varmats_from_mat(file)]


def _class_code(file: BytesIO) -> int:
    """The lowest byte of the flags, which follow the variable's tag and their own."""
    is_little = file.read(_HEADER_BYTES).endswith(b"IM")
    start = file.read(1024)
    if start[0 if is_little else 3] == _COMPRESSED:
        start = zlib.decompressobj().decompress(start[8:], 20)
    return start[16 if is_little else 19]
