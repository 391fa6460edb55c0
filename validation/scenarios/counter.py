"""A solver whose every output follows from the number of its steps."""

import os
import time as clock

import numpy as np

import cosim


class Counter(cosim.Solver):
    class Settings(cosim.Settings):
        diary: str = ""
        """A file in which it keeps the wall time of its latest step."""

    def declare(self, ports: cosim.Ports) -> None:
        self.count, self.wall = ports.output("count"), ports.output("wall", "s")
        self.ticks = ports.message_output("ticks")
        self.cloud = ports.field("cloud", "m", 3, kind="points")

    def initialise(self) -> None:
        self.diary = os.open(self.settings.diary or os.devnull, os.O_CREAT | os.O_WRONLY)
        self.wall.value = clock.time()

    def step(self, time: float, window: float) -> None:
        self.count.value += 1
        self.wall.value = now = clock.time()
        os.pwrite(self.diary, b"%20.6f" % now, 0)
        if self.count.value % 100 == 0:
            self.ticks.send(time + window, b"%d" % self.count.value)
            self.event("hundred")

    def frame(self) -> None:
        self.cloud.value = np.full((500 + int(self.count.value) % 7, 3), self.count.value)

    def save(self) -> dict[str, float]:
        return {"count": self.count.value}

    def restore(self, state: dict[str, np.ndarray], version: int) -> None:
        self.count.value = state["count"]
