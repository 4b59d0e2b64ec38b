"""The one way this package compiles a loop."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import pooch


def _cache_folder() -> str:
    # numba notices an edit to a kernel's own file, but not to a callee in another. Kernels call across
    # files only into this one, so the cache is tied to its source.
    digest = hashlib.sha256((Path(__file__).parents[1] / "neighbors" / "_kernels.py").read_bytes())
    root = numba.config.CACHE_DIR or pooch.os_cache("mlknn-rw") / "compiled"  # type: ignore[attr-defined]
    return str(Path(root) / digest.hexdigest()[:16])


_CACHE_FOLDER = _cache_folder()


def _compile(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    config: Any = numba.config
    users_folder, config.CACHE_DIR = config.CACHE_DIR, _CACHE_FOLDER
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function)
    finally:
        config.CACHE_DIR = users_folder


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call and cache on disk. No fast-math: the order of a sum decides ties."""
    return _compile(function)


def inline_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel for the innermost loops, where passing arrays to a call costs more than its work."""
    return _compile(function, inline="always")


def bare_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel that creates no array. It skips reference counting, which can cost more than its work."""
    return _compile(function, _nrt=False)
