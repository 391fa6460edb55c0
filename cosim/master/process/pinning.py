"""`run.pin`: keeps the master and its solvers on one core while they step.

Under `staggered` they take turns anyway, and waking a process on an idle core can cost more than
the step that it is woken for.
"""

import contextlib
import os
import sys
from collections.abc import Iterator

import psutil

from cosim.master.process.solvers import SolverProcesses

# Not a real-time priority, under which one thread that spins would stop the watchdog's.
_FOREMOST = -20


@contextlib.contextmanager
def pinned(processes: SolverProcesses, recorder: int) -> Iterator[None]:
    """The recorder, whose process id is given, gets the other cores."""
    if not processes.plan.tables.run.pin:
        yield
    elif sys.platform not in ("linux", "win32"):
        text = "run.pin works on Linux and Windows only, and is ignored."
        processes.tell("warning", "not_pinned", text)
        yield
    else:
        allowed = set(psutil.Process().cpu_affinity())
        own = {max(allowed)}
        for process in _family(recorder):
            _move(process, allowed - own or allowed)
        solvers = [
            thread
            for child in processes.children().values()
            for process in _family(child.pid)
            for thread in _move(process, own)
        ]
        before, niceness = _move(os.getpid(), own), {}
        # Pinned, they cannot leave when the system wants their core for a few milliseconds.
        if processes.plan.tables.run.realtime and sys.platform == "linux":
            niceness = {thread: _set_niceness(thread, _FOREMOST) for thread in (*solvers, *before)}
        try:
            yield
        finally:  # the master may be a thread of the user's program
            for thread, cores in before.items():
                _set_cores(thread, cores)
                if (old := niceness.get(thread)) is not None:
                    _set_niceness(thread, old)


def _family(process: int) -> list[int]:
    """With what it has started. A virtual device on the recorder's core would answer late."""
    with contextlib.suppress(psutil.Error):  # a process that has died is reported elsewhere
        return [process, *(child.pid for child in psutil.Process(process).children(recursive=True))]
    return []


def _move(process: int, cores: set[int]) -> dict[int, set[int]]:
    """Linux moves each thread, ZeroMQ's too, and Windows the process. Returns where they were."""
    with contextlib.suppress(psutil.Error):
        is_linux = sys.platform == "linux"
        ids = [thread.id for thread in psutil.Process(process).threads()] if is_linux else [process]
        return {each: before for each in ids if (before := _set_cores(each, cores))}
    return {}


def _set_cores(thread: int, cores: set[int]) -> set[int]:
    with contextlib.suppress(psutil.Error, OSError):
        found = psutil.Process(thread)
        before = set(found.cpu_affinity())
        found.cpu_affinity(list(cores))
        return before
    return set()


def _set_niceness(thread: int, niceness: int) -> int | None:
    """Returns what it was, or None where the user has no right to change it."""
    with contextlib.suppress(psutil.Error, OSError):
        found = psutil.Process(thread)
        before = int(found.nice())
        found.nice(niceness)
        return before
    return None
