"""Threads that share the tasks of a window.

The caller's thread leads: it posts a task, and everyone draws tickets for its blocks. Workers spin
while a window is open and for a moment after it, giving way to whoever wants their core, and then
block. A worker that comes late, or not at all, holds nobody up.
"""

import sys
import threading
from time import perf_counter
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from cosim.cores import usable_cores
from cosim_bulk.engines.dem.state import Pool, Share, State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import I32, I64, primitive
from cosim_bulk.jit.records import POINTER, Table, at, offset_of

_SPINS_BEFORE_YIELD = 2048
# A block takes twice as long on another core, so a thread that is merely slower keeps its own.
_SPINS_BEFORE_TAKING_OVER = 100_000
# In yields, of a microsecond or two. To wake an idle core takes as long as a small bed's step.
_LINGER, _STALL = 1000, 1000
_BLOCKS_FOR_A_THREAD = 2
_LEAST_WORK = 10  # of a block, in batches
_REVIEW_INTERVAL, _MOST_STALLS, _PATIENCE = 0.2, 6, 2.0  # seconds, a count, seconds


def _atomic(record: Any, field: Any, operands: tuple[Any, ...], emit: Any) -> Any:
    if not isinstance(field, types.StringLiteral):
        return None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        counter = at(builder, values[0], offset_of(record.record.dtype, field.literal_value), I64)
        return emit(builder, counter, *values[2:])

    return types.int64(record, field, *(types.int64 for _ in operands)), generate


@primitive
def _read(typing: Any, record: Any, field: Any) -> Any:
    return _atomic(record, field, (), lambda b, counter: b.load_atomic(counter, "acquire", 8))


@primitive
def _add(typing: Any, record: Any, field: Any, amount: Any) -> Any:
    """Returns the value before."""
    return _atomic(record, field, (amount,), lambda b, c, n: b.atomic_rmw("add", c, n, "seq_cst"))


@primitive
def _raise_to(typing: Any, record: Any, field: Any, least: Any) -> Any:
    """Returns the value before."""
    return _atomic(record, field, (least,), lambda b, c, n: b.atomic_rmw("max", c, n, "seq_cst"))


@primitive
def _yield_core(typing: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        name = "SwitchToThread" if sys.platform == "win32" else "sched_yield"
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(I32, []), name)
        return builder.call(function, [])

    return types.int32(), generate


@primitive
def call(typing: Any, task: Any, state: Any, index: Any, thread: Any) -> Any:
    """Run the task at an address."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        prototype = ir.FunctionType(ir.VoidType(), [POINTER, I64, I64])
        builder.call(builder.inttoptr(values[0], prototype.as_pointer()), values[1:])
        return context.get_dummy_value()

    return types.none(types.int64, state, types.int64, types.int64), generate


@inline
def claim(pool: Pool, count: int) -> int:
    """The first of `count` fresh rows, or -1 if the pool must grow."""
    first: int = _add(pool, "used", count)
    return first if first + count <= pool.capacity else -1


@inline
def fits(pool: Pool, count: int) -> bool:
    """Whether `count` rows fit in a space that is not shared. If not, ask for it to grow."""
    if count > pool.capacity:
        _raise_to(pool, "used", count)
    return count <= pool.capacity


@inline
def _work(state: State, share: Share, thread: int) -> None:
    ticket, done = _read(share, "next_ticket"), 0
    while ticket < _read(share, "last_ticket"):
        if _raise_to(share, "next_ticket", ticket + 1) == ticket:
            call(state.task_queue.task, state, ticket + share.ticket_to_block, thread)
            done += 1
        ticket = _read(share, "next_ticket")
    if done:
        _add(state.task_queue, "done", done)


@inline
def _pause(spins: int) -> int:
    if spins % _SPINS_BEFORE_YIELD == _SPINS_BEFORE_YIELD - 1:
        _yield_core()
    return spins + 1


@inline
def divide_blocks(state: State, by_work: bool) -> None:
    """Give each thread a run of blocks, so that they stay in its core's cache."""
    total, block, passed = 0, 0, 0
    for index in range(state.block_count):
        total += state.blocks[index].work * by_work + _LEAST_WORK
    for thread in range(state.threads):
        while block < state.block_count:
            work = state.blocks[block].work * by_work + _LEAST_WORK
            if (2 * passed + work) * state.threads > 2 * total * (thread + 1):
                break
            block, passed = block + 1, passed + work
        state.shares[thread].end_block = block


@inline
def parallel_for(state: State, task: int) -> None:
    """Run a task on every block, and return when all are done."""
    call(state.tasks.share_out, state, task, 0)


