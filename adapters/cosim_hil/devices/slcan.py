"""A virtual device on a CAN bus, behind an adapter that speaks the serial protocol SLCAN."""

import contextlib
import math

from can.util import len2dlc

from cosim_hil.dbc import Dbc, Frame
from cosim_hil.devices.program import Adapter, Program
from cosim_hil.links.base import Counts, Splitter

_IDLE_INTERVAL = 0.05  # python-can reads a socket byte by byte, and must keep up on a slow machine
_LETTERS = {(False, False): "t", (True, False): "T", (False, True): "d", (True, True): "D"}
"""By whether the identifier is extended, and whether the frame is CAN FD."""


class SlcanAdapter(Adapter):
    """It runs a cycle when all its inputs have come anew. Until the first do, it repeats its
    outputs, as a controller on a bus does."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        dbc = Dbc(program.link)
        self._in, self._out = (
            dbc.signals(program.inputs, "send"),
            dbc.signals(program.outputs, "receive"),
        )
        self._splitter = Splitter(b"\r")
        self._inputs: dict[str, float] = {}
        self._outputs: Counts = [0] * len(program.outputs)
        self._is_open, self._next_idle = False, math.inf

    @property
    def next_moment(self) -> float:
        return min(super().next_moment, self._next_idle)

    def receive(self, data: bytes, now: float) -> None:
        for line in filter(None, self._splitter.frames(data)):
            if line in (b"O", b"C"):
                self._is_open = line == b"O"
                self._next_idle = now if self._is_open and self.program.inputs else math.inf
            elif chr(line[0]) in _LETTERS.values():
                is_extended = line[:1].isupper()
                end = 9 if is_extended else 4
                with contextlib.suppress(ValueError):
                    data = bytes.fromhex(line[end + 1 :].decode())
                    self._take(Frame(int(line[1:end], 16), is_extended, data), now)

    def poll(self, now: float) -> bytes:
        results = self.program.results(now)
        if now >= self._next_idle:
            self._next_idle = now + _IDLE_INTERVAL
            results.append(self._outputs)
        for outputs in results if self._is_open else ():
            self._outputs = outputs or self._outputs
            counts = dict(zip(self.program.outputs, self._outputs, strict=True))
            for identifier, is_extended, whole, is_fd in self._out.frames(counts, {}):
                data = whole if outputs else b""  # a CAN controller passes on no other damage
                head = f"{_LETTERS[is_extended, is_fd]}{identifier:0{8 if is_extended else 3}X}"
                self._outgoing += f"{head}{len2dlc(len(data)):X}{data.hex()}\r".encode()
        return super().poll(now)

    def _take(self, frame: Frame, now: float) -> None:
        self._inputs |= self._in.counts(frame)
        if self._inputs and len(self._inputs) == len(self.program.inputs):
            self.program.cycle([self._inputs[name] for name in self.program.inputs], now)
            self._inputs, self._next_idle = {}, math.inf
