"""Runs an emulator on a pseudo-terminal or a loopback socket, by the wall clock."""

import contextlib
import os
import select
import socket
import sys
import time
from collections.abc import Callable

from cosim import InputError
from cosim_hil.devices.base import Device
from cosim_hil.devices.emulator import Emulator, Options

_LONGEST_WAIT = 0.25


def serve(device: type[Device], options: Options, tcp_port: int | None) -> None:
    """Print the port's name, and serve it. A pty ends when it is unplugged; a socket takes the
    next caller, as if the cable were plugged in again."""

    def tell(text: str) -> None:
        print(f"{device.__name__.lower()}: {text}", file=sys.stderr, flush=True)

    emulator = Emulator(device, options, tell, time.perf_counter())
    if tcp_port is None and sys.platform != "win32":
        _serve_pty(emulator)
    else:
        _serve_socket(emulator, tcp_port or 0)


def _serve_pty(emulator: Emulator) -> None:
    import tty

    # The far end stays open here too, so that the host may come and go.
    own, far = os.openpty()
    try:
        tty.setraw(far)
        os.set_blocking(own, False)
        print(os.ttyname(far), flush=True)
        _pump(emulator, own, lambda: os.read(own, 4096), lambda data: os.write(own, data))
    finally:
        os.close(own)
        os.close(far)


def _serve_socket(emulator: Emulator, port: int) -> None:
    try:
        server = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise InputError(f"port {port} cannot be listened on: {error}. Try 0.") from None
    with server:
        print(f"socket://127.0.0.1:{server.getsockname()[1]}", flush=True)
        while True:
            _serve_caller(emulator, server.accept()[0])


def _serve_caller(emulator: Emulator, caller: socket.socket) -> None:
    with caller, contextlib.suppress(ConnectionError):
        caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        caller.setblocking(False)
        emulator.poll(time.perf_counter())  # what it sent while nobody listened is lost
        emulator.is_unplugged = False
        _pump(emulator, caller.fileno(), lambda: caller.recv(4096), caller.send)


def _pump(
    emulator: Emulator, descriptor: int, read: Callable[[], bytes], write: Callable[[bytes], int]
) -> None:
    while not emulator.is_unplugged:
        wait = min(max(emulator.next_moment - time.perf_counter(), 0.0), _LONGEST_WAIT)
        if select.select([descriptor], [], [], wait)[0]:
            if not (data := read()):
                return
            emulator.receive(data, time.perf_counter())
        if arrived := emulator.poll(time.perf_counter()):
            with contextlib.suppress(BlockingIOError):  # nobody reads, and a UART would not wait
                write(arrived)
