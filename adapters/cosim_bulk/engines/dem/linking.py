"""Which tasks a scene needs, and getting them compiled."""

import math
import subprocess
import sys
import threading
from importlib import import_module

from cosim_bulk.contact_models.model import contact_model
from cosim_bulk.engines.dem import (
    clump_motion,
    crushing,
    edges,
    motion,
    pairs,
    readout,
    relief,
    search,
    sleep,
    stepping,
    thread_pool,
    wall_detection,
    wall_forces,
)
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.scene import Scene

_HELPER = f"import sys, {__name__} as m; m.compile_tasks(*sys.argv[1:])"
_FEWEST_TO_SHARE = 6  # kernels: a second process takes as long to start as a few to compile


def step_tasks(scene: Scene) -> dict[str, Task]:
    """By their names in `Tasks`."""
    model = contact_model(scene.cohesion, scene.rolling)
    tasks = {
        "share_out": thread_pool.share_out,
        "place_walls": motion.place_walls,
        "find_wall_contacts": wall_detection.find_wall_contacts,
        "check_crossing": wall_detection.check_crossing,
        "add_forces": stepping.add_forces,
        "force_and_move": stepping.force_and_move,
        "move_if_unmoved": stepping.move_if_unmoved,
        "add_pair_forces": pairs.add_pair_forces.with_model(model),
        "add_wall_forces": wall_forces.add_wall_forces.with_model(model),
        "move": clump_motion.move_clumps if scene.has_clumps else motion.move,
    }
    if scene.has_clumps:
        tasks["collect_halos"] = clump_motion.collect_halos
    if scene.has_clumps and scene.sleep:
        tasks["total_clump_loads"] = clump_motion.total_clump_loads
        tasks["wake_whole_clumps"] = clump_motion.wake_whole_clumps
    if scene.walls and any(math.isfinite(solid.crushing_strength) for solid in scene.materials):
        tasks["crush"] = crushing.crush
    if scene.coarse_graining and scene.walls:
        tasks["cut_pinched"] = edges.cut_pinched
    if scene.wear:
        tasks["add_wear"] = wall_forces.add_wear
    if scene.sleep:
        tasks["judge_rest"] = sleep.judge_rest
        tasks["spread_waking"] = sleep.spread_waking
        tasks["apply_sleep"] = sleep.apply_sleep
    return tasks


def all_tasks(scene: Scene) -> list[Task]:
    return [
        *step_tasks(scene).values(),
        *(relief.TASKS if scene.coarse_graining and scene.walls else ()),
        *(*search.TASKS, *thread_pool.TASKS, stepping.take_steps, pairs.measure_overlaps),
        readout.read_motion,
    ]


def link(scene: Scene) -> dict[str, int]:
    """Load all that the scene needs, so that no window has to. Returns the step's addresses."""
    tasks = all_tasks(scene)
    for task in (task for task in tasks if task.is_own):
        task.kernel.compile(wait=False)  # what another process is at comes last
    for task in tasks:
        assert task.address
    return {name: task.address for name, task in step_tasks(scene).items()}


def compile_ahead(scene: Scene) -> None:
    """Have a second process compile from the far end of the list, while the run is being set up."""
    missing = [task for task in all_tasks(scene) if task.is_own and not task.kernel.is_compiled]
    if scene.threads > 1 and len(missing) >= _FEWEST_TO_SHARE:
        laws = [scene.cohesion, scene.rolling]
        command = [sys.executable, "-P", "-c", _HELPER, *laws, *(t.home for t in missing[::-1])]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        threading.Thread(target=subprocess.run, args=(command,), kwargs=quiet, daemon=True).start()


def compile_tasks(cohesion: str, rolling: str, *homes: str) -> None:
    for home in homes:
        module, name, *has_model = home.split(":")
        task = getattr(import_module(module), name)
        task = task.with_model(contact_model(cohesion, rolling)) if has_model else task
        task.kernel.compile(wait=False)
