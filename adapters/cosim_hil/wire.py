"""The port, behind the few operations that a connection needs.

A connection learns the time from these operations alone, so their log is enough to replay it.
"""

import contextlib
import errno
import importlib.util
import io
import math
import os
import re
import select
import socket
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol

import serial

from cosim import InputError
from cosim.loopback import borrowed_socket
from cosim_hil.settings import character_time

_FAILURES: tuple[type[Exception], ...] = (OSError,)  # of which SerialException is one
if sys.platform != "win32":
    import termios

    _FAILURES += (termios.error,)
_REFUSALS: tuple[type[Exception], ...] = (*_FAILURES, ValueError, re.error)  # of a URL or baud

_CHUNK, _MOST_AT_ONCE = 4096, 1 << 16
_NAP = 0.0005  # between looks at a port that cannot be waited on
_WRITE_TIMEOUT = 0.25
_IN_USE = ". Close the program that has it open, such as a serial monitor"
_REMEDIES = {
    errno.EACCES: ". On Linux, join the group that owns it, usually dialout" * (os.name == "posix"),
    errno.EBUSY: _IN_USE,
    errno.EAGAIN: _IN_USE,
}


class WireError(Exception):
    """The port is gone, or cannot be opened."""


@dataclass
class Fault(Exception):
    """A reason to go to the safe state."""

    code: str
    text: str
    key: str = "port"
    """The setting to blame, if it comes at the start."""


class Wire(Protocol):
    @property
    def time(self) -> float:
        """Wall seconds, as of the end of the last operation."""

    def open(self) -> None:
        """Raises Fault if the device is there but is not the one described."""

    def read(self, timeout: float) -> bytes:
        """All that has come, after waiting up to `timeout` for the first of it."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


def all_within(wire: Wire, seconds: float) -> bytes:
    data, limit = b"", wire.time + seconds
    while wire.time < limit:
        data += wire.read(limit - wire.time)
    return data


def check_url(url: str) -> None:
    """As far as can be told without opening it."""
    scheme, is_url, rest = url.lower().partition("://")
    handler = f"serial.urlhandler.protocol_{scheme}"
    if is_url and not (scheme.isalnum() and importlib.util.find_spec(handler)):
        raise InputError(
            f'pyserial has no "{scheme}://". For TCP, write "socket://HOST:PORT".', "port"
        )
    if is_url and scheme in ("socket", "rfc2217") and not re.match(r".+:\d+(/|\?|$)", rest):
        raise InputError(f'write it as "{scheme}://HOST:PORT".', "port")


class SerialWire:
    def __init__(self, url: str, baud: int, framing: str, gap: float = 0.0) -> None:
        """`gap` is the silence on the line that must come before each write."""
        self._url, self._baud, self._framing, self._gap = url, baud, framing, gap
        self._origin = time.perf_counter()
        self._quiet_from = -math.inf
        self._delayed: Future[None] | None = None
        self._writer = ThreadPoolExecutor(1)
        self._port: Any = None
        self._descriptor: int | None = None
        self._is_terminal = False
        """Linux makes even a `select` with a timeout of 0 wait for a terminal's bytes in transit,
        which can take milliseconds. So one that must not wait is asked in other ways."""
        self.time = 0.0

    def clock(self) -> float:
        return time.perf_counter() - self._origin

    def open(self) -> None:
        data, parity, stop = list(self._framing)
        try:
            port = serial.serial_for_url(
                self._url,
                baudrate=self._baud,
                bytesize=int(data),
                parity=parity,
                stopbits=int(stop),
                timeout=0,
                exclusive=True,
                do_not_open=True,
            )
            can_select = type(port).fileno is not io.RawIOBase.fileno
            # pyserial's own limit also fails a write that went out, if this process was held up.
            if not self._url.startswith("rfc2217:"):
                port.write_timeout = 0 if can_select else _WRITE_TIMEOUT
            port.open()
        except _REFUSALS as error:
            raise WireError(f"{error}{_REMEDIES.get(getattr(error, 'errno', 0), '')}") from None
        finally:
            self.time = self.clock()
        self._port, self._descriptor = port, port.fileno() if can_select else None
        self._is_terminal = can_select and sys.platform == "linux" and os.isatty(port.fileno())
        with contextlib.suppress(AttributeError, ValueError, NotImplementedError):
            port.set_low_latency_mode(True)  # an FTDI adapter otherwise holds bytes for 16 ms
        if self._url.lower().startswith("socket:"):  # pyserial leaves Nagle's rule on
            # On its own handle, since Wine names no owner for a socket that has not been used.
            with borrowed_socket(port.fileno()) as own:
                own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def read(self, timeout: float) -> bytes:
        data, limit = b"", self.clock() + timeout
        try:
            self._finish_writing()
            while len(data) < _MOST_AT_ONCE:
                if self._is_terminal and not (timeout or self._port.in_waiting):
                    break
                if chunk := self._port.read(_CHUNK):
                    data += chunk
                    self._quiet_from = self.clock()
                elif data or (left := limit - self.clock()) <= 0:
                    break
                elif self._descriptor is None:
                    time.sleep(min(left, _NAP))
                else:
                    select.select([self._descriptor], [], [], left)
        except _FAILURES as error:
            if not data:  # else the next operation meets it again
                raise WireError(str(error)) from None
        finally:
            self.time = self.clock()
        return data

    def write(self, data: bytes) -> None:
        try:
            self._finish_writing()
            if self._gap:  # on a thread, since the run has a deadline
                self._delayed = self._writer.submit(self._write_after_gap, data)
            else:
                self._write(data)
        finally:
            self.time = self.clock()

    def _finish_writing(self) -> None:
        delayed, self._delayed = self._delayed, None
        if delayed:
            delayed.result()

    def _write_after_gap(self, data: bytes) -> None:
        time.sleep(max(self._quiet_from + self._gap - self.clock(), 0.0))
        self._write(data)
        self._quiet_from = self.clock() + len(data) * character_time(self._baud, self._framing)

    def _write(self, data: bytes) -> None:
        limit = self.clock() + _WRITE_TIMEOUT
        try:
            if self._is_terminal:
                with contextlib.suppress(BlockingIOError):
                    data = data[os.write(self._port.fileno(), data) :]
            while data:
                if not self._has_room(max(limit - self.clock(), 0.0)):
                    raise WireError("it takes no more data")
                data = data[self._port.write(data) :]
        except _FAILURES as error:
            raise WireError(str(error)) from None

    def close(self) -> None:
        with contextlib.suppress(WireError):
            self._finish_writing()
        port, self._port = self._port, None
        if port:  # on a thread, since closing a socket or a dead adapter takes its time
            threading.Thread(target=_close, args=(port,), daemon=True).start()

    def _has_room(self, timeout: float) -> bool:
        """A port that cannot be waited on blocks in its write instead."""
        if self._descriptor is None:
            return True
        return bool(select.select([], [self._descriptor], [], timeout)[1])


def _close(port: Any) -> None:
    with contextlib.suppress(*_FAILURES):
        port.close()
