"""A link on a wire, with the watchdog and the safe state.

    connecting -> running -> safe -> (a reset by the user) -> connecting

An exchange first takes in what the device has sent, and then sends. So the answer to one frame is
used at the next exchange, and nothing waits for the wire. In an unpaced run an exchange does wait
for that answer, which makes the run the same as a paced one in which nothing came late.
"""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from cosim.units import format_quantity
from cosim_hil.channels import Misfit
from cosim_hil.links.base import Bad, Counts, Fault, Greeted, Heard, LinkProtocol, Sample, shown
from cosim_hil.wire import Wire, WireError, all_within

_REPEAT = 0.1  # wall seconds between greetings, and between repeats of the safe values
_LAST_WAIT = 0.2  # a solver has one second to close
_LAST_WORDS = 0.05  # for which a board that the opening has reset may still be heard
_BACKLOG, _MOST_BACKLOG_READS = 1024, 1000  # bytes, from which the port's buffer may have run over


@dataclass(frozen=True)
class Limits:
    watchdog: float
    startup: float
    max_bad_frames: int
    heartbeat: int | None
    """The place of that channel among the received."""
    waits: bool
    """The run is unpaced."""


class Connection:
    def __init__(
        self, link: LinkProtocol, wire: Wire, limits: Limits, report: Callable[[Fault | Bad], None]
    ) -> None:
        self.link, self._wire, self._limits, self._report = link, wire, limits, report
        self._sent, self._received = link.setup.sent, link.setup.received
        self.state: Literal["connecting", "running", "safe"] = "safe"
        self.values = self._safe_values = [channel.safe or 0.0 for channel in self._received]
        """For the simulation."""
        self.has_sample = False
        """The values are the device's, and not the safe ones."""
        self.age = 0.0
        self.bad_frames = 0
        self._counts: Counts = [channel.zero for channel in self._sent]
        """As last sent."""
        self._port: Literal["closed", "verified", "in_use"] = "closed"
        """One that is only verified is open, but is sent nothing, not even the safe values."""
        self._pause = _REPEAT + link.exchange_time()[1]
        self._exchanged: float | None = None
        """When the last exchange ended, while running."""
        self._sampled = self._fed = self._spoke = self._began = 0.0
        self._bad_in_a_row = 0
        self._beat: float | None = None
        self._greeted = self._guarded = self._is_alive = False
        self._clue = ""

    def verify(self) -> None:
        """Open the port and check the channels. A failure is reported as a fault."""
        self._attempt(lambda: self._open_port(waits=True))

    def connect(self, inputs: Sequence[float]) -> None:
        """Verify, unless that is done, and greet the device until it answers."""
        self._attempt(lambda: self._begin(inputs, waits=True))

    def exchange(self, time: float, inputs: Sequence[float], reset: bool = False) -> None:
        def act() -> None:
            if self.state == "connecting":
                self._greet(0.0)
            elif self.state == "safe" and reset:
                self._begin(inputs, self._limits.waits)
            elif self.state == "safe":
                self._stay_safe()
            if self.state == "running":
                self._take_in()
                self._give_out(time, inputs)

        self._attempt(act)

    def halt(self) -> None:
        """Go to the safe state, with no fault."""
        self._attempt(self._send_safe_values)
        self._rest()

    def guard(self, now: float) -> None:
        """Call it between exchanges: it makes the device safe if the simulation stalls."""
        since = self._exchanged
        if since is not None and now - since > self._limits.watchdog and not self._guarded:
            self._guarded = True
            with contextlib.suppress(WireError):
                self._send_safe_values()

    def close(self, patience: float = _LAST_WAIT) -> str:
        """Send the safe values, whatever the state, and let go of the port. If the device was in
        control, and has not taken them within `patience`, it returns why."""
        link, wire, doubt = self.link, self._wire, ""
        needs_receipt = self.state == "running" and link.gives_receipts and bool(self._sent)
        self.state, self._exchanged = "safe", None
        try:
            if self._port == "in_use":
                settling = min(link.exchange_time()[1] + 0.02, _LAST_WAIT)
                for _ in range(2 if link.repeatable else 1):  # in case the first is corrupted
                    self._discard_for(settling if link.gap else 0.0)
                    self._send_safe_values()
                if needs_receipt:
                    doubt = self._insist(wire.time + patience, settling)
                else:
                    self._discard_for(settling)
        except WireError as error:
            doubt = f"the port is gone ({error})" * needs_receipt
        finally:
            self._port = "closed"
            wire.close()
        return doubt

    def _insist(self, limit: float, pause: float) -> str:
        """Repeat the safe values until the device takes them. Returns why it has not."""
        link, wire, doubt = self.link, self._wire, "no answer came"
        while wire.time < limit:
            data, due = b"", min(limit, wire.time + link.setup.reply_timeout)
            while (receipt := link.receipt(data)) is None and wire.time < due:
                data += wire.read(due - wire.time)
            if receipt == "":
                return ""
            doubt = receipt or doubt
            if link.receipt(all_within(wire, pause)) == "":
                return ""
            self._send_safe_values()
        return doubt

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except WireError as error:
            was_open, self._port = self._port != "closed", "closed"
            self._wire.close()
            if not was_open:
                self._go_safe(Fault("unplugged", f"the port does not open ({error})"))
            elif self.state != "safe":
                self._go_safe(Fault("unplugged", f"the port is gone ({error})"))
        except Fault as fault:
            self._go_safe(fault)
            self._attempt(self._send_safe_values)

    def _go_safe(self, fault: Fault) -> None:
        self._rest()
        self._report(fault)

    def _rest(self) -> None:
        self.state, self._exchanged = "safe", None
        self.values, self.has_sample = self._safe_values, False
        self.link.restart()

    def _stay_safe(self) -> None:
        if self._port == "in_use":
            self._wire.read(0.0)
            if self.link.repeatable and self._wire.time > self._spoke + self._pause:
                self._send_safe_values()

    def _safe_counts(self) -> Counts:
        return [
            last if channel.safe is None else channel.count(channel.safe)
            for channel, last in zip(self._sent, self._counts, strict=True)
        ]

    def _send_safe_values(self) -> None:
        if self._port == "in_use":
            self._write(self.link.farewell(self._safe_counts()))

    def _write(self, data: bytes) -> None:
        if data:
            self._wire.write(data)
        self._spoke = self._wire.time

    def _discard_for(self, seconds: float) -> None:
        all_within(self._wire, seconds)

    def _open_port(self, waits: bool) -> None:
        self.state = "connecting"  # so that a device which hangs up at once is a fault
        if self._port == "closed":
            self._wire.open()
            self._port = "verified"
            self._discard_for(_LAST_WORDS * waits)

    def _begin(self, inputs: Sequence[float], waits: bool) -> None:
        self._open_port(waits)
        self._port = "in_use"
        self._wire.read(0.0)
        self.link.restart()
        self._began, self._greeted = self._wire.time, False
        baud = "baud, " * self.link.is_serial
        self._clue = f"nothing came. Check the port, the cable, {baud}and that its program runs"
        self._counts = self._encoded(inputs)
        self._write(self.link.greeting(self._safe_counts()))
        while waits and self.state == "connecting":
            self._greet(max(self._spoke + self._pause - self._wire.time, 1e-3))

    def _greet(self, timeout: float) -> None:
        """Opening the port resets an Arduino, so the greeting is repeated."""
        link, data = self.link, self._wire.read(timeout)
        now = self._wire.time
        if data and link.is_serial and self._clue.startswith("nothing"):
            self._clue = f"it sent {shown(data)}. Check baud, framing and the link's type"
        line = "baud, framing, " * link.is_serial
        is_mute, was_greeted = not (self._received or link.answers), self._greeted
        for heard in link.hear(data, now):
            heard = self._checked(heard)[0]
            if isinstance(heard, Bad):
                self._clue = f"{heard.reason}. Check {line}the link and its channels"
            elif isinstance(heard, Greeted | Sample):
                self._greeted = True
            elif heard.code != "device_reset":
                raise heard
            else:
                self._greeted = is_mute
        if self._greeted and not was_greeted:
            self._spoke = now
        if now < self._spoke + self._pause:
            return  # so that the answers to earlier greetings are not taken for later ones
        is_late = now > self._began + self._limits.startup
        # Of a device that never answers, only a banner tells that it is ready, and none may come.
        if self._greeted or (is_mute and (is_late or not link.has_banner)):
            self.state, self._fed, self._sampled = "running", now, now
            self._bad_in_a_row, self._beat = 0, None
            self._guarded = self._is_alive = False
        elif is_late:
            clue = link.silence or self._clue
            raise Fault("no_answer", f"no valid answer in {self._limits.startup:g} s: {clue}")
        else:
            self._write(link.greeting(self._safe_counts()))

    def _take_in(self) -> None:
        link, wire, limits = self.link, self._wire, self._limits
        data = wire.read(0.0)
        if self._exchanged is None:  # the set-up of the run does not count
            data = self._without_backlog(data)
            self._fed = self._sampled = wire.time
        elif (stall := wire.time - self._exchanged) > limits.watchdog:
            raise Fault(
                "stalled",
                f"the simulation stalled for {format_quantity(stall, 's')}, longer than the "
                f"watchdog's {format_quantity(limits.watchdog, 's')}",
            )
        self._digest(data)
        if limits.waits and link.awaiting:
            limit = wire.time + link.setup.reply_timeout
            while link.awaiting and wire.time < limit:
                self._digest(wire.read(limit - wire.time))
        if limits.waits and link.gap:
            self._digest(wire.read(link.gap))
        if link.is_excused(wire.time):
            self._fed = wire.time
        self.age = wire.time - self._sampled if self._received else 0.0
        if wire.time - self._fed > limits.watchdog:
            raise Fault(
                "stale",
                f"no fresh data has come for {format_quantity(wire.time - self._fed, 's')}, "
                f"longer than the watchdog's {format_quantity(limits.watchdog, 's')}"
                + f" ({link.silence})"
                * bool(link.silence),
            )

    def _without_backlog(self, data: bytes) -> bytes:
        """What a device printed while other solvers set up is old, and may have a hole in it."""
        if len(data) < _BACKLOG or not self.link.is_serial:
            return data
        for _ in range(_MOST_BACKLOG_READS):
            if len(self._wire.read(1e-3)) < _BACKLOG:
                break
        self.link.skip_a_frame()
        return b""

    def _digest(self, data: bytes) -> None:
        for raw in self.link.hear(data, self._wire.time):
            heard, values = self._checked(raw)
            if isinstance(heard, Fault):
                raise heard
            if isinstance(heard, Bad):
                self._count_bad(heard)
            elif isinstance(heard, Sample):
                self._bad_in_a_row = 0
                if self._beats(heard):
                    self._is_alive = True
                    self._sampled, self._fed = heard.time, max(self._fed, heard.time)
                if self._is_alive:  # a heartbeat may be slower than the exchanges
                    self.values, self.has_sample = values, True

    def _checked(self, heard: Heard) -> tuple[Heard, list[float]]:
        """A sample with its values, or else as a bad frame."""
        if not isinstance(heard, Sample):
            return heard, []
        try:
            return heard, [c.value(n) for c, n in zip(self._received, heard.counts, strict=True)]
        except Misfit as error:
            return Bad(str(error)), []

    def _count_bad(self, bad: Bad) -> None:
        self.bad_frames += 1
        self._bad_in_a_row += 1
        if self._bad_in_a_row > self._limits.max_bad_frames:
            raise Fault(
                "garbage", f"{self._bad_in_a_row} frames in a row were bad (the last: {bad.reason})"
            )
        self._report(bad)

    def _beats(self, sample: Sample) -> bool:
        """Whether the heartbeat has moved on. A stopped PLC still answers, with frozen values."""
        if (place := self._limits.heartbeat) is None:
            return True
        before, self._beat = self._beat, sample.counts[place]
        if before is None:
            return False
        channel, step = self._received[place], self._beat - before
        least, most = channel.limits
        if 0 < -step < 0.75 * (most - least):  # a longer fall is its wrapping round
            raise Fault(
                "device_reset",
                f"the device has been reset: {channel.name} fell from {before:g} to {self._beat:g}",
            )
        return bool(step)

    def _give_out(self, time: float, inputs: Sequence[float]) -> None:
        self._counts = self._encoded(inputs)
        self._write(self.link.request(time, self._counts, self._wire.time))
        self._exchanged = self._wire.time

    def _encoded(self, inputs: Sequence[float]) -> Counts:
        try:
            return [channel.count(v) for channel, v in zip(self._sent, inputs, strict=True)]
        except Misfit as error:
            raise Fault(
                "overflow", f"{error}. Change its type or scale, or give it a range", "send"
            ) from None
