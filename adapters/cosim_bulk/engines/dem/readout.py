"""Reads spheres out as `Particles`. Probes and frames ask often, and the other threads wait."""

import weakref

import numpy as np

from cosim_bulk.engines.dem.memory import Memory
from cosim_bulk.engines.dem.state import State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.engines.dem.thread_pool import ThreadPool
from cosim_bulk.jit.lanes import wrapped
from cosim_bulk.jit.records import Table, column
from cosim_bulk.scene import Particles


@Task
def read_motion(state: State, _: int, thread: int) -> None:
    """Of the spheres in `by_id`, half a step before their stored positions."""
    for place in range(state.count):
        row = state.by_id[place]
        grain, anchor = state.grains[row], state.labels[row].anchor
        cluster = column(state.clusters[row >> 3], row & 7)
        velocity = grain.velocity + cluster.velocity_error
        whole = anchor + wrapped(grain.place - anchor)
        position = whole * state.unit + cluster.fraction * state.unit
        state.positions[place] = position - 0.5 * state.step * velocity
        state.velocities[place], state.spins[place] = velocity, grain.spin


class Readout:
    """Clumps are read through `Population`."""

    def __init__(self, memory: Memory, thread_pool: ThreadPool) -> None:
        self._memory, self._thread_pool = memory, thread_pool
        self._ordered: weakref.ref[Table] | None = None
        """The labels that `by_id` was made for. Each sorting replaces them."""

    def particles(self) -> Particles:
        memory, labels = self._memory, self._memory["labels"]
        if not self._ordered or self._ordered() is not labels:
            self._ordered = weakref.ref(labels)
            memory.bind("by_id", np.argsort(labels["id"]).astype(np.int32))
        rows, count = memory["by_id"], len(labels)
        position, velocity, spin = (
            memory.lend(name, np.empty((count, 3))) for name in ("positions", "velocities", "spins")
        )
        self._thread_pool.run(read_motion)
        orientation = np.zeros((count, 4))
        orientation[:, 3] = 1.0
        return Particles(
            labels["id"][rows],
            position,
            velocity,
            spin,
            labels["radius"][rows],
            memory["grains"]["material"][rows].astype(np.int64),
            np.zeros(count, np.int64),
            orientation,
        )
