"""The solver of the scenario type "serial": one device on one port."""

import math
import threading
from time import perf_counter

from cosim import InputError, Ports, RunError, Solver, did_you_mean
from cosim.units import format_quantity
from cosim_hil import traffic
from cosim_hil.channels import make_channels
from cosim_hil.connection import Connection, Limits
from cosim_hil.devices.launch import VirtualPort
from cosim_hil.links import make_link
from cosim_hil.links.base import REPLIES_IN_WATCHDOG, Bad, Fault, LinkProtocol, Setup
from cosim_hil.links.command import CommandLink
from cosim_hil.solver_settings import SerialSettings

_BAUD_RATES = (9600, 19200, 38400, 57600, 115200, 230400, 460800, 921600, 2000000)
_LONGEST_FAREWELL, _HASTY_FAREWELL = 5.0, 0.2  # a solver has one second to close
_WATCHED_EXCHANGES, _SHORTEST_WATCHDOG, _UNPACED_WATCHDOG = 10, 0.1, 5.0


class Serial(Solver):
    """Each step is one exchange with the device."""

    Settings = SerialSettings
    settings: SerialSettings
    sampled = True
    hardware = True
    _connection: Connection
    _virtual: VirtualPort | None = None

    def declare(self, ports: Ports) -> None:
        settings, context = self.settings, self.context
        self._replay = settings.replay and traffic.ReplayedWire(
            settings.replay, context.name, context.window
        )
        realtime = self._replay.realtime if self._replay else context.realtime
        period = context.window / (realtime or 1.0)
        self._period = period
        self._limits = self._choose_limits(period, paced=realtime is not None)
        self._link = self._make_link()
        self._check_watchdog(period)
        self._check_wire_time(period)
        self._declare_ports(ports)
        if settings.replay:
            self.note(f"Replaying {settings.replay.name}; the port stays closed.")
        elif settings.port.startswith("virtual:"):
            self._virtual = self._virtual_port()
            if self._virtual.polls:
                self._warn_if_unpaced()
        else:
            self._check_real_port()
        self._lock, self._closing = threading.Lock(), threading.Event()
        self._faults: list[Fault] = []
        self._states: dict[str, float] = {}
        self._reset_was = self._told_bad = self._told_diverged = False
        self._halt, self._awaits_release = ports.halt(), False
        self._time = 0.0

    def verify_devices(self) -> None:
        settings = self.settings
        if self._replay:
            self._replay.next_exchange()
            self._wire = traffic.LoggedWire(self._replay)
        else:
            self.progress("waiting for the device")
            if self._virtual:
                found = {"port": self._virtual.start(), "framing": "8N1"}
                settings = settings.model_copy(update=found)
            self._origin = perf_counter()
            self._wire = traffic.LoggedWire(
                self._link.wire(settings), lambda wire: self._link.probe(wire, settings.port)
            )
        self._connection = Connection(self._link, self._wire, self._limits, self._heard)
        self._connection.verify()
        self._refuse_a_fault()

    def initialise(self) -> None:
        self._connection.connect([signal.value for signal in self._inputs])
        self._refuse_a_fault()
        if isinstance(self._link, CommandLink):
            self._link.queue.extend(self._program)
        self._publish()
        if not self._replay:
            threading.Thread(target=self._guard, daemon=True).start()

    def step(self, time: float, window: float) -> None:
        self._fail_if_asked()  # an exchange after the fault, so that its traffic is on record
        self._time = time
        if self._replay and not self._replay.next_exchange():
            self.warn("replay_ended", f"The recording ends at {time:g} s, and so does this run.")
            self.finish()
            return
        connection, asked = self._connection, self._reset.value > 0.5
        with self._lock:
            before, known = connection.state, len(self._faults)
            if self._halt.began and before != "safe":
                self._stop_the_machine()
            resets = (self._awaits_release or (asked and not self._reset_was)) and (
                not self._halt.holds
            )
            self._awaits_release &= not resets
            self._queue_commands()
            connection.exchange(time, [signal.value for signal in self._inputs], reset=resets)
            self._publish()
        self._reset_was = asked
        for fault in self._faults[known:]:
            self._tell(fault)
        if before != "running" and connection.state == "running":
            self.event("resumed", "The link was reset, and the device is in control.", time=time)
        if self._replay and self._replay.diverged and not self._told_diverged:
            self._told_diverged = True
            self.warn(
                "replay_diverged",
                "The simulation now sends other values than it did in the recording. The device's "
                "answers remain the recorded ones, so from here on the loop is open.",
            )

    def conclude(self) -> None:
        if doubt := self._let_go(min(self._limits.watchdog, _LONGEST_FAREWELL)):
            raise RunError(_untaken(doubt))
        self._traffic.send(self._time + self.context.window, self._wire.take_log())
        if self._connection.bad_frames > 1:
            self.warn("bad_frames", f"{self._connection.bad_frames:,} bad frames in all.")
        if isinstance(self._link, CommandLink) and self._link.pending:
            self.warn("unfinished", f"{self._link.pending:,} commands were not done at the end.")
        self._fail_if_asked()

    def close(self) -> None:
        try:
            if hasattr(self, "_connection") and (doubt := self._let_go(_HASTY_FAREWELL)):
                self.warn("unsafe", _untaken(doubt))
        finally:
            if self._virtual:
                self._virtual.stop()

    def _refuse_a_fault(self) -> None:
        if self._faults:
            fault = self._faults[0]
            is_listed = self._link.is_serial and not self._virtual
            hint = _ports_found() if fault.code == "unplugged" and is_listed else ""
            raise InputError(f"{fault.text}.{hint}", fault.key)

    def _virtual_port(self) -> VirtualPort:
        return VirtualPort(self.settings, self.context.window, self._limits.watchdog)

    def _check_real_port(self) -> None:
        settings = self.settings
        self._link.check_port(settings.port)
        self._warn_if_unpaced()
        if settings.virtual.faults:
            self.warn("faults_ignored", 'virtual.faults need a port such as "virtual:crane".')

    def _warn_if_unpaced(self) -> None:
        if self._limits.waits and not self._link.carries_time:
            text = "The device keeps wall time, and this run does not. Set run.realtime = 1."
            self.warn("unpaced", text)

    def _stop_the_machine(self) -> None:
        """For a halt. The link comes back by itself once that is over."""
        known = len(self._faults)
        self._connection.halt()
        self._awaits_release = len(self._faults) == known
        self.event("safe_state", subject="halt", time=self._time)

    def _let_go(self, patience: float) -> str:
        self._closing.set()
        if self._replay:
            return ""
        with self._lock:
            self._wire.outside_exchange = True
            return self._connection.close(patience)

    def _guard(self) -> None:
        while not self._closing.wait(self._limits.watchdog / 4):
            with self._lock:
                self._wire.outside_exchange = True
                self._connection.guard(perf_counter() - self._origin)
                self._wire.outside_exchange = False

    def _choose_limits(self, period: float, paced: bool) -> Limits:
        settings, names = self.settings, list(self.settings.receive)
        usual = max(_WATCHED_EXCHANGES * period, _SHORTEST_WATCHDOG if paced else _UNPACED_WATCHDOG)
        watchdog = settings.watchdog or usual
        if settings.heartbeat and settings.heartbeat not in names:
            hint = did_you_mean(settings.heartbeat, names)
            raise InputError(f"there is no such received channel. {hint}", "heartbeat")
        heartbeat = names.index(settings.heartbeat) if settings.heartbeat else None
        return Limits(
            watchdog, settings.startup_timeout, settings.max_bad_frames, heartbeat, waits=not paced
        )

    def _check_watchdog(self, period: float) -> None:
        least = period * self._link.oldest
        if self._limits.watchdog < least * (1 - 1e-9):
            raise InputError(
                f"it would trip on a healthy link, with an exchange every "
                f'{format_quantity(period, "s")}. Use "{format_quantity(least, "s")}" or more.',
                "watchdog",
            )

    def _make_link(self) -> LinkProtocol:
        settings = self.settings
        if not (settings.send or settings.receive or settings.link.type == "command"):
            raise InputError(
                "the link carries nothing. Give it channels in send or receive.", "link"
            )
        for name in settings.send.keys() & settings.receive.keys():
            raise InputError("a sent channel has this name too. Rename one.", f"receive.{name}")
        setup = Setup(
            make_channels(settings.send, "send"),
            make_channels(settings.receive, "receive"),
            settings.character_time,
            reply_timeout=self._limits.watchdog / REPLIES_IN_WATCHDOG,
            startup_timeout=settings.startup_timeout,
            period=None if self._limits.waits else self._period,
        )
        link = make_link(settings.link, setup)
        if settings.framing[0] == "7" and link.needs_8_bits:
            raise InputError(f"the {settings.link.type} link needs 8 data bits.", "framing")
        if not link.has_safe_state():
            remedy = "link.stop" if isinstance(link, CommandLink) else "a sent channel a safe value"
            self.warn("no_safe_values", f"Nothing tells the device to stop. Give {remedy}.")
        return link

    def _check_wire_time(self, period: float) -> None:
        watchdog = format_quantity(self._limits.watchdog, "s")
        mode = " Unpaced, each waits for its answer." * self._limits.waits
        if not self._link.is_serial:
            every = format_quantity(period, "s")
            self.note(f"There is an exchange every {every}.{mode} The watchdog allows {watchdog}.")
            return
        size, seconds = self._link.exchange_time()
        baud = self.settings.baud
        text = (
            f"exchange of {size} bytes takes {format_quantity(seconds, 's')} at {baud} baud, "
            f"and there is one every {format_quantity(period, 's')}"
        )
        if seconds <= period:
            self.note(f"An {text}.{mode} The watchdog allows {watchdog}.")
            return
        gaps = 2 * self._link.gap
        enough = [rate for rate in _BAUD_RATES if (seconds - gaps) * baud / rate + gaps <= period]
        faster = (
            f"Use {enough[0]} baud, fewer or smaller channels," if enough else "Use fewer channels"
        )
        raise InputError(
            f"an {text}. {faster} or an `every` {math.ceil(seconds / period)} times as large.",
            "baud",
        )

    def _declare_ports(self, ports: Ports) -> None:
        setup = self._link.setup
        self._inputs = [ports.input(c.name, c.unit, default=c.default) for c in setup.sent]
        self._outputs = [ports.output(c.name, c.unit) for c in setup.received]
        self._reset = ports.input("link.reset", default=0)
        self._ok, self._age = ports.output("link.ok"), ports.output("link.age", "s")
        self._bad_frames = ports.output("link.bad_frames")
        self._traffic = ports.message_output(traffic.PORT)
        self._with_events = [
            (place, name, table.events)
            for place, (name, table) in enumerate(self.settings.receive.items())
            if table.events
        ]
        if isinstance(self._link, CommandLink):
            self._program = self._link.program()
            self._commands = ports.message_input("link.command")
            self._replies = ports.message_output("link.reply")
            self._pending = ports.output("link.pending")

    def _queue_commands(self) -> None:
        if not isinstance(self._link, CommandLink):
            return
        for _, data in self._commands.received:
            if self._connection.state == "running":
                self._link.queue.extend(filter(None, map(bytes.strip, data.splitlines())))
            else:
                self.warn("command_dropped", f"{data!r} came in the safe state, and is not sent.")

    def _publish(self) -> None:
        connection = self._connection
        for signal, value in zip(self._outputs, connection.values, strict=True):
            signal.value = value
        self._ok.value, self._age.value = connection.state == "running", connection.age
        self._bad_frames.value = connection.bad_frames
        self._traffic.send(self._time, self._wire.take_log())
        for place, name, events in self._with_events if connection.has_sample else ():
            state = connection.values[place]
            if state != self._states.get(name) and state in range(len(events)):
                self.event(events[int(state)], subject=name, time=self._time)
            self._states[name] = state
        if isinstance(link := self._link, CommandLink):
            for line in link.replies:
                self._replies.send(self._time, line)
            link.replies.clear()
            if self._pending.value and not link.pending and connection.state == "running":
                self.event("done", "The device has done every command.", time=self._time)
            self._pending.value = link.pending

    def _heard(self, trouble: Fault | Bad) -> None:
        if isinstance(trouble, Fault):
            self._faults.append(trouble)
        elif not self._told_bad:
            self._told_bad = True
            text = f"A bad frame was thrown away: {trouble.reason}."
            self.event("bad_frame", text, level="warning", time=self._time)

    def _tell(self, fault: Fault) -> None:
        self.event("safe_state", subject=fault.code, time=self._time)
        text = f"Safe state: {fault.text}. It holds until link.reset rises."
        self.event(fault.code, text, level="warning", time=self._time)

    def _fail_if_asked(self) -> None:
        if self._faults and self.settings.on_fault == "fail":
            raise RunError(f'{self._faults[0].text}, and on_fault is "fail".')


def _untaken(doubt: str) -> str:
    return (
        f"The device has not taken the safe values at the end: {doubt}. It may still act on its "
        "last commands, so stop it by hand."
    )


def _ports_found() -> str:
    from serial.tools.list_ports import comports

    found = ", ".join(sorted(port.device for port in comports())[:10]) or "none"
    return f" The serial ports here: {found}."
