"""Solvers that take wall time, for the tests of pacing."""

import os
import time as clock

import cosim


class Sleeper(cosim.Solver):
    class Settings(cosim.Settings):
        nap: float = 0.0

    def declare(self, ports):
        self.wall_time = ports.output("wall_time", "s")

    def initialise(self):
        self.wall_time.value = clock.monotonic()

    def step(self, time, window):
        self.wall_time.value = clock.monotonic()
        clock.sleep(self.settings.nap)


class Hardware(Sleeper):
    hardware = True


class Cores(cosim.Solver):
    """Tells where it may run."""

    def declare(self, ports):
        self.cores, self.last = ports.output("cores"), ports.output("last")
        self.niceness = ports.output("niceness")

    def step(self, time, window):
        allowed = os.sched_getaffinity(0)
        self.cores.value, self.last.value = len(allowed), max(allowed)
        self.niceness.value = os.nice(0)
