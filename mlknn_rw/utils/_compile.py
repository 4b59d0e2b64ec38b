"""The one way this package compiles a loop, and caches it on disk."""

import hashlib
import inspect
import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import pooch
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps

NOTICES = logging.getLogger("mlknn_rw.compile")

_module_digests: dict[str, str] = {}


def note_source(module: str, file: str) -> None:
    """For a module that has no kernel, but whose code is compiled into those that import it."""
    _module_digests[module] = hashlib.sha256(Path(file).read_bytes()).hexdigest()[:16]


@cache
def say_compiling() -> None:
    NOTICES.warning(
        "Compiling a learner's loops for this machine. It takes some seconds, and is kept for later runs."
    )


def _digest(function: Callable[..., Any]) -> str:
    """Covers the kernel's file, this one, and the constants and kernels that its module imports.

    numba compiles those into the kernel, but notices an edit only to the kernel's own file.
    """
    if function.__module__ not in _module_digests:
        digest = hashlib.sha256(Path(__file__).read_bytes() + Path(inspect.getfile(function)).read_bytes())
        for name, value in function.__globals__.items():
            if isinstance(value, int | float | str | tuple) and name.isupper():
                digest.update(f"{name}={value!r}".encode())
            home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
            digest.update(_module_digests.get(home, "").encode())
        _module_digests[function.__module__] = digest.hexdigest()[:16]
    return _module_digests[function.__module__]


class _Checksummed(CompileResultCacheImpl):
    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        data = dumps(super().reduce(compiled))
        return hashlib.sha256(data).digest(), data

    def rebuild(self, target_context: Any, payload: tuple[bytes, bytes]) -> Any:
        checksum, data = payload
        if hashlib.sha256(data).digest() != checksum:
            raise ValueError("The cached kernel is damaged.")
        return super().rebuild(target_context, pickle.loads(data))


class _SelfRepairingCache(FunctionCache):
    """A damaged file or a full disk costs a compilation, never a fit."""

    _impl_class: Any = _Checksummed

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            loaded = super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            loaded = None
        # Two processes that save different signatures at once can both take the same file name.
        if loaded is None or loaded.signature.args != tuple(getattr(sig, "args", sig)):
            say_compiling()
            return None
        return loaded

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def _compile(function: Callable[..., Any], **options: Any) -> Callable[..., Any]:
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled: Any = numba.njit(**options)(function)
    config: Any = numba.config
    users_folder = config.CACHE_DIR
    config.CACHE_DIR = str(Path(users_folder or pooch.os_cache("mlknn-rw") / "compiled", _digest(function)))
    try:
        with suppress(RuntimeError):  # no folder is writable
            kept = _SelfRepairingCache(function)
            if Path(kept.cache_path).is_relative_to(config.CACHE_DIR):  # numba's fallbacks ignore the digest
                compiled._cache = kept
    finally:
        config.CACHE_DIR = users_folder
    return compiled


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first call and cache on disk. No fast-math: the order of a sum decides ties."""
    return _compile(function)


def inline_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel for the innermost loops, where passing arrays to a call costs more than its work."""
    return _compile(function, inline="always")


def bare_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A kernel that creates no array. It skips reference counting, which can cost more than its work."""
    return _compile(function, _nrt=False)


def inner_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """A bare kernel that compiles sooner, having no entry for Python. A call from Python would crash."""
    return _compile(function, _nrt=False, no_cpython_wrapper=True)
