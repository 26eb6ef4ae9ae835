"""Deciding when Ctrl-C takes effect."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def handling_interrupts(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield  # no other thread is ever interrupted
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class Gate:
    """A handler that holds Ctrl-C back until the end of a `with` block, so that no game is left half counted."""

    def __init__(self) -> None:
        self._shut = self._waiting = False

    def __call__(self, *_: object) -> None:
        if not self._shut:
            raise KeyboardInterrupt
        self._waiting = True

    def __enter__(self) -> None:
        self._shut = True

    def __exit__(self, *_: object) -> None:
        self._shut = False
        if self._waiting:
            self._waiting = False
            raise KeyboardInterrupt
