"""The explicit coupling schemes: who steps when within a window."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import isfinite
from typing import NamedTuple

import numpy as np

from cosim.errors import RunError
from cosim.geometry.markers import ORIENTATION, Floats
from cosim.master.coupling.prediction import Predictor
from cosim.master.coupling.wiring import STAGES, Participant, Wiring
from cosim.master.process.solvers import SolverProcesses
from cosim.protocol import messages as wire
from cosim.results.names import parts_of


def in_stages(participants: Sequence[Participant]) -> list[list[Participant]]:
    ordered = sorted(participants, key=lambda participant: participant.stage)
    return [list(group) for _, group in groupby(ordered, lambda participant: participant.stage)]


class Span(NamedTuple):
    """A window, or a part of one, in nanoseconds."""

    window: int
    """Its number."""
    time: int
    length: int
    is_first: bool
    """The solvers that do not divide step over the whole window now."""
    probing: Mapping[Participant, bytes] | None = None
    """The inputs of the solvers that are being probed."""


class Scheme:
    """`staggered`: stage after stage, each on the values published before it began."""

    iterates = is_parallel = False

    def __init__(self, processes: SolverProcesses, wiring: Wiring) -> None:
        self.processes = processes
        self.wiring = wiring
        self.signal_table = wiring.signal_table
        self.participants = list(wiring.participants.values())
        self.posts: list[wire.Post] = []
        """Sent and not yet recorded, under their ports' full names."""
        self.finished = False
        """A solver has ended the run."""
        self.has_changed = False
        """A solver has turned out to need a fixed window."""
        self.log: list[tuple[Participant, wire.Step]] | None = None
        """What the solvers that divide have been asked, if that is wanted."""
        self.predictor = Predictor(wiring, self.iterates)
        self._halting: set[Participant] = set()
        self._window = processes.plan.window
        self._stages = self._overlapping_stages()
        self._outputs = {
            s: self.signal_table[s.outputs].view(np.uint8).data for s in self.participants
        }
        self._zeros = np.zeros_like(self.signal_table)

    @property
    def must_go_on(self) -> bool:
        """A solver has said something that cannot be taken back."""
        return self.finished or self.has_changed or bool(self._halting)

    def lags(self, loader: Participant, owner: Participant) -> bool:
        """Whether the owner gets the loader's wrench a window late."""
        return self.is_parallel or loader.stage == owner.stage

    def step_in_stages(self) -> None:
        if self.is_parallel:
            self.is_parallel, self._stages = False, self._overlapping_stages()

    def _overlapping_stages(self) -> list[list[Participant]]:
        """Loaders that hear nothing from the signals' stage need not wait for it. They are asked
        first, as the slower. In a paced run they would take the cores from the hardware."""
        stages = in_stages(self.participants)
        if [STAGES[stage[0].stage] for stage in stages[:2]] != ["signals", "loads"]:
            return stages
        signals, loaders = stages[:2]
        readers = {link.reader for link in self.wiring.links if link.source in signals}
        readers.update(*(solver.all_listeners for solver in signals))
        if (
            self.processes.plan.tables.run.realtime
            or not readers.isdisjoint(loaders)
            or not all(loader.peer.checked.ignores_halt for loader in loaders)
        ):
            return stages
        return [loaders + signals, *stages[2:]]

    def initialise(self, inputs: Mapping[Participant, bytes]) -> None:
        by_peer = {participant.peer: participant for participant in inputs}
        verifying = [peer for peer in by_peer if peer.checked.verifies]
        self.processes.ask_all(verifying, lambda _: wire.Verify(), wire.Done)
        for peer, reply in self.processes.ask_all(
            by_peer, lambda peer: wire.Initialise(inputs[by_peer[peer]]), wire.Outputs
        ):
            self._publish(by_peer[peer], reply)
            can_reset = peer.declared.can_reset and not peer.declared.hardware
            by_peer[peer].can_restart = can_reset and not reply.inputs_unread
            for slot in by_peer[peer].output_slots:
                if slot.kind == "wrench":
                    self.signal_table[by_peer[peer].outputs][slot.start : slot.stop] = 0.0
        if not isfinite(self.signal_table.dot(self._zeros)):
            self._check_values()

    def start(self) -> None:
        """Once all have initialised."""
        self._check_quaternions()
        for participant in self.participants:
            participant.inputs = participant.gather(self.signal_table)
        self.restore({}, 0)

    def save(self) -> dict[str, Floats]:
        state = {"links": np.array([(link.lag, link.is_target) for link in self.wiring.links])}
        state["size"] = np.array([len(self.signal_table)])
        for each in self.participants:
            state[f"{each.name}/history"] = np.frombuffer(b"".join(each.history))
            state[f"{each.name}/times"] = np.array(each.times)
            state[f"{each.name}/fixed_window"] = np.frombuffer(each.fixed_window.encode(), np.uint8)
        return state

    def restore(self, state: Mapping[str, Floats], done: int) -> None:
        """What a checkpoint lacks is taken to have stood still."""
        if list(state.get("size", ())) != [len(self.signal_table)]:
            state = {}
        for each in self.participants:
            outputs, length = self.signal_table[each.outputs], each.every * self._window
            history = state.get(f"{each.name}/history", np.tile(outputs, 3))
            last, before, first = (row.tobytes() for row in np.split(history, 3))
            end = -(-done // each.every) * length
            times = state.get(f"{each.name}/times", [end, length, end - length, length])
            each.history, each.times = (last, before, first), tuple(map(int, times))
            if state:
                each.fixed_window = state[f"{each.name}/fixed_window"].tobytes().decode()
        for link, (lag, is_target) in zip(self.wiring.links, state.get("links", ()), strict=False):
            link.lag, link.is_target = float(lag), bool(is_target)

    def advance(self, index: int) -> None:
        """Step over the whole window of that number."""
        self.exchange(Span(index, index * self._window, self._window, True))

    def exchange(self, span: Span) -> None:
        for participants in self._stages:
            self.step(participants, span)

    def step(self, participants: Sequence[Participant], span: Span) -> None:
        """Step these solvers at once. This is the master's hot path."""
        signal_table, asked = self.signal_table, []
        for participant in participants:
            if participant.divides:
                if participant.has_finished and not span.is_first:
                    continue
                time, length = span.time, span.length
            elif span.is_first and not span.window % participant.every:
                time, length = span.window * self._window, participant.every * self._window
            else:
                continue
            request = wire.Step(time, b"", participant.inbox, participant.halt)
            if length < self._window:
                request.window = length
            if span.probing and participant in span.probing:
                request.inputs = span.probing[participant]
            elif participant.is_predicted or request.window:
                request.inputs, request.rates = self.predictor.inputs(participant, time, length)
            else:
                request.inputs = participant.gather(signal_table)
            participant.peer.ask(request)
            participant.inputs = request.inputs
            participant.inbox, participant.was_halted = [], participant.halt
            participant.halt = bool(self._halting)
            asked.append((participant, time + length, length))
            if participant.divides and self.log is not None:
                self.log.append((participant, request))
        for participant, end, length in asked:
            self._publish(participant, reply := participant.peer.answer(wire.Outputs))
            if not (span.probing and participant.divides):
                participant.remember(reply.outputs, end, length)
        if not isfinite(signal_table.dot(self._zeros)):
            self._check_values()

    def conclude(self) -> None:
        """Solvers may refresh their signals. Markers and wrenches stay as they were exchanged."""
        stepped = self.signal_table.copy()
        for peer, reply in self.processes.ask_all(
            self.processes.peers.values(), lambda _: wire.Conclude(), wire.Outputs
        ):
            self._publish(self.wiring.participants[peer.name], reply)
        for participant in self.participants:
            for slot in participant.output_slots:
                if slot.kind != "signal":
                    here = slice(participant.start + slot.start, participant.start + slot.stop)
                    self.signal_table[here] = stepped[here]
        self._check_values()

    def row(self) -> bytes:
        """The signal table, then each solver's inputs as they were last sent."""
        return b"".join(
            [self.signal_table.data, *[participant.inputs for participant in self.participants]]
        )

    def _publish(self, participant: Participant, reply: wire.Outputs) -> None:
        try:
            self._outputs[participant][:] = reply.outputs
        except ValueError:
            raise participant.peer.failure(
                f"sent {len(reply.outputs)} bytes of outputs, but its ports take "
                f"{len(self._outputs[participant])}."
            ) from None
        if reply.finished:
            self.finished = participant.has_finished = True
        if reply.fixed_window and not participant.fixed_window:
            participant.fixed_window, self.has_changed = reply.fixed_window, True
        if reply.halt:
            self._halting.add(participant)
            for other in self.participants:
                other.halt = True
        elif self._halting:
            self._halting.discard(participant)
            # What was asked before now is over for a solver that has heard of it.
            for other in () if self._halting else self.participants:
                other.halt &= not other.was_halted
        for post in reply.posts:
            if post.port not in participant.peer.declared.message_outputs:
                raise participant.peer.failure(
                    f'sent a message on "{post.port}", which it did not declare.'
                )
            self.posts.append(wire.Post(f"{participant.name}.{post.port}", post.time, post.data))
            for listener, port in participant.listeners.get(post.port, ()):
                listener.inbox.append(wire.Post(port, post.time, post.data))

    def _check_values(self) -> None:
        for column in self.wiring.columns.values():
            for place, (name, _) in enumerate(parts_of(column), start=column.start):
                if place < len(self.signal_table) and not isfinite(
                    value := self.signal_table[place]
                ):
                    raise self._blame(
                        name,
                        f"returned {value} in {name}. If the values before it grow without bound, "
                        "try a smaller run.step.",
                    )

    def _check_quaternions(self) -> None:
        for column in self.wiring.columns.values():
            if column.kind == "marker":
                norm = np.linalg.norm(self.signal_table[column.start :][ORIENTATION])
                if abs(norm - 1) > 1e-5:
                    raise self._blame(
                        column.name,
                        f"gave {column.name} a quaternion of length {norm:.6g}. It must be 1: no "
                        "rotation is x, y, z, w = 0, 0, 0, 1.",
                    )

    def _blame(self, port: str, text: str) -> RunError:
        return self.processes.peers[port.partition(".")[0]].failure(text)


class Parallel(Scheme):
    """All step at once, so an owner gets the wrench of the window before."""

    def __init__(self, processes: SolverProcesses, wiring: Wiring) -> None:
        super().__init__(processes, wiring)
        self.is_parallel, self._stages = True, [self.participants]


def describe_stages(wiring: Wiring) -> str:
    stages = in_stages(list(wiring.participants.values()))
    return ", then ".join(
        f"{' and '.join(s.name for s in stage)} ({STAGES[stage[0].stage]})" for stage in stages
    )
