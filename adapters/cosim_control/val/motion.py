"""The joints' set-points in time.

Each move is planned at a steady speed, and starts as the one before it ends. The share of it that
is done is then averaged over the last `ramp` seconds. That gives a lone move a trapezoid of speed,
`ramp` longer than planned, and rounds the corner between moves that follow each other.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cosim.geometry import Floats


@dataclass
class _Move:
    start: float
    times: Floats
    """Since its start, at which it reaches each of `offsets`."""
    offsets: Floats
    length: float
    """The time for which it runs: the last of `times`, unless it was cut short."""

    def at(self, elapsed: float) -> tuple[Floats, Floats]:
        """Its offset and its speed."""
        after = min(max(int(self.times.searchsorted(elapsed)), 1), len(self.times) - 1)
        gone, span = elapsed - self.times[after - 1], self.times[after] - self.times[after - 1]
        speed = (self.offsets[after] - self.offsets[after - 1]) / span
        return self.offsets[after - 1] + gone * speed, speed

    def averaged(self, time: float, ramp: float) -> tuple[Floats, Floats]:
        late, early = time - self.start, time - self.start - ramp
        now, then = (min(max(moment, 0.0), self.length) for moment in (late, early))
        elapsed = (
            (now * now - then * then) / 2 + self.length * max(late - self.length, 0.0)
        ) / ramp
        offset, speed = self.at(min(elapsed, self.length))
        return offset, speed * (now - then) / ramp


class Motion:
    def __init__(self, angles: Floats, ramp: float) -> None:
        self.ramp = ramp
        self.destination = angles
        self._passed = angles
        """Where the moves that are over have led."""
        self._moves: list[_Move] = []
        self.free_at = 0.0
        """When the next move may start."""
        self.still_at = 0.0

    def add(self, start: float, durations: Floats, path: Floats) -> None:
        """`path` leads from the destination to the next, in steps that take `durations`."""
        takes_time = np.concatenate([[True], durations > 1e-12])
        times = np.concatenate([[0.0], np.cumsum(durations)])[takes_time]
        if times[-1] > 1e-7:
            offsets = path[takes_time] - self.destination
            self._moves.append(_Move(start, times, offsets, float(times[-1])))
            self.destination = path[takes_time][-1]
            self.free_at = start + float(times[-1])
            self.still_at = self.free_at + self.ramp

    def hold(self, until: float) -> None:
        self.free_at = self.still_at = until

    def stop(self, time: float) -> None:
        """Slow down along the path, from now on."""
        self.destination, self.free_at, self.still_at = self._passed, time, time
        for move in self._moves:
            move.length = min(move.length, max(time - move.start, 0.0))
            self.destination = self.destination + move.at(move.length)[0]
            self.still_at = max(self.still_at, move.start + move.length + self.ramp)

    def forget(self, time: float) -> None:
        """No earlier state will be asked for."""
        moves = self._moves
        while moves and time >= moves[0].start + moves[0].length + self.ramp:
            over = moves.pop(0)
            self._passed = self._passed + over.at(over.length)[0] if moves else self.destination

    def state(self, time: float) -> tuple[Floats, Floats]:
        """Angles and speeds."""
        angles, speeds = self._passed, np.zeros(6)
        for move in self._moves:
            offset, speed = move.averaged(time, self.ramp)
            angles, speeds = angles + offset, speeds + speed
        return angles, speeds

    def save(self) -> dict[str, Any]:
        moves = [(m.start, m.times.tolist(), m.offsets.tolist(), m.length) for m in self._moves]
        places = self.destination.tolist(), self._passed.tolist()
        return {"moves": moves, "places": places, "times": (self.free_at, self.still_at)}

    def restore(self, state: dict[str, Any]) -> None:
        self._moves = [_Move(s, np.array(t), np.array(o), n) for s, t, o, n in state["moves"]]
        self.destination, self._passed = np.array(state["places"])
        self.free_at, self.still_at = state["times"]
