"""Threads that share the tasks of a window.

The caller's thread leads: it posts a task, and everyone draws tickets for its blocks. Helpers spin
only while a window is open and block between windows, when other solvers need the cores. A helper
that comes late, or not at all, holds nobody up.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from cosim_bulk.dem.compiling import Task, inline
from cosim_bulk.dem.lanes import I32, I64, primitive
from cosim_bulk.dem.records import POINTER, Table, at, offset_of
from cosim_bulk.dem.state import Pool, State

_SPINS_BEFORE_YIELD = 2000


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
def _work(state: State, thread: int) -> None:
    board = state.board
    while True:
        ticket = _read(board, "next_ticket")
        if ticket >= _read(board, "last_ticket"):
            return
        if _raise_to(board, "next_ticket", ticket + 1) == ticket:
            call(board.task, state, ticket - board.first_ticket, thread)
            _add(board, "done", 1)


@inline
def _pause(spins: int) -> int:
    if spins < _SPINS_BEFORE_YIELD:
        return spins + 1
    _yield_core()
    return 0


@inline
def share(state: State, task: int) -> None:
    """Run a task on every block, and return when all are done."""
    if state.threads == 1 or state.block_count == 1:
        for block in range(state.block_count):
            call(task, state, block, 0)
        return
    board = state.board
    board.task = task
    board.first_ticket = board.last_ticket
    _add(board, "last_ticket", state.block_count)
    _work(state, 0)
    spins = 0
    while _read(board, "done") < board.last_ticket:
        spins = _pause(spins)


@Task
def _lead(state: State, task: int, thread: int) -> None:
    share(state, task)


@Task
def _help(state: State, _: int, thread: int) -> None:
    spins = 0
    while _read(state.board, "open"):
        _work(state, thread)
        spins = _pause(spins)


class Team:
    """The helper threads of one engine."""

    def __init__(self, state: Table, threads: int) -> None:
        self._state = state
        self._address = state.ctypes.data
        self._open = state["board"]["open"]
        self._closed = False
        self._bells = [threading.Lock() for _ in range(threads - 1)]
        self._helpers = []
        for number, bell in enumerate(self._bells, start=1):
            bell.acquire()
            helper = threading.Thread(
                target=self._serve, args=(bell, number, _help.call), name="dem", daemon=True
            )
            helper.start()
            self._helpers.append(helper)

    def _serve(self, bell: threading.Lock, number: int, help_out: Any) -> None:
        while bell.acquire() and not self._closed:
            help_out(self._address, 0, number)

    def _ring(self) -> None:
        for bell in self._bells:
            with suppress(RuntimeError):  # it has not yet answered the last ring
                bell.release()

    @contextmanager
    def working(self) -> Iterator[None]:
        self._open[0] = 1
        self._ring()
        try:
            yield
        finally:
            self._open[0] = 0

    def share(self, task: Task) -> None:
        """Run a task on every block."""
        _lead.call(self._address, task.address, 0)

    def run(self, task: Task, index: int = 0) -> None:
        """Run a task once, on the caller's thread."""
        task.call(self._address, index, 0)

    def close(self) -> None:
        self._closed = True
        self._ring()
        for helper in self._helpers:
            if helper is not threading.current_thread():
                helper.join()
