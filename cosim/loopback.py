"""Who is at the other end of a TCP connection within this machine, which any user can make."""

import contextlib
import os
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

__all__ = ["borrowed_socket", "is_own_user"]

_ESTABLISHED = "01"


@contextlib.contextmanager
def borrowed_socket(descriptor: int) -> Iterator[socket.socket]:
    """The socket with this file descriptor, which stays open afterwards."""
    borrowed = socket.socket(fileno=descriptor)
    try:
        yield borrowed
    finally:
        borrowed.detach()


def is_own_user(descriptor: int) -> bool:
    """Whether the other end of the loopback socket with this file descriptor is a process of the
    same user. It is false if that end has gone."""
    try:
        with borrowed_socket(descriptor) as connection:
            far_ports = connection.getpeername()[1], connection.getsockname()[1]
    except OSError:
        return False
    if sys.platform == "win32":
        return _on_windows(far_ports)
    ends = _on_linux() if sys.platform == "linux" else _of_own_processes()
    return {is_own for ports, is_own in ends if ports == far_ports} == {True}


def _on_linux() -> Iterator[tuple[tuple[int, int], bool]]:
    """The system names each socket's user, even of a process that hides its own, as sshd does."""
    assert sys.platform == "linux"
    for table in Path("/proc/net").glob("tcp*"):
        for line in table.read_text().splitlines()[1:]:
            _, near, far, state, _, _, _, user, *_ = line.split()
            if state == _ESTABLISHED:
                yield (int(near[-4:], 16), int(far[-4:], 16)), int(user) == os.geteuid()


def _on_windows(ports: tuple[int, int]) -> bool:
    import psutil

    ends = (end for end in psutil.net_connections("tcp") if end.raddr and end.laddr)
    owners = {end.pid for end in ends if (end.laddr[1], end.raddr[1]) == ports}  # type: ignore[misc]
    try:
        return {pid and psutil.Process(pid).username() for pid in owners} == {
            psutil.Process().username()
        }
    except psutil.Error:  # another user's process may not be looked at
        return False


def _of_own_processes() -> Iterator[tuple[tuple[int, int], bool]]:
    import psutil

    user = psutil.Process().username()
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            for end in process.net_connections("tcp") if process.username() == user else ():
                if end.raddr:
                    yield (end.laddr.port, end.raddr.port), True
