"""Gets the files of a registered dataset: from a mirror, the cache or their original address."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

import pooch

from mlknn_rw.data._download import WrongChecksum, download, http_status
from mlknn_rw.data._errors import DatasetUnavailable


def cache_folder() -> Path:
    return Path(os.environ.get("MLKNN_RW_CACHE") or pooch.os_cache("mlknn-rw")).expanduser()


def fetch(dataset: str, name: str, url: str, sha256: str) -> Path:
    """A local copy of the file that has the registered checksum."""
    mirror = _mirror()
    if isinstance(mirror, Path):
        return _verified(dataset, mirror / dataset / name, url, sha256)
    target = cache_folder() / dataset / name
    source = f"{mirror}/{quote(dataset)}/{quote(name)}" if mirror else url
    try:
        return download(source, target, sha256)
    except OSError as error:
        cause = _describe(error)
    remedy = "check MLKNN_RW_MIRROR" if mirror else "set MLKNN_RW_MIRROR to a copy of the datasets"
    raise DatasetUnavailable(
        f"{dataset}: cannot download {source} ({cause}); try again, {remedy}, or save the file as {target}"
    )


@contextmanager
def supplied_file(dataset: str) -> Iterator[Path | None]:
    """The file that a user has put in the mirror or the cache for a dataset with no public source."""
    names = [f"{dataset}.arff", f"{dataset}.mat"]
    mirror = _mirror()
    folders = [mirror / dataset] if isinstance(mirror, Path) else []
    # With no checksum to show that a download is still right, it is not kept.
    with TemporaryDirectory() as scratch:
        if isinstance(mirror, str):
            folders.append(Path(scratch))
            for name in [*names, f"{dataset}.xml"]:
                try:
                    download(f"{mirror}/{quote(dataset)}/{quote(name)}", Path(scratch, name), None)
                except OSError as error:
                    if http_status(error) is None:
                        break
        files = (folder / name for folder in [*folders, cache_folder() / dataset] for name in names)
        yield next((file for file in files if file.is_file()), None)


def _mirror() -> Path | str | None:
    """A folder, or the address of a server."""
    mirror = os.environ.get("MLKNN_RW_MIRROR", "").strip()
    if mirror.lower().startswith(("http://", "https://")):
        return mirror.rstrip("/")
    if mirror.lower().startswith("file://"):
        return Path(url2pathname(urlsplit(mirror).path))
    return Path(mirror).expanduser() if mirror else None


def _verified(dataset: str, file: Path, url: str, sha256: str) -> Path:
    try:
        if pooch.file_hash(str(file)) == sha256:
            return file
        cause = "has the wrong checksum"
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
    raise DatasetUnavailable(f"{dataset}: {file} {cause}; save {url} there, or unset MLKNN_RW_MIRROR")


def _describe(error: OSError) -> str:
    if isinstance(error, WrongChecksum):
        return "its checksum is wrong, so it was discarded"
    if status := http_status(error):
        return f"HTTP {status}"
    if error.strerror and error.errno:
        return f"{error.strerror}: {error.filename or cache_folder()}"
    return f"no answer, or the transfer broke off: {type(error).__name__}"
