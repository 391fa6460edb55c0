"""What a run will take of memory, disk and time, from what its solvers expect."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from cosim import limits
from cosim.limits import in_bytes
from cosim.master.crew import Crew
from cosim.master.wiring import Wiring
from cosim.results.records import ENERGY_COLUMNS

_PROCESS_BYTES = 120e6  # Python with NumPy and an engine
_EXCHANGE_SECONDS = 150e-6  # for each solver and window


@dataclass(frozen=True)
class Estimate:
    memory: float
    disk: float
    seconds: float

    def __str__(self) -> str:
        return (
            f"It takes roughly {in_bytes(self.memory)} of memory, {in_bytes(self.disk)} of disk "
            f"and {_in_words(self.seconds)} of stepping, if it runs to run.duration."
        )


def estimate(crew: Crew, wiring: Wiring) -> Estimate:
    """Raises InputError for a run that this machine cannot hold."""
    plan = crew.plan
    memory, frame, seconds = 2 * _PROCESS_BYTES, 0.0, 0.0
    for name, peer in crew.peers.items():
        needs = peer.declared.needs
        frame += needs.frame
        steps = plan.steps / plan.tables.solvers[name].every
        seconds += steps * (_EXCHANGE_SECONDS + needs.step)
        memory += _PROCESS_BYTES + needs.memory if peer.child else 0
        if peer.child and needs.memory > (installed := _installed_memory()):
            raise crew.document.error(
                ("solvers", name),
                f"it needs about {in_bytes(needs.memory)} of memory, and this machine has "
                f"{in_bytes(installed)}. Make it smaller, or run it on another host.",
            )
        if needs.frame > limits.FRAME_BYTES:
            raise crew.document.error(
                ("solvers", name),
                f"each of its frames would take {in_bytes(needs.frame)}, and "
                f"{in_bytes(limits.FRAME_BYTES)} is the most. Make it smaller.",
            )
    row = 8 * (1 + wiring.row_length + len(ENERGY_COLUMNS) * len(plan.tables.couplings))
    frames = 1 - (-plan.steps // (plan.frame_every or plan.steps))
    if factor := plan.tables.run.realtime:
        seconds = max(seconds, plan.tables.run.duration / factor)
    return Estimate(memory, row * (plan.steps + 1) + frame * frames, seconds)


def warn_of_a_small_disk(crew: Crew, expected: Estimate, output: Path) -> None:
    free = shutil.disk_usage(output.parent).free
    if expected.disk > free:
        crew.tell(
            "warning",
            "small_disk",
            f"the results may take {in_bytes(expected.disk)}, and {in_bytes(free)} is free. "
            "Free some space, or record fewer frames (run.frames).",
        )


def _installed_memory() -> float:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):
        return float("inf")


def _in_words(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{round(seconds / size):,} {unit}"
    return f"{max(round(seconds), 1)} s"
