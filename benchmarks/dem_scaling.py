"""How the built-in DEM's cost and memory for each particle change with the scene, and start-up.

Each case is the blade workload with one change. It lives in a process of its own, so that its
memory can be read, and the cases take turns on one core. Cost is processor time. Linux only.
Run it on an idle machine: `python benchmarks/dem_scaling.py`.
"""

import ctypes
import gc
import math
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import harmonic_mean

import numpy as np
from dem_workload import (
    LENGTH,
    ONE_TO_FIVE,
    STEPS_IN_WINDOW,
    WIDTH,
    Push,
    Workload,
    blade,
    blade_workload,
    trough,
)

from cosim.geometry import make_marker
from cosim_bulk.engines.dem import Dem
from cosim_bulk.scene import Mesh, Particles

TURNS, STEPS_IN_TURN = 20, 30  # short turns, so that a change in the machine's speed hits all alike
MOST_BYTES, LONGEST_START = 1200, 3.0


def ten_times() -> Workload:
    """Mirror images side by side, each with its blade: the same work for each particle."""
    base = blade_workload()
    bed, tool = base.scene.particles, base.scene.walls[-1]
    tiles, tools, markers = [], [], []
    for place in product(range(5), range(2), [0]):
        mirrored = np.array(place) % 2
        sign, origin = 1 - 2 * mirrored, (place + mirrored) * np.array([LENGTH, WIDTH, 0])
        tiles.append(
            Particles.of(
                origin + sign * bed.position,
                bed.radius,
                velocity=sign * bed.velocity,
                spin=sign.prod() * sign * bed.spin,
                first_id=len(tiles) * len(bed),
            )
        )
        tools.append(replace(tool, shapes=(Mesh(sign * tool.triangles),)))
        markers.append(make_marker(origin, velocity=sign * base.markers[0, 7:10]))
    walls = (*trough(5 * LENGTH, 2 * WIDTH), *tools)
    scene = replace(base.scene, particles=Particles.joined(tiles), walls=walls)
    return Workload(scene, np.array(markers))


def tool_far_above() -> Workload:
    base = blade_workload()
    scene = replace(base.scene, walls=(*base.scene.walls, base.scene.walls[-1]))
    return Workload(scene, np.vstack([base.markers, make_marker((0, 0, 30), velocity=(0, 0, -1))]))


def stray_particle() -> Workload:
    base = blade_workload()
    bed = base.scene.particles
    stray = Particles.of([1, 1, 1000], bed.radius.mean(), first_id=len(bed))
    scene = replace(base.scene, particles=Particles.joined([bed, stray]))
    return replace(base, scene=scene)


def wide_sizes() -> Workload:
    return blade_workload(ONE_TO_FIVE)


def fine_mesh() -> Workload:
    base = blade_workload()
    *fixed, tool = base.scene.walls
    walls = (*fixed, replace(tool, shapes=(blade(250, 200),)))
    return replace(base, scene=replace(base.scene, walls=walls))


@dataclass(frozen=True)
class Case:
    name: str
    make: Callable[[], Workload]
    most_cost: float
    """As a multiple of the base case's."""
    copies: int = 1
    """So many engines take one step each in turn, so that none finds its bed in the cache."""


CASES = [
    Case("50,000 particles", blade_workload, 1.0),
    Case("500,000 particles", ten_times, 1.15),
    Case("10 beds of 50,000", blade_workload, math.inf, copies=10),
    Case("a tool 30 m above", tool_far_above, 1.1),
    Case("a particle 1 km above", stray_particle, 1.1),
    Case("sizes 1:5", wide_sizes, 1.5),
    Case("100,000 triangles", fine_mesh, 1.5),
]


def resident_bytes(field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return 1024 * int(found[1])


def host(case: Case, link: Connection) -> None:
    """Take a turn whenever asked. Answers with the rate and the peak memory for each particle."""
    workload = case.make()
    few = replace(workload.scene, particles=workload.scene.particles[:10], walls=trough())
    Dem(few, np.empty((0, 13))).advance(workload.step, 1, np.empty((0, 13)))  # loads the kernels
    release_free_memory()
    Path("/proc/self/clear_refs").write_text("5")  # starts the peak afresh
    before = resident_bytes("VmRSS")
    pushes = [Push(workload, Dem(workload.scene, workload.markers)) for _ in range(case.copies)]
    count = case.copies * len(workload.scene.particles)
    while steps := link.recv():
        turns = [steps] if case.copies == 1 else [1] * steps
        rates = [push.rate(turn, time.process_time) for turn in turns for push in pushes]
        link.send((harmonic_mean(rates), (resident_bytes("VmHWM") - before) / count))


def release_free_memory() -> None:
    """Otherwise the engine would reuse what loading left over, and seem smaller than it is."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)


def measure_cases() -> bool:
    for sizes in (blade_workload, wide_sizes):
        sizes()  # fills the cache once, before the processes race for it
    context, links = multiprocessing.get_context("spawn"), []
    for case in CASES:
        link, far_end = context.Pipe()
        context.Process(target=host, args=(case, far_end), daemon=True).start()
        far_end.close()
        link.send(STEPS_IN_WINDOW)  # the first window holds set-up
        link.recv()
        links.append(link)
    rates, memory = np.empty((TURNS, len(CASES))), np.empty(len(CASES))
    for turn, column in np.ndindex(rates.shape):
        links[column].send(STEPS_IN_TURN)
        rates[turn, column], memory[column] = links[column].recv()
    for link in links:
        link.send(0)

    costs = (1e9 / rates).mean(axis=0)
    print(f"{'':22}  ns/particle-step  ratio (limit)  bytes/particle  ratio")
    met = []
    for case, cost, size in zip(CASES, costs, memory, strict=True):
        misses = {"cost": cost > case.most_cost * costs[0], "memory": size > MOST_BYTES}
        missed = " and ".join(what for what, miss in misses.items() if miss)
        print(
            f"{case.name:22}  {cost:16.1f}  {cost / costs[0]:5.2f} ({case.most_cost:.2f})   "
            f"{size:14.0f}  {size / memory[0]:5.2f}  {'MISSED: ' + missed if missed else 'met'}"
        )
        met.append(not missed)
    print(f"The limit on memory is {MOST_BYTES} bytes a particle, at the peak.", flush=True)
    return all(met)


def measure_start_up() -> bool:
    """One window of the dig from the command line, with bytecode, kernels and bed cached."""
    scenario = Path(__file__).resolve().parent.parent / "examples" / "grab-dig" / "scenario.toml"
    seconds = []
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder:
        command = [Path(sys.executable).with_name("cosim"), "run", scenario, "--force"]
        command += ["-o", Path(folder) / "run.h5", "--set", "run.duration=2 ms"]
        for _ in range(6):
            began = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True, env=environment)
            seconds.append(time.perf_counter() - began)
    warm = float(np.median(seconds[1:]))
    verdict = "met" if warm < LONGEST_START else "MISSED"
    print(f"cosim run of one window of grab-dig: {warm:.1f} s, limit {LONGEST_START}: {verdict}")
    return warm < LONGEST_START


if __name__ == "__main__":
    sys.exit(0 if all([measure_cases(), measure_start_up()]) else 1)
