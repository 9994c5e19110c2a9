"""Carries a callback's exception past C, to the call that led to it.

That call is the innermost compiled one on Python's stack. So a call does nothing for this until a callback has failed.
"""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any

CALL_FILE, CALLBACK_FILE = "<abilayout call>", "<abilayout callback>"

failures: dict[FrameType, dict[int, BaseException]] = {}
"""By the call's frame, and then by the callback's key."""


def _innermost_call() -> FrameType | None:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code.co_filename != CALL_FILE:
        frame = frame.f_back
    return frame


def _report(failure: BaseException) -> None:
    sys.excepthook(type(failure), failure, failure.__traceback__)


def fail(key: int, failure: BaseException) -> None:
    call = _innermost_call()
    if call is None or failures.setdefault(call, {}).setdefault(key, failure) is not failure:
        _report(failure)


def has_failed(key: int) -> bool:
    call = _innermost_call()
    return call is not None and key in failures.get(call, ())


def raise_failures() -> None:
    """Raises the first of those that are the caller's."""
    own = list(failures.pop(sys._getframe(1), {}).values())
    for other in own[1:]:
        _report(other)
    if own:
        raise own.pop(0)


class _Hook:
    """Python runs a signal's handler as it enters a callback, before any `try`. ctypes only prints what that raises."""

    def __init__(self) -> None:
        self.previous = sys.unraisablehook

    def __call__(self, unraisable: Any) -> None:
        traceback = unraisable.exc_traceback
        if traceback is not None and traceback.tb_frame.f_code.co_filename == CALLBACK_FILE:
            fail(traceback.tb_frame.f_locals["key"], unraisable.exc_value)
        else:
            self.previous(unraisable)


def catch_interrupts() -> None:
    if not isinstance(sys.unraisablehook, _Hook):
        sys.unraisablehook = _Hook()
