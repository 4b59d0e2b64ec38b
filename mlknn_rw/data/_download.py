"""Downloads one file, and tries again where that may help."""

import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import requests
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader, NewConnectionError

# Seconds to connect, and to wait for the next bytes. The whole transfer may take any time.
_TIMEOUT = (10, 30)
_RETRY = Retry(total=4, backoff_factor=0.5, status_forcelist=[429, *range(500, 600)])
_LONGEST_PAUSE = 60


class WrongChecksum(OSError):
    """The whole file arrived, but it is not the registered one."""


def download(url: str, target: Path, sha256: str | None) -> Path:
    """Keeps a copy that has the checksum, and moves a new one into place only once it is whole and right."""
    if sha256 and target.is_file() and pooch.file_hash(str(target)) == sha256:
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    # Unlike a temporary file, an ordinary file in a temporary folder gets the user's usual permissions.
    with TemporaryDirectory(dir=target.parent) as scratch:
        partial, retry = Path(scratch, target.name), _RETRY
        # A Retry that is mounted on the session would not cover the body.
        while True:
            try:
                _transfer(url, partial, sha256)
                return partial.replace(target)
            except requests.RequestException as error:
                if not retry.total or not _may_pass(error):
                    raise
                retry = retry.increment()
                time.sleep(_pause(retry, error))


def http_status(error: OSError) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _transfer(url: str, file: Path, sha256: str | None) -> None:
    with requests.get(url, stream=True, timeout=_TIMEOUT) as response, file.open("wb") as output:
        response.raise_for_status()
        output.writelines(response.iter_content(1 << 16))
    if sha256 and pooch.file_hash(str(file)) != sha256:
        if "Content-Length" in response.headers or "Transfer-Encoding" in response.headers:
            raise WrongChecksum
        raise requests.ConnectionError  # With no declared end, only the checksum shows a cut.


def _may_pass(error: requests.RequestException) -> bool:
    if status := http_status(error):
        return _RETRY.is_retry("GET", status)
    # Someone with no network should hear so at once.
    offline = error.args and isinstance(getattr(error.args[0], "reason", None), NewConnectionError)
    lasting = (ValueError, requests.exceptions.SSLError, requests.exceptions.ProxyError)
    return not offline and not isinstance(error, lasting)


def _pause(retry: Retry, error: requests.RequestException) -> float:
    asked = None
    if error.response is not None:
        with suppress(InvalidHeader):
            asked = retry.get_retry_after(error.response.raw)
    return min(asked or retry.get_backoff_time(), _LONGEST_PAUSE)
