"""`cosim.run` and `cosim.check`."""

import contextlib
import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

import numpy as np

from cosim.errors import CosimError, InputError, RunError
from cosim.master.coupling.schemes import Scheme
from cosim.master.coupling.start import initialise
from cosim.master.process.display import choose_display
from cosim.master.process.pinning import pinned
from cosim.master.process.solvers import SolverProcesses
from cosim.master.run.loop import StepLoop
from cosim.master.run.output import reserved
from cosim.master.run.preparation import prepare
from cosim.master.run.provenance import beginning
from cosim.master.run.recording import Recording
from cosim.master.run.resuming import Resumption
from cosim.protocol.messages import Refinement
from cosim.results.storage import records
from cosim.results.storage.checkpoint import path_beside
from cosim.scenario.document import Document

if TYPE_CHECKING:
    from cosim.results.reader import Run


@dataclass(frozen=True)
class Checked:
    """What `cosim.check` found."""

    notes: list[str]
    """What was read from each file, and the steps that were chosen."""
    warnings: list[str]
    ports: dict[str, str]
    """Each port that a run would record, with its kind, shape and unit in words."""


@dataclass(frozen=True)
class Numerics:
    """What a convergence study must know of a scenario."""

    window: float
    seed: int
    every: dict[str, int]
    refinements: dict[str, list[Refinement]]
    chaotic: bool


def check(scenario: str | os.PathLike[str], overrides: Mapping[str, Any] | None = None) -> Checked:
    """Do everything short of initialising and stepping. Raises InputError or RunError."""
    processes, scheme = _checked(scenario, overrides)
    return Checked(
        [str(event) for event in processes.events if event.level != "warning"],
        [str(event) for event in processes.events if event.level == "warning"],
        {
            name: " ".join(filter(None, [c.kind, " x ".join(map(str, c.shape)), c.unit]))
            for name, c in sorted(scheme.wiring.columns.items())
        },
    )


def numerics_of(scenario: Path, overrides: Mapping[str, Any]) -> Numerics:
    processes, _ = _checked(scenario, overrides)
    return Numerics(
        processes.plan.window / 1e9,
        processes.plan.tables.run.seed,
        {name: table.every for name, table in processes.plan.tables.solvers.items()},
        {name: peer.checked.refinements for name, peer in processes.peers.items()},
        any(peer.checked.chaotic for peer in processes.peers.values()),
    )


def _checked(
    scenario: str | os.PathLike[str], overrides: Mapping[str, Any] | None
) -> tuple[SolverProcesses, Scheme]:
    with SolverProcesses(Document(Path(scenario), overrides or {})) as processes:
        processes.is_checking = True
        processes.start()
        scheme, _ = prepare(processes, resuming=False)
        processes.shut_down()
    return processes, scheme


def run(
    scenario: str | os.PathLike[str],
    output: str | os.PathLike[str] = "run.h5",
    overrides: Mapping[str, Any] | None = None,
    *,
    force: bool = False,
    resume: bool = False,
    progress: bool = False,
    verbose: bool = False,
) -> "Run":
    """Run a scenario and open its results.

    `overrides` maps dotted paths to values; None removes a key. `force` replaces an existing
    output, and `resume` goes on from its checkpoint. `progress` shows the run on standard error,
    and `verbose` also what the solvers print.

    Raises InputError for a bad scenario, RunError if the run fails, and KeyboardInterrupt after
    Ctrl-C or SIGTERM. Whatever was stepped until then is in the file.
    """
    if force and resume:
        raise InputError("--force starts again and --resume goes on. Give one of them.")
    document = Document(Path(scenario), overrides or {})
    return run_document(document, Path(output), force, resume, progress, verbose)


def run_document(
    document: Document,
    path: Path,
    force: bool = False,
    resume: bool = False,
    progress: bool = False,
    verbose: bool = False,
) -> "Run":
    started = perf_counter()
    with reserved(path, force, resume) as lock:
        resumption = Resumption.of(path) if resume else None
        with (
            contextlib.closing(choose_display(progress, verbose)) as display,
            SolverProcesses(document, display) as processes,
            np.errstate(all="ignore"),  # a diverging run is reported once, by name
        ):
            processes.start()
            with contextlib.closing(Recording(processes.launcher.folder, lock)) as recording:
                processes.watches.append(recording.check_alive)
                loop = _set_up(processes, recording, path, resumption)
                resumption = None  # which holds a copy of every solver's state
                loop.timing[0] += perf_counter() - started
                _step_to_the_end(processes, loop, recording, path)
            recording.check_closed_well()
            if not processes.plan.checkpoint_every:
                path_beside(path).unlink(missing_ok=True)
            if processes.interrupts.requested_at:
                raise KeyboardInterrupt(f"Interrupted, but the run had finished. {path} is whole.")
    from cosim.results.reader import Run

    return Run(path)


def _set_up(
    processes: SolverProcesses, recording: Recording, path: Path, resumption: Resumption | None
) -> StepLoop:
    """Initialise the solvers, and only then touch the results file."""
    run_id = resumption.checkpoint.header.run if resumption else uuid.uuid4().hex
    try:
        processes.kept_settings = resumption.kept_settings if resumption else {}
        scheme, metrics = prepare(processes, resumption is not None, path)
        processes.show_events()
        if resumption:
            resumption.check_scenario(processes)
        initialise(scheme)
        loop = StepLoop(scheme, recording, path_beside(path), run_id)
        begin = beginning(processes, scheme.wiring, metrics, path, run_id)
        if resumption:
            processes.forget_events()  # the file has what was said during set-up already
            scheme.posts.clear()
            processes.now = resumption.checkpoint.header.steps * processes.plan.window
            resumption.fit(begin, processes)
            loop.resume(resumption.checkpoint)
    except (RunError, KeyboardInterrupt):
        if not processes.interrupts.requested_at:  # the signal may have ended a solver too
            raise
    if processes.interrupts.requested_at:
        raise KeyboardInterrupt(f"Interrupted during set-up. Nothing was written to {path}.")
    recording.begin(begin)
    if not resumption:
        path_beside(path).unlink(missing_ok=True)
    return loop


def _step_to_the_end(
    processes: SolverProcesses, loop: StepLoop, recording: Recording, path: Path
) -> None:
    status: records.Status = "failed"
    try:
        with pinned(processes, recording.pid):
            loop.run()
        status = "finished"
    except (CosimError, KeyboardInterrupt) as error:
        going_on = _going_on(loop, processes.plan.window)
        if isinstance(error, CosimError):
            processes.tell("error", "failed", str(error))
            if not processes.interrupts.requested_at:
                raise RunError(f"{error}\n{going_on}" if going_on else str(error)) from None
            going_on = f"{going_on}\nWhile it stopped: {error}".lstrip()
        status, now = "interrupted", loop.done * processes.plan.window / 1e9
        if loop.obstacle:
            going_on = f"It cannot be resumed: {loop.obstacle}. {going_on}"
        raise KeyboardInterrupt(
            f"Interrupted at {now:.9g} s, and {path} holds the run so far. {going_on}".rstrip()
        ) from None
    finally:
        with contextlib.suppress(RunError):  # a dead recorder is reported by the caller
            loop.wind_up()
            processes.shut_down(in_haste=status != "finished")
            loop.record_ending(status)


def _going_on(loop: StepLoop, window: int) -> str:
    if loop.checkpointed is None:
        return ""
    return f"With --resume it goes on from {loop.checkpointed * window / 1e9:.9g} s."
