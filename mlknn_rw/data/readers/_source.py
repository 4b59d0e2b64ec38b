"""Gets the bytes of a data file, which may be packed."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO, TextIOWrapper
from pathlib import Path, PurePath, PurePosixPath
from typing import Any
from zipfile import BadZipFile, ZipFile

from mlknn_rw.data._errors import DatasetError
from mlknn_rw.data._limits import check_bytes, check_line_count, check_line_width, most_bytes
from mlknn_rw.data._wording import list_names

FORMATS = {
    ".arff": "arff",
    **dict.fromkeys([".csv", ".tsv", ".tab", ".txt"], "csv"),
    **dict.fromkeys([".xlsx", ".xlsm"], "xlsx"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    ".mat": "mat",
    ".npz": "npz",
    **dict.fromkeys([".svm", ".libsvm", ".svmlight"], "libsvm"),
}
_COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
PACKED = (*_COMPRESSORS, ".zip")
# A RuntimeError is a password, or a method that zipfile lacks.
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, BadZipFile, zlib.error, lzma.LZMAError)
_NOTES = ("readme", "license", "licence")


@dataclass
class Source:
    """A file as the user named it, and its name and content once unpacked."""

    path: Path
    name: PurePath
    content: bytes
    # The XML files that a zip holds beside it, by name.
    packed_xml: dict[str, bytes] = field(default_factory=dict)

    def text(self) -> str:
        check_line_count(self.path, max(self.content.count(b"\n"), self.content.count(b"\r")))
        try:
            return TextIOWrapper(BytesIO(self.content), encoding="utf-8-sig").read()
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise DatasetError(f"{self.path}, line {line}: not UTF-8 text; save the file as UTF-8") from None

    def lines(self) -> list[str]:
        lines = self.text().split("\n")
        check_line_width(self.path, max(lines, key=len))
        return lines


def unpacked_name(path: PurePath) -> PurePath:
    return PurePath(path.stem if path.suffix.lower() in PACKED else path.name)


def open_source(path: Path) -> Source:
    suffix = path.suffix.lower()
    try:
        if path.is_dir():
            raise DatasetError(f"{path}: is a folder; name a data file in it")
        check_bytes(path, path.stat().st_size)
        content = path.read_bytes()
    except OSError as error:
        raise DatasetError(f"{path}: cannot read the file ({error.strerror})") from None
    if suffix == ".zip":
        return _from_zip(path, content)
    if suffix in _COMPRESSORS:
        with _unpacking(path), _COMPRESSORS[suffix](BytesIO(content)) as file:
            # Seeking unpacks without keeping, so a refusal costs no memory.
            check_bytes(path, file.seek(most_bytes() + 1), "its unpacked size")
            file.seek(0)
            content = file.read()
    return Source(path, unpacked_name(path), content)


def check_archive_size(path: Path, content: bytes) -> None:
    """zipfile never gives more than the size that a member declares."""
    with _unpacking(path), ZipFile(BytesIO(content)) as archive:
        check_bytes(path, sum(member.file_size for member in archive.infolist()), "its unpacked size")


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except DatasetError:
        raise
    except _DAMAGE as error:
        raise DatasetError(
            f"{path}: cannot be unpacked; it is damaged, cut off or misnamed ({error})"
        ) from None


def _rank(member: PurePosixPath) -> tuple[bool, bool, bool]:
    """How likely a zip's member is to be its data. licenses.csv may be, but not beside another table."""
    suffix, has_name_of_notes = member.suffix.lower(), member.name.lower().startswith(_NOTES)
    is_notes = has_name_of_notes and suffix in ("", ".txt", ".md", ".rst", ".pdf", ".html")
    return not is_notes, suffix in FORMATS, not has_name_of_notes


def _from_zip(path: Path, content: bytes) -> Source:
    check_archive_size(path, content)
    with _unpacking(path), ZipFile(BytesIO(content)) as archive:
        members = {
            name: PurePosixPath(name)
            for name in archive.namelist()
            if not name.endswith("/") and not PurePosixPath(name).name.startswith(".")
        }
        xml = [name for name, file in members.items() if file.suffix.lower() == ".xml"]
        ranks = {name: _rank(file) for name, file in members.items() if name not in xml}
        data = [name for name, rank in ranks.items() if rank == max(ranks.values())]
        if len(data) != 1:
            raise DatasetError(
                f"{path}: must hold one data file, but holds {list_names(data) or 'none'}; unpack it and "
                "name the file, with test= for the second half of a split"
            )
        beside = {members[name].name: archive.read(name) for name in xml}
        return Source(path, members[data[0]], archive.read(data[0]), beside)