@Task
def share_out(state: State, task: int, _: int) -> None:
    if state.threads == 1:
        for block in range(state.block_count):
            call(task, state, block, 0)
        return
    task_queue, first, spins = state.task_queue, 0, 0
    before = task_queue.posted
    task_queue.task = task
    for thread in range(state.threads):
        share = state.shares[thread]
        share.ticket_to_block = first - share.last_ticket
        _add(share, "last_ticket", share.end_block - first)
        first = share.end_block
    _add(task_queue, "posted", state.block_count)
    _work(state, state.shares[0], 0)
    while _read(task_queue, "done") < task_queue.posted:
        for other in range(1, state.threads if spins in (0, _SPINS_BEFORE_TAKING_OVER) else 0):
            if spins or _read(state.shares[other], "attended") < before:
                _work(state, state.shares[other], 0)
        spins = _pause(spins)
    task_queue.stalls += spins > _STALL * _SPINS_BEFORE_YIELD


@Task
def _lead(state: State, task: int, thread: int) -> None:
    divide_blocks(state, False)
    parallel_for(state, task)


@Task
def _help(state: State, _: int, thread: int) -> None:
    task_queue, own, spins, closed_for = state.task_queue, state.shares[thread], 0, 0
    while closed_for < _LINGER * _SPINS_BEFORE_YIELD and thread < _read(state, "threads"):
        posted = _read(task_queue, "posted")
        if posted > own.attended:
            _raise_to(own, "attended", posted)
            _work(state, own, thread)
            spins = 0
        for other in range(_read(state, "threads") if spins == _SPINS_BEFORE_TAKING_OVER else 0):
            _work(state, state.shares[other], thread)
        closed_for = 0 if _read(task_queue, "open") else closed_for + 1
        spins = _pause(spins)


TASKS = (_lead, _help)


class ThreadPool:
    """The worker threads of one engine. It sets as many to work as the cores are free for."""

    def __init__(self, state: Table, threads: int) -> None:
        self._state, self._address = state, state.ctypes.data
        self._open, self._threads = state["task_queue"]["open"], state["threads"]
        self._threads[0] = 1
        self._most = self._allowed = threads
        self._closed = False
        self._wakeups: list[threading.Lock] = []
        self._workers: list[threading.Thread] = []
        self._at_work: list[threading.Lock] = []
        self._review_due = self._retry_at = 0.0

    def open(self) -> None:
        """A window begins."""
        if self._most > 1 and (now := perf_counter()) > self._review_due:
            self._review(now)
        self._open[0] = 1
        for wakeup in self._at_work:
            if wakeup.locked():  # or it has not yet answered the last ring
                wakeup.release()

    def shut(self) -> None:
        self._open[0] = 0

    def parallel_for(self, task: Task) -> None:
        """Run a task on every block."""
        _lead.call(self._address, task.address, 0)

    def run(self, task: Task, index: int = 0) -> None:
        """Run a task once, on the caller's thread."""
        task.call(self._address, index, 0)

    def close(self) -> None:
        self._closed, self._threads[0] = True, 1
        for wakeup, worker in zip(self._wakeups, self._workers, strict=True):
            if wakeup.locked():
                wakeup.release()
            if worker is not threading.current_thread():
                worker.join()

    def _review(self, now: float) -> None:
        """A thread that loses its core in the middle of a block holds all the others up."""
        stalls = self._state["task_queue"]["stalls"]
        if stalls[0] > _MOST_STALLS:
            self._allowed, self._retry_at = max(int(self._threads[0]) // 2, 1), now + _PATIENCE
        elif now > self._retry_at:
            self._allowed = min(self._allowed + 1 + self._allowed // 4, self._most)
        stalls[0], self._review_due = 0, now + _REVIEW_INTERVAL
        useful = -(-int(self._state["block_count"][0]) // _BLOCKS_FOR_A_THREAD) or 1
        self._threads[0] = threads = min(self._allowed, useful, usable_cores())
        while len(self._workers) < threads - 1:
            self._hire()
        self._at_work = self._wakeups[: threads - 1]

    def _hire(self) -> None:
        self._wakeups.append(wakeup := threading.Lock())
        wakeup.acquire()
        arguments = wakeup, len(self._wakeups), _help.call
        self._workers.append(threading.Thread(None, self._serve, "dem", arguments, daemon=True))
        self._workers[-1].start()

    def _serve(self, wakeup: threading.Lock, number: int, help_out: Any) -> None:
        while not self._closed and wakeup.acquire() and not self._closed:
            help_out(self._address, 0, number)
