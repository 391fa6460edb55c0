"""Runs a solver within the test's own process, and programs on a robot that has no arm."""

import numpy as np

import cosim
from cosim.model import Puma560
from cosim_control.val.locations import components
from cosim_control.val.paths import flange_at
from cosim_control.val.solver import Val

BENT = [30, -60, 150, 20, 40, 10]
DOWN = [0, -45, 180, 0, 45, 0]
"""The tool points straight down, in front of the robot."""


class Bench:
    """`bench["name"]` reads an output, and assigning writes an input."""

    def __init__(self, solver, settings, window=0.01, **context):
        self.window, self.windows, self.events = window, 0, []
        context = cosim.Context(window=window, _report=self._hear, **context)
        self.solver, self.ports = solver(solver.Settings(**settings), context), cosim.Ports()
        self.solver.declare(self.ports)
        self._signals = {s.name: s for s in self.ports._inputs + self.ports._outputs}
        self.solver.verify_devices()
        self.solver.initialise()

    def _hear(self, report):
        self.events += [report] * hasattr(report, "code")

    def __getitem__(self, name):
        return np.copy(self._signals[name].value)[()]

    def __setitem__(self, name, value):
        self._signals[name].value = value

    @property
    def time(self):
        return self.windows * self.window

    @property
    def warnings(self):
        return {event.code: event.text for event in self.events if event.level == "warning"}

    def times(self, code):
        return [event.time / 1e9 for event in self.events if event.code == code]

    def sent(self, port):
        return [post.data.decode() for post in self.ports._outbox if post.port == port]

    def send(self, port, *texts):
        self.ports._inboxes[port].received += [(self.time, text.encode()) for text in texts]
        self.step()

    def step(self, count=1):
        for _ in range(count):
            self.solver.step(self.time, self.window)
            self.windows += 1
            for inbox in self.ports._inboxes.values():
                inbox.received = []


class Puma(Bench):
    def __init__(self, program=None, start=DOWN, window=0.01, **settings):
        if program:
            text = program.replace(" | ", "\n")
            settings["program"] = {"name": "test.val", "data": text.encode()}
        start = Puma560.ready if start is None else np.radians(start)
        super().__init__(Val, {"position": start.tolist(), **settings}, window)

    @property
    def angles(self):
        return np.degrees([self[f"joint_{n}.position_command"] for n in range(1, 7)])

    @property
    def where(self):
        return np.array(components(flange_at(self.angles)))

    def play(self, limit=60):
        """To the program's end. Returns the angles after each window."""
        rows = []
        while not rows or self["running"]:
            assert self.time < limit
            self.step()
            rows.append(self.angles)
        return np.array(rows)

    def type(self, *lines):
        """Returns what it printed."""
        before = len(self.sent("reply"))
        for line in lines:
            self.send("command", line)
            self.play()
        return self.sent("reply")[before:]


def points(rows):
    return np.array([flange_at(angles)[:3, 3] for angles in rows])
