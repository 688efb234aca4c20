"""The C interface, with Python lifetimes and exceptions."""

from __future__ import annotations

import ctypes
import functools
import json
import os
import sys
import threading
import weakref
from collections.abc import Callable, Mapping
from ctypes import POINTER, byref, c_char_p, c_int, c_uint32, c_void_p
from typing import Any

from ._programs import BUNDLE
from .errors import SetupError, UsageError, error_of

ABI_VERSION = 1
LIBRARY_NAME = "libjevbridge.1.dylib" if sys.platform == "darwin" else "libjevbridge.so.1"

_OUT = POINTER(c_void_p)
_SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "abi_version": (c_uint32, []),
    "version": (c_char_p, []),
    "engine_new": (c_void_p, [c_char_p, _OUT]),
    "engine_free": (None, [c_void_p]),
    "run_task": (c_void_p, [c_void_p, c_char_p, _OUT]),
    "request": (c_void_p, [c_void_p, c_char_p, c_char_p, _OUT]),
    "next_event": (c_void_p, [c_void_p, c_int, _OUT]),
    "event_descriptor": (c_void_p, [c_void_p, POINTER(c_int)]),
    "wait": (c_void_p, [c_void_p, c_int, _OUT]),
    "approve": (c_void_p, [c_void_p, c_char_p, c_int]),
    "cancel": (None, [c_void_p]),
    "run_free": (None, [c_void_p]),
    "string_free": (None, [c_void_p]),
    "error_kind": (c_char_p, [c_void_p]),
    "error_message": (c_char_p, [c_void_p]),
    "error_free": (None, [c_void_p]),
}


@functools.cache
def library() -> ctypes.CDLL:
    """The library named by JEVBRIDGE_LIBRARY, else the wheel's own, else the system's."""
    bundled = map(str, BUNDLE.rglob(LIBRARY_NAME))
    path = os.environ.get("JEVBRIDGE_LIBRARY") or next(bundled, LIBRARY_NAME)
    try:
        loaded = ctypes.CDLL(path)
    except OSError as failure:
        raise SetupError(f"{failure}; install it, or set JEVBRIDGE_LIBRARY to its path") from None
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(loaded, f"jevbridge_{name}")
        function.restype, function.argtypes = result, arguments
    if (found := loaded.jevbridge_abi_version()) != ABI_VERSION:
        raise SetupError(f"{path} has interface version {found}; this package needs {ABI_VERSION}")
    return loaded


def _check(error: int | None) -> None:
    if error:
        kind = library().jevbridge_error_kind(error).decode()
        message = library().jevbridge_error_message(error).decode(errors="replace")
        library().jevbridge_error_free(error)
        raise error_of(kind, message)


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    raise UsageError(f"a {type(value).__name__} cannot be passed on; give it as text")


def encoded(value: object) -> bytes:
    return json.dumps(value, default=_plain).encode()


def _name(text: str) -> bytes:
    if not text.isprintable():
        raise UsageError(f"{text!r} is not a valid name")
    return text.encode()


def _free_in(process: int, free: Callable[[c_void_p], None], handle: c_void_p) -> None:
    # A forked child has the handle but not the engine's thread, which freeing would wait for.
    if os.getpid() == process:
        free(handle)


class NativeRun:
    """Is freed only when unreachable, so no thread can be using it then."""

    def __init__(self, engine: NativeEngine, handle: c_void_p) -> None:
        self._engine = engine  # An engine that nobody else holds must outlive its runs.
        self._handle = handle
        free = weakref.finalize(self, _free_in, os.getpid(), library().jevbridge_run_free, handle)
        free.atexit = False

    def next_event(self, timeout_ms: int) -> dict[str, Any] | None:
        return self._read(library().jevbridge_next_event, timeout_ms)

    def wait(self, timeout_ms: int) -> dict[str, Any] | None:
        return self._read(library().jevbridge_wait, timeout_ms)

    def approve(self, approval_id: str, approved: bool) -> None:
        if not isinstance(approved, bool):
            raise UsageError(f"an approval needs True or False, not a {type(approved).__name__}")
        _check(library().jevbridge_approve(self._handle, _name(approval_id), approved))

    def cancel(self) -> None:
        library().jevbridge_cancel(self._handle)

    def descriptor(self) -> int:
        descriptor = c_int()
        _check(library().jevbridge_event_descriptor(self._handle, byref(descriptor)))
        return descriptor.value

    def _read(self, function: Callable[..., int | None], timeout_ms: int) -> dict[str, Any] | None:
        text = c_void_p()
        try:
            _check(function(self._handle, timeout_ms, byref(text)))
            return json.loads(ctypes.string_at(text)) if text else None
        finally:
            library().jevbridge_string_free(text)


class NativeEngine:
    def __init__(self, options: Mapping[str, object]) -> None:
        self._handle = c_void_p()
        self._lock = threading.Lock()
        _check(library().jevbridge_engine_new(encoded(options), byref(self._handle)))
        self._free = weakref.finalize(
            self, _free_in, os.getpid(), library().jevbridge_engine_free, self._handle
        )

    @property
    def closed(self) -> bool:
        return not self._free.alive

    def run_task(self, task: Mapping[str, object]) -> NativeRun:
        return self._start(library().jevbridge_run_task, encoded(task))

    def request(self, method: str, params: Mapping[str, object]) -> NativeRun:
        return self._start(library().jevbridge_request, _name(method), encoded(params))

    def close(self) -> None:
        with self._lock:
            self._free()

    def _start(self, function: Callable[..., int | None], *arguments: bytes) -> NativeRun:
        run = c_void_p()
        with self._lock:
            if self.closed:
                raise UsageError("the engine is closed")
            _check(function(self._handle, *arguments, byref(run)))
        return NativeRun(self, run)
