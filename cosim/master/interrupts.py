"""Turns Ctrl-C into a request that the master meets between windows."""

import signal
import threading
import time
from typing import Any

_PATIENCE = 0.5  # seconds for the present window to end before it is abandoned


class Interrupts:
    def __init__(self) -> None:
        self.requested_at: float | None = None
        self._old_handlers: dict[int, Any] = {}

    def catch(self) -> None:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._old_handlers[number] = signal.signal(number, self._request)

    def release(self) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)

    def raise_if_overdue(self) -> None:
        if self.requested_at is not None and time.monotonic() > self.requested_at + _PATIENCE:
            raise KeyboardInterrupt

    def _request(self, *_: object) -> None:
        self.requested_at = self.requested_at or time.monotonic()
