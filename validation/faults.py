"""Runs that are killed, stopped or raced at random moments, then opened, recovered and resumed.

Each must leave no process behind and a file with no wrong row, short of at most 1 s of wall time.
"""

import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import h5py
import numpy as np
import psutil

import cosim
from validation.harness import SCENARIOS, Check, main

SCENARIO = SCENARIOS / "counter.toml"
TRIALS, LONGEST_LIFE, MOST_LOST = 10, 1.5, 1.0
# Each fault: the signal, and a word in the command line of the processes that get it.
FAULTS = {
    "kill -9 of the master": (signal.SIGKILL, "--quiet"),
    "kill -9 of the recorder": (signal.SIGKILL, "cosim.results.recorder"),
    "kill -9 of the solver": (signal.SIGKILL, "cosim.solver"),
    "kill -9 of all": (signal.SIGKILL, ""),
    "Ctrl-C": (signal.SIGINT, "--quiet"),
    "SIGTERM": (signal.SIGTERM, "--quiet"),
}


def start(output: Path, *arguments: str) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "cosim", "run", SCENARIO, "-o", output, "--quiet", *arguments]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


def is_gone(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def has_stopped(output: Path) -> bool:
    with cosim.open(output) as run:
        return run.status != "running"


def assert_right(run: cosim.Run) -> None:
    steps = len(run.time)
    assert np.array_equal(run["counter.count"], np.arange(steps)), "a wrong row"
    counts = np.rint(1000 * run.frame_times).astype(int)
    assert np.array_equal(counts[:-1], 50 * np.arange(len(counts) - 1)), "a gap between frames"
    for frame, count in enumerate(counts):
        expected = np.full((500 + count % 7, 3), count)
        assert np.array_equal(run.field("counter.cloud", frame), expected), "a wrong frame"
    ticks = [int(data) for _, data in run.messages("counter.ticks")]
    assert ticks == list(range(100, 100 * len(ticks) + 1, 100)), "a lost or repeated message"


def strike(fault: str, life: float, folder: Path) -> float:
    """Strike `life` seconds after the file appears. Returns the wall time that the file lacks."""
    output, diary = folder / "run.h5", folder / "diary"
    master = start(output, "--set", f"solvers.counter.diary={diary}")
    wait_for(output.exists, "the file")
    family = [psutil.Process(master.pid), *psutil.Process(master.pid).children(recursive=True)]
    number, word = FAULTS[fault]
    victims = [process for process in family if not word or word in process.cmdline()]
    time.sleep(life)
    for victim in victims:
        victim.send_signal(number)
    assert "Traceback" not in master.communicate(timeout=60)[1], "a traceback"
    assert master.returncode, "an exit status of 0"
    wait_for(lambda: all(map(is_gone, family)), "its processes to end")
    wait_for(lambda: has_stopped(output), "the file to read as stopped")
    with cosim.open(output) as run:
        assert run.status != "finished", "a status of finished"
        assert_right(run)
        steps = len(run.time)
        recorded = run["counter.wall"][-1] if steps else diary.stat().st_ctime - life
    lost = max(float(diary.read_text() or recorded) - recorded, 0.0)

    subprocess.run(
        [sys.executable, "-m", "cosim", "recover", output], check=True, capture_output=True
    )
    with h5py.File(output) as plain:
        assert len(plain["windows/time"]) >= steps, "rows lost in recovery"
    if output.with_name("run.h5.checkpoint").exists():
        changes = {"run.duration": (steps + 200) / 1000, "solvers.counter.diary": str(diary)}
        with cosim.run(SCENARIO, output, changes, resume=True) as run:
            assert_right(run)
            assert len(run.time) == steps + 201, "a resumed run of the wrong length"
            hundreds = sum(event.code == "hundred" for event in run.events)
            assert hundreds == (steps + 200) // 100, "a lost or repeated event"
    return lost


def race(lead: float, folder: Path) -> float:
    """Two runs of different lengths aim at one file. One must win whole, and one be refused."""
    output, runs = folder / "run.h5", {}
    for steps in (300, 400):
        runs[steps] = start(output, "--set", f"run.duration={steps / 1000}")
        time.sleep(lead)
    for process in runs.values():
        process.communicate(timeout=60)
    winner, loser = sorted(runs, key=lambda steps: runs[steps].returncode)
    assert (runs[winner].returncode, runs[loser].returncode) == (0, 2), "not one winner"
    with cosim.open(output) as run:
        assert_right(run)
        assert len(run.time) == winner + 1, "the loser's rows"
    return 0.0


def validate() -> list[Check]:
    moments, checks = random.Random(0), []
    for fault in (*FAULTS, "two runs at one output"):
        losses = []
        for _ in range(TRIALS):
            moment = moments.uniform(0, LONGEST_LIFE)
            with tempfile.TemporaryDirectory() as name:
                try:
                    folder = Path(name)
                    losses.append(
                        strike(fault, moment, folder)
                        if fault in FAULTS
                        else race(moment / 3, folder)
                    )
                except (AssertionError, OSError, cosim.CosimError) as error:
                    print(f"      {fault} after {moment:.3f} s: {error!r}", flush=True)
        checks.append(Check(f"{fault}: trials that came out right", TRIALS, 0, len(losses)))
        checks.append(
            Check(f"{fault}: most wall time lost, s", 0, MOST_LOST, max(losses, default=0))
        )
    return checks


if __name__ == "__main__":
    main(validate)
