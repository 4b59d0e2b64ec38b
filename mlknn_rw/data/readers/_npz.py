"""Opens the files of `numpy.savez` and `scipy.sparse.save_npz`. Nothing is unpickled."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from math import prod
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from scipy import sparse

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data.readers._source import Source, check_archive_size
from mlknn_rw.data.readers._variables import Declared
from mlknn_rw.utils._types import Matrix


class NpzFile:
    def __init__(self, source: Source) -> None:
        self._source = source
        check_archive_size(source.path, source.content)
        self.declared: Declared = {}
        with self._reading(), ZipFile(BytesIO(source.content)) as archive:
            for member in archive.infolist():
                with archive.open(member) as file:
                    is_old = npy.read_magic(file) == (1, 0)
                    shape, _, dtype = (npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0)(
                        file
                    )
                if not dtype.hasobject and prod(shape) * dtype.itemsize > member.file_size:
                    raise ValueError(f"{member.filename} is shorter than its shape")
                kind = "object" if dtype.hasobject else "double" if dtype.kind in "biufc" else "char"
                self.declared[member.filename.removesuffix(".npy")] = shape, kind
            self._is_sparse = {"format", "shape", "data"} <= set(self.declared)
            if self._is_sparse:
                self.declared = {"X": (tuple(self._array("shape").tolist()), "sparse")}

    def load(self, name: str) -> Matrix:
        with self._reading():
            if not self._is_sparse:
                return self._array(name)
            matrix = sparse.load_npz(BytesIO(self._source.content))
            if hasattr(matrix, "check_format"):
                matrix.check_format()
            return sparse.csr_matrix(matrix)

    def _array(self, name: str) -> Matrix:
        return np.load(BytesIO(self._source.content), allow_pickle=False)[name]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # numpy and scipy raise a different type for each kind of damage.
            raise DatasetError(f"{self._source.path}: not a .npz file, or damaged ({error!r})") from None
