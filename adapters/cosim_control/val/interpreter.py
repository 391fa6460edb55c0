"""Runs a program on a robot.

It keeps a clock of its own, which jumps to the moment at which the next instruction may start. So
a program takes the same time whatever the run's step, unless it waits for a signal.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cosim_control.val.errors import ValError
from cosim_control.val.instructions import CONFIGURATIONS, Instruction
from cosim_control.val.locations import transformation, translation, written
from cosim_control.val.paths import READY
from cosim_control.val.programs import Program
from cosim_control.val.robot import Robot

MOVES = {"MOVE", "MOVES", "APPRO", "APPROS", "DEPART", "DEPARTS", "READY", "DRIVE"}
_AT_REST = {"OPENI", "CLOSEI", "DELAY", "BREAK", "TOOL", "BASE", "PAUSE"}
_TICK, _INSTRUCTIONS_IN_A_TICK = 0.028, 100
"""No more are run in that time, so that an endless loop lets the run go on."""
_RUNAWAY, _DEEPEST_CALLS, _MOST_SKIPPED = 10_000, 100, 100
_METRES_A_SECOND = {"MMPS": 1e-3, "IPS": 0.0254}
_PLAIN = ("state", "line", "about", "_marks", "_cycles", "_tick", "_count", "_idle", "_skipped")


class Report(NamedTuple):
    time: float
    code: str
    text: str
    place: str = ""
    is_trouble: bool = False


@dataclass
class _Call:
    program: Program
    next: int = 0
    loops: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The last value and the step of each FOR, by its place."""


