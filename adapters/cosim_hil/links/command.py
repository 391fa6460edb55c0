"""Command and reply, as G-code and robot monitors speak it.

One command is open at a time, and none is ever sent twice: an answer carries no sequence number,
so after a lost one nobody knows whether the machine has moved.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from string import Formatter
from typing import Any

from cosim import InputError
from cosim.tables import read_text
from cosim_hil.channels import Misfit
from cosim_hil.links.base import (
    Bad,
    Counts,
    Fault,
    Greeted,
    Heard,
    LinkProtocol,
    Sample,
    Setup,
    Splitter,
    shown,
)
from cosim_hil.links.lines import LINE_END, NUMBER, plain_number
from cosim_hil.settings import CommandSettings
from cosim_hil.wire import Wire, all_within

_PRINTABLE = re.compile(rb"[\t -~]*")
_PRINTED_NUMBER = 7
_PAUSE, _POLLS = 0.1, 3  # wall seconds between greetings; tries, since a line may be noisy


class _PlainFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec) if format_spec else plain_number(value)


class CommandLink(LinkProtocol, name="command"):
    """The queue, the sent channels and the poll take turns."""

    Settings = CommandSettings
    repeatable, oldest = False, 4

    def __init__(self, setup: Setup, settings: CommandSettings) -> None:
        super().__init__(setup)
        self._settings = settings
        self._end = settings.line_end.encode()
        self._check_format()
        self._pattern = self._compiled_pattern()
        self.queue: deque[bytes] = deque()
        """Commands that wait for their turn. A fault empties it."""
        self.replies: list[bytes] = []
        """The lines that the device has printed, apart from its answers to polls and channels."""
        self._turns = deque(["queue", "format", "poll"])
        self.restart()

    @property
    def pending(self) -> int:
        return len(self.queue) + (self._open == "queue")

    def program(self) -> list[bytes]:
        if not (file := self._settings.program):
            return []
        lines = [line.strip().encode() for line in read_text(file.name, file.data).splitlines()]
        for number, line in enumerate(lines, 1):
            if not _PRINTABLE.fullmatch(line):
                raise InputError(f"line {number} is not plain ASCII.", "link.program")
        return [line for line in lines if line]

    def exchange_time(self) -> tuple[int, float]:
        """Of what recurs. A queued command may take several exchanges."""
        settings = self._settings
        command = self._formatted([0] * len(self.setup.sent))
        answer = _PRINTED_NUMBER * len(self.setup.received)
        size = max(len(command), len(settings.poll or "") + answer)
        size += size and len(self._end) + len(settings.prompt or settings.ok) + 2
        return size, size * self.setup.character_time

    def restart(self) -> None:
        self._splitter = Splitter(LINE_END)
        self._open: str | None = None
        """Whose turn the unanswered command was."""
        self._command, self._asked = b"", 0.0
        self.queue.clear()
        self.awaiting = False

    def probe(self, wire: Wire, port: str) -> None:
        limit = wire.time + self.setup.startup_timeout
        self.restart()
        if not (self._settings.poll and self.setup.received):
            # What it says is for the real greeting to judge.
            self._await_greeting(wire, limit, bool)
            return
        self._await_greeting(wire, limit, lambda data: Greeted() in self.hear(data, wire.time))
        trouble = ""
        for _ in range(_POLLS):
            if not (trouble := self._try_poll(wire)):
                self.replies.clear()
                return
        raise Fault("layout", f"{trouble}. No command has been sent", "link.pattern")

    def _await_greeting(self, wire: Wire, limit: float, is_answer: Callable[[bytes], bool]) -> None:
        came, pause = b"", _PAUSE + self.exchange_time()[1]
        while wire.time < limit:
            wire.write(self.greeting([]))
            came += (data := all_within(wire, pause))
            if is_answer(data):
                all_within(wire, pause)  # the answers to earlier greetings
                return
        clue = f"it sent {shown(came)}" if came else "nothing came"
        raise Fault(
            "no_answer",
            f"no valid answer in {self.setup.startup_timeout:g} s: {clue}. Check the port, the "
            "cable, baud, and the link's ok or prompt",
        )

    def _try_poll(self, wire: Wire) -> str:
        """What is wrong with the answer to one poll, if anything."""
        self.restart()
        self._open, self._command = "poll", self._command_of("poll", [])
        wire.write(self._command + self._end)
        came, limit = b"", wire.time + min(self.setup.watchdog, self.setup.startup_timeout)
        heard: list[Heard] = []
        while wire.time < limit:
            came += (data := wire.read(limit - wire.time))
            heard += self.hear(data, wire.time)
            if heard:  # a reading and its "ok" come in either order
                limit = min(limit, wire.time + _PAUSE + self.exchange_time()[1])
        asked = f"it answers {shown(self._command)} with {shown(came) if came else 'nothing'}"
        if not (samples := [one for one in heard if isinstance(one, Sample)]):
            return f"{asked}, in which the pattern finds no numbers"
        try:
            for channel, count in zip(self.setup.received, samples[-1].counts, strict=True):
                channel.value(count)
        except Misfit as error:
            return f"{asked}, in which {error}"
        return ""

    def greeting(self, safe: Counts) -> bytes:
        return self._settings.hello.encode() + self._end

    def request(self, time: float, counts: Counts, now: float) -> bytes:
        if self._open:
            return b""
        for _ in range(len(self._turns)):
            turn = self._turns[0]
            self._turns.rotate(-1)
            if command := self._command_of(turn, counts):
                self._open, self._command, self._asked = turn, command, now
                self.awaiting = True
                return command + self._end
        return b""

    def farewell(self, safe: Counts) -> bytes:
        has_values = any(channel.safe is not None for channel in self.setup.sent)
        lines = [(self._settings.stop or "").encode(), self._formatted(safe) * has_values]
        return b"".join(line + self._end for line in lines if line)

    def has_safe_state(self) -> bool:
        return bool(self.farewell([0] * len(self.setup.sent)))

    def skip_a_frame(self) -> None:
        self._splitter.skip()

    def is_excused(self, now: float) -> bool:
        if self._open == "queue" and now > self._asked + self._settings.answer_timeout:
            raise Fault(
                "stale",
                f"the command {shown(self._command)} has had no answer for "
                f"{self._settings.answer_timeout:g} s, and is not sent again",
            )
        return self._open == "queue" or not (self._open or self.setup.received)

    def hear(self, data: bytes, now: float) -> Iterator[Heard]:
        prompt = (self._settings.prompt or "").encode()
        for line in self._splitter.frames(data):
            if line is None or not _PRINTABLE.fullmatch(line):
                yield Bad(f"the line {shown(line)} is not text" if line else "a line has no end")
            elif prompt and line.strip() == prompt:  # and the device has printed since
                yield self._done(now)
            elif line.strip():
                yield from self._line(line.strip(), now)
        if prompt and self._splitter.rest.strip() == prompt:
            self._splitter.rest = b""
            yield self._done(now)

    def _line(self, line: bytes, now: float) -> Iterator[Heard]:
        settings, text = self._settings, line.decode()
        if self._open not in ("format", "poll"):
            self.replies.append(line)
        if settings.banner and settings.banner in text:
            yield Fault("device_reset", f"the device has been reset: it printed {shown(line)}")
        elif text.lower().startswith(settings.error.lower()):
            to = f" to {shown(self._command)}" if self._open else ""
            yield Fault("refused", f"the device answered {shown(line)}{to}")
            return
        if self._pattern and (match := self._pattern.search(line)):
            numbers = [(match[channel.name] or b"").strip() for channel in self.setup.received]
            if all(map(NUMBER.fullmatch, numbers)):
                yield Sample(
                    list(map(float, numbers)), self._asked if self._open == "poll" else now
                )
            else:
                yield Bad(f"the line {shown(line)} lacks a number")
        if settings.prompt or not f"{text} ".lower().startswith(f"{settings.ok} ".lower()):
            return
        if self._open or not self._command:  # before any command, it answers a greeting
            yield self._done(now)
            return
        hint = '. It may take "\\r\\n" for two lines: try "\\n"' * (self._end == b"\r\n")
        yield Fault(
            "out_of_step",
            f"a second {shown(line)} came after {shown(self._command)}, so nobody knows which "
            f"commands are done{hint}",
        )

    def _done(self, now: float) -> Heard:
        self._open, self.awaiting = None, False
        return Greeted() if self.setup.received else Sample((), now)

    def _command_of(self, turn: str, counts: Counts) -> bytes:
        if turn == "queue":
            return self.queue.popleft() if self.queue else b""
        return self._formatted(counts) if turn == "format" else (self._settings.poll or "").encode()

    def _formatted(self, counts: Counts) -> bytes:
        names = (channel.name for channel in self.setup.sent)
        values = dict(zip(names, counts, strict=True))
        return _PlainFormatter().vformat(self._settings.format or "", (), values).encode()

    def _check_format(self) -> None:
        sent = self.setup.sent
        try:
            fields = Formatter().parse(self._settings.format or "")
            if {name for _, name, _, _ in fields if name is not None} != {c.name for c in sent}:
                example = " ".join(f"{{{channel.name}}}" for channel in sent)
                raise ValueError(f'it must name each sent channel and no other: "SET {example}"')
            self._formatted([channel.count(channel.offset) for channel in sent])
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{error}.", "link.format") from None

    def _compiled_pattern(self) -> re.Pattern[bytes] | None:
        names = {channel.name for channel in self.setup.received}
        try:
            pattern = re.compile((self._settings.pattern or "").encode())
        except re.error as error:
            raise InputError(f"it is no regular expression: {error}.", "link.pattern") from None
        if set(pattern.groupindex) != names:
            example = ",".join(rf"(?P<{c.name}>[-\d.]+)" for c in self.setup.received)
            raise InputError(
                f"it must have a group for each received channel and no other: '{example}'.",
                "link.pattern",
            )
        return pattern if names else None