class Interpreter:
    def __init__(
        self, robot: Robot, say: Callable[[str], None], report: Callable[[Report], None], dry: bool
    ) -> None:
        self.robot, self._say, self._report, self._dry = robot, say, report, dry
        self.state: Literal["idle", "running", "paused", "asking"] = "idle"
        self.main = Program("", [])
        """One without a name is a single instruction from the monitor."""
        self.line, self.about = 0, ""
        """Of what the arm is doing, which is often an earlier line than the interpreter's."""
        self._marks: list[tuple[float, int, str, str, str]] = []
        self._calls: list[_Call] = []
        self._cycles = self._count = self._idle = self._skipped = 0
        self._tick = 0.0

    @property
    def pending(self) -> Instruction | None:
        """The instruction that comes next."""
        for call in self._calls[-1:]:
            return next(iter(call.program.instructions[call.next : call.next + 1]), None)
        return None

    @property
    def pending_about(self) -> str:
        return self._calls[-1].program.about(self.pending) if self.pending else self.about

    def start(self, program: Program, time: float, cycles: int = 1) -> None:
        self.main, self._calls, self._cycles = program, [_Call(program)], cycles
        self.state, self.robot.clock = "running", time
        self._tick, self._count, self._idle = time, 0, 0
        if program.name:
            self.robot.speed = 1.0
            self.robot.forget_requests()
            self._report(Report(time, "program_started", "", program.name))

    def abort(self, time: float) -> None:
        self.robot.motion.stop(time)
        self.robot.clock, self._marks = time, []
        self._give_up(time)

    def answer(self, numbers: list[float]) -> None:
        """To PROMPT."""
        assert self.pending
        names = self.pending.arguments[1]
        if len(numbers) != len(names):
            raise ValError(f"give {len(names)} numbers")
        self.robot.memory.reals |= dict(zip(names, numbers, strict=True))
        self._calls[-1].next += 1
        self.state = "running"

    def run(self, time: float, until: float) -> None:
        robot = self.robot
        robot.clock = max(robot.clock, time) if self.state == "running" else time
        while self.state == "running" and robot.clock <= until and self._take_step():
            pass
        while self._marks and self._marks[0][0] <= until:
            moment, self.line, self.about, place, code = self._marks.pop(0)
            if self._dry:
                self._report(Report(moment, "line", code, place))

    def save(self) -> dict[str, Any]:
        calls = [(call.program.name, call.next, call.loops) for call in self._calls]
        main = self.main.name, self.main.lines, self.main.file
        return {"main": main, "calls": calls} | {name: getattr(self, name) for name in _PLAIN}

    def restore(self, state: dict[str, Any]) -> None:
        self.main, programs = Program(*state["main"]), self.robot.memory.programs
        self._calls = [
            _Call(programs.get(name, self.main), *rest) for name, *rest in state["calls"]
        ]
        for name in _PLAIN:
            setattr(self, name, state[name])

    def _take_step(self) -> bool:
        """False while it waits for a signal."""
        robot, instruction = self.robot, self.pending
        name = instruction.name if instruction else "RETURN"
        earliest = robot.motion.free_at if name in MOVES else 0.0
        if name in _AT_REST or not self._calls:
            earliest = robot.motion.still_at
        if self._count >= _INSTRUCTIONS_IN_A_TICK:
            earliest = max(earliest, self._tick + _TICK)
            self._tick, self._count = max(earliest, robot.clock), 0
        if earliest > robot.clock:
            robot.clock = earliest
        elif not self._calls:
            self.state = "idle"
            if self.main.name:
                self._say("Program completed")
                self._report(Report(robot.clock, "program_ended", "", self.main.name))
        elif not instruction:
            self._count += 1
            self._return()
        else:
            return self._attempt(self._calls[-1], instruction)
        return True

    def _attempt(self, call: _Call, instruction: Instruction) -> bool:
        try:
            if instruction.name == "WAIT" and not instruction.arguments[0](self.robot):
                if not self._dry:
                    return False
                self._tell("wait_skipped", call, instruction, "it would wait here")
            call.next += 1
            self._count += 1
            self._watch_for_runaway(call, instruction)
            if instruction.name in MOVES:
                self._move(call, instruction)
            elif not self._branch(call, instruction):
                self._act(call, instruction)
        except ValError as error:
            self._tell(error.code, call, instruction, error.text, is_trouble=True)
            self._skipped += 1
            if not self._dry or error.code == "program_error" or self._skipped >= _MOST_SKIPPED:
                self._give_up(self.robot.clock)
            else:
                self.robot.next_speed, self.robot.asked = None, {}
        return True

    def _give_up(self, time: float) -> None:
        if self.state != "idle" and self.main.name:
            self.robot.forget_requests()  # an OPEN that it had run ahead to would drop the part
            self._report(Report(time, "program_stopped", "", self.main.name))
        self.state, self._calls = "idle", []

    def _tell(
        self, code: str, call: _Call, instruction: Instruction, text: str, is_trouble: bool = False
    ) -> None:
        text = f"{call.program.about(instruction)}: {text}"
        place = call.program.place(instruction.line)
        self._report(Report(self.robot.clock, code, text, place, is_trouble))

    def _watch_for_runaway(self, call: _Call, instruction: Instruction) -> None:
        is_alive = self.robot.motion.still_at > self.robot.clock or instruction.words.channels
        self._idle = 0 if is_alive else self._idle + 1
        if self._idle == _RUNAWAY:
            text = f"{_RUNAWAY:,} steps have moved nothing and read no signal: it looks endless"
            if self._dry:
                raise ValError(text)
            self._tell("runaway_loop", call, instruction, text)

    def _mark(self, call: _Call, instruction: Instruction, delay: float = 0.0) -> None:
        program, line = call.program, instruction.line
        about, place, code = program.about(instruction), program.place(line), instruction.words.code
        self._marks.append((self.robot.clock + delay, line, about, place, code))

    def _move(self, call: _Call, instruction: Instruction) -> None:
        robot, name = self.robot, instruction.name
        values = [argument(robot) for argument in instruction.arguments]
        blends = robot.motion.still_at > robot.clock
        speed = like = None
        if name == "READY":
            values = [READY]
        elif name.startswith("APPRO"):
            like = values[0] if values[0].ndim == 1 else None
            values = [robot.pose_of(values[0]) @ translation(0, 0, -values[1])]
        elif name.startswith("DEPART"):
            values = [robot.destination() @ translation(0, 0, -values[0])]
        elif name == "DRIVE":
            joint, change, percent = values
            if joint not in range(1, 7):
                raise ValError(f"there is no joint {joint:g}")
            values, speed = [robot.motion.destination.copy()], _share(percent / 100)
            values[0][int(joint) - 1] += change
        if not name.endswith("S"):
            robot.move(values[0], speed, like)
        elif robot.move_straight(values[0]):
            self._tell("slowed", call, instruction, "a joint's top speed slows this move")
        # Where two moves blend, the corner lies halfway through the ramp.
        self._mark(call, instruction, blends * robot.motion.ramp / 2)

    def _branch(self, call: _Call, instruction: Instruction) -> bool:
        """False if the instruction is none that chooses the next."""
        robot, arguments, partner = self.robot, instruction.arguments, instruction.partner
        match instruction.name:
            case "GOTO":
                if arguments[1] is None or arguments[1](robot):
                    call.next = partner
            case "IF" | "WHILE" | "UNTIL":
                if not arguments[0](robot):
                    call.next = partner + 1
            case "ELSE":
                call.next = partner + 1
            case "FOR":
                first, last = arguments[1](robot), arguments[2](robot)
                if not (step := arguments[3](robot) if arguments[3] else 1.0):
                    raise ValError("its STEP is 0")
                call.loops[str(call.next - 1)] = last, step
                self._count_to(first, call, call.next - 1)
            case "END":
                opener = call.program.instructions[partner]
                if opener.name == "WHILE":
                    call.next = partner
                elif opener.name == "FOR":
                    step = call.loops[str(partner)][1]
                    self._count_to(robot.real(opener.arguments[0]) + step, call, partner)
            case "CALL":
                if len(self._calls) >= _DEEPEST_CALLS:
                    raise ValError(f"calls are more than {_DEEPEST_CALLS} deep")
                self._calls.append(_Call(robot.memory.program(arguments[0])))
            case "RETURN":
                self._return()
            case "STOP" | "HALT":
                del self._calls[1:]
                self._cycles = 1 if instruction.name == "HALT" else self._cycles
                self._return()
            case _:
                return False
        return True

    def _count_to(self, value: float, call: _Call, loop: int) -> None:
        opener, (last, step) = call.program.instructions[loop], call.loops[str(loop)]
        self.robot.memory.reals[opener.arguments[0]] = value
        call.next = 1 + (loop if (last - value) / step >= -1e-9 else opener.partner)

    def _return(self) -> None:
        self._calls.pop()
        if not self._calls and self._cycles != 1:
            self._calls, self._cycles = [_Call(self.main)], self._cycles - 1

    def _act(self, call: _Call, instruction: Instruction) -> None:
        robot, name, arguments = self.robot, instruction.name, instruction.arguments
        match name:
            case "=":
                robot.memory.reals[arguments[0]] = arguments[1](robot)
            case "SET":
                robot.set_location(arguments[0], arguments[1](robot))
            case "HERE":
                robot.set_location(arguments[0], robot.angles())
            case "DELAY":
                robot.delay(arguments[0](robot))
                self._mark(call, instruction)
            case "OPEN" | "CLOSE":
                robot.next_hand = name == "CLOSE"
            case "OPENI" | "CLOSEI":
                robot.next_hand = name == "CLOSEI"
                robot.delay(robot.settings.hand_time)
                self._mark(call, instruction)
                robot.clock = robot.motion.still_at
            case "SPEED":
                value, unit, always = arguments
                per_unit = _METRES_A_SECOND[unit] / robot.settings.line_speed if unit else 0.01
                robot.next_speed = _share(value(robot) * per_unit)
                robot.speed = robot.next_speed if always else robot.speed
            case "SIGNAL":
                robot.set_signals([channel(robot) for channel in arguments[0]])
            case "TOOL":
                robot.tool = arguments[0](robot) if arguments[0] else translation(0, 0, 0)
            case "BASE":
                x, y, z, turn = arguments[0](robot)
                robot.base = transformation(x, y, z, 90 + turn, -90, 0)
            case "TYPE":
                items = (
                    i if isinstance(i, str) else f" {written([i(robot)])}" for i in arguments[0]
                )
                self._say("".join(items))
            case "PAUSE" | "PROMPT" if self._dry:
                self._tell("wait_skipped", call, instruction, "it would wait here")
            case "PAUSE":
                self.state = "paused"
                self._say("Paused. PROCEED goes on.")
            case "PROMPT":
                self.state, call.next = "asking", call.next - 1
                self._say(arguments[0])
            case _ if name in CONFIGURATIONS:
                robot.asked |= dict([CONFIGURATIONS[name]])


def _share(speed: float) -> float:
    if speed < 1e-9:
        raise ValError("a speed must be more than 0")
    return speed
