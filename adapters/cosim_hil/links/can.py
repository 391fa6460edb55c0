"""CAN, through python-can, with the messages of a DBC file."""

import contextlib
import math
import time
from collections import deque
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from cosim import InputError, RunError, did_you_mean
from cosim.errors import require_extra
from cosim_hil.channels import refuse_misfits
from cosim_hil.links.base import Setup
from cosim_hil.links.transport import Link
from cosim_hil.settings import CanSettings

if TYPE_CHECKING:
    import can

_LISTEN = 0.25  # for another sender of our own messages
_OWN_REMEMBERED = 256
_OVERHEAD = {False: 47, True: 67}
"""The bits around a frame's data, with a standard and an extended identifier, before stuffing."""


class Can(Link, name="can"):
    """Each exchange sends every sent message, and takes each received signal's newest value."""

    Settings = CanSettings
    settings: CanSettings
    _bus: "can.BusABC | None" = None

    def __init__(self, setup: Setup, settings: CanSettings) -> None:
        super().__init__(setup, settings)
        for module in ("can", "cantools"):
            require_extra(module, "can", "the CAN link")
        from cosim_hil.dbc import Dbc, fitted

        names = [channel.name for channel in (*self.sent, *self.received)]
        for name in settings.signals.keys() - names:
            hint = did_you_mean(name, names)
            raise InputError(f"there is no such channel. {hint}", f"link.signals.{name}")
        dbc = Dbc(settings)
        self._out = dbc.signals([channel.name for channel in self.sent], "send")
        self._back = dbc.signals([channel.name for channel in self.received], "receive")
        self._counters = [dbc.place(name, "link.counters") for name in settings.counters]
        self._check_sent_messages()
        self._check_load(setup.period)
        self.sent = [fitted(c, self._out.places[c.name], "send") for c in self.sent]
        self.received = [fitted(c, self._back.places[c.name], "receive") for c in self.received]
        self._sendings = 0
        self._own: deque[tuple[int, bytes]] = deque(maxlen=_OWN_REMEMBERED)
        """The frames last sent, since some interfaces hand them back."""

    def check(self, port: str) -> None:
        from can import VALID_INTERFACES

        interface, _, channel = port.partition(":")
        if interface not in VALID_INTERFACES or not channel:
            hint = did_you_mean(interface, sorted(VALID_INTERFACES)) if channel else ""
            raise InputError(
                f'write it as "INTERFACE:CHANNEL", such as "socketcan:can0". {hint}'.strip(), "port"
            )

    def open(self, port: str) -> None:
        import can

        interface, _, channel = port.partition(":")
        options: dict[str, Any] = (
            {"bitrate": self.settings.bitrate} if self.settings.bitrate else {}
        )
        if interface == "slcan" and channel.startswith(("/dev/pts/", "socket:")):
            options["sleep_after_open"] = 0  # there is no board to boot
        try:
            options |= self.settings.options
            self._bus = bus = can.Bus(channel, interface, ignore_config=True, **options)
        except (can.CanError, ImportError, TypeError, ValueError) as error:
            raise OSError(error) from None
        self._own.clear()
        self._counts: dict[str, float] = {}
        self._heard = dict.fromkeys(self._back.places, -math.inf)
        """For each signal, a moment after which its newest value came."""
        self._emptied = time.perf_counter()
        self._trouble: ValueError | RunError | None = None
        """The worst since the last exchange."""
        self._listen()
        self._trouble = None
        if len(self._counts) == len(places := self._back.places):
            counts = [self._counts[name] for name in places]
            remedy = "Check the DBC file and the range. Nothing has been sent."
            refuse_misfits(self.received, counts, list(map(str, places.values())), remedy)
        if interface == "socketcan":  # elsewhere, a frame that is filtered out looks like none
            bus.set_filters(
                [
                    {"can_id": identifier, "can_mask": (1 << 29) - 1, "extended": is_extended}
                    for identifier, is_extended in self._back.messages | self._out.messages
                ]
            )

    def idle(self) -> None:
        limit = time.perf_counter() + self.timeout
        while self._take(0.0) and time.perf_counter() < limit:
            pass

    def exchange(self, counts: Mapping[str, float]) -> Mapping[str, float]:
        began = time.perf_counter()
        self.idle()
        if not isinstance(self._trouble, RunError):
            self._send(counts)
        limit, sent = began + self.patience, self._emptied
        while min(self._heard.values(), default=sent) < sent and not self._trouble:
            if not self._take(max(limit - time.perf_counter(), 0.0)) or time.perf_counter() > limit:
                break
        if trouble := self._trouble:
            self._trouble = None
            raise trouble
        self.age = max(began - min(self._heard.values(), default=began), 0.0)
        if self.age > self.watchdog:
            oldest = min(self._heard, key=self._heard.__getitem__)
            raise TimeoutError(f"{self._back.places[oldest]} does not come")
        return self._counts

    def stop(self, counts: Mapping[str, float]) -> None:
        self._trouble = None
        self._send(counts)

    def close(self) -> None:
        if self._bus:
            with self._open_bus() as bus:
                self._bus = None
                bus.shutdown()

    @contextlib.contextmanager
    def _open_bus(self) -> Iterator["can.BusABC"]:
        import can

        assert self._bus
        try:
            yield self._bus
        except can.CanError as error:
            raise OSError(error) from None

    def _send(self, counts: Mapping[str, float]) -> None:
        import can

        self._sendings += 1
        counted = {str(place): place.rolled(self._sendings) for place in self._counters}
        for identifier, is_extended, data, is_fd in self._out.frames(counts, counted):
            message = can.Message(
                arbitration_id=identifier, is_extended_id=is_extended, data=data, is_fd=is_fd
            )
            self._own.append((identifier, bytes(data)))
            with self._open_bus() as bus:
                bus.send(message, self.timeout)

    def _receive(self, timeout: float) -> "can.Message | bool":
        """One frame, or else whether more is waiting."""
        with self._open_bus() as bus:
            # SLCAN's `recv` also gives up in the middle of a frame, so its serial port is asked.
            port = getattr(bus, "serialPortOrig", None)
            if (timeout or port is None or port.in_waiting) and (message := bus.recv(timeout)):
                return message
            if port is not None and port.in_waiting:
                return True
        self._emptied = time.perf_counter()
        return False

    def _take(self, timeout: float) -> "can.Message | bool":
        """As `_receive`, with the frame's signals noted."""
        from cosim_hil.dbc import Frame, spoken

        try:
            if isinstance(message := self._receive(timeout), bool) or message.is_remote_frame:
                return message
            if message.is_error_frame:
                raise ValueError("the bus has an error frame; check its bitrate and termination")
            frame = Frame(message.arbitration_id, message.is_extended_id, bytes(message.data))
            ours = self._out.messages.get(frame[:2])
            if ours and (frame.identifier, frame.data) not in self._own:
                self._trouble = RunError(
                    f"another node sends {spoken(ours)} too, and two must not. Take it off the bus."
                )
            self._counts |= (counts := self._back.counts(frame))
            self._heard |= dict.fromkeys(counts, self._emptied)
        except (ValueError, LookupError) as error:  # the latter is from an adapter's half a line
            self._trouble = self._trouble or ValueError(error)
            return True
        return message

    def _listen(self) -> None:
        from cosim_hil.dbc import spoken

        began, seen = time.perf_counter(), set[int]()
        while True:
            missing = [name for name in self._back.places if name not in self._counts]
            wait = self.startup_timeout if missing and self.settings.listen_first else _LISTEN
            if time.perf_counter() > began + wait:
                break
            if not isinstance(message := self._take(_LISTEN / 10), bool):
                seen.add(message.arbitration_id)
            if isinstance(self._trouble, RunError):
                raise InputError(f"{self._trouble} Nothing has been sent.", "send")
        if missing and self.settings.listen_first:
            place, others = self._back.places[missing[0]], sorted(seen)[:12]
            found = (
                f"the bus has {', '.join(f'0x{n:X}' for n in others)}" if seen else "nothing did"
            )
            raise InputError(
                f"{place.signal.name} of {spoken(place.message)} did not come in "
                f"{self.startup_timeout:g} s: {self._trouble or found}. Check the DBC file and the "
                "bitrate. For a device that only answers, set link.listen_first = false. Nothing "
                "has been sent.",
                f"receive.{missing[0]}",
            )

    def _check_sent_messages(self) -> None:
        from cosim_hil.dbc import spoken

        taken = [str(place) for place in (*self._out.places.values(), *self._counters)]
        for name in {name for name in taken if taken.count(name) > 1}:
            raise InputError(f"{name} is sent twice.", "link.signals")
        for place in self._counters:
            if place.message not in self._out.messages.values():
                raise InputError(f"{place} is in no message that is sent.", "link.counters")
            if place.signal.is_float:
                raise InputError(f"{place} is a float, and so cannot roll over.", "link.counters")
        for key, message in self._out.messages.items():
            if key in self._back.messages:
                raise InputError(
                    f"{spoken(message)} has sent and received signals, but only one node may send "
                    "a message.",
                    "receive",
                )
            if message.is_multiplexed():
                raise InputError(f"{spoken(message)} is multiplexed, and cannot be sent.", "send")
            if rest := [s.name for s in message.signals if f"{message.name}.{s.name}" not in taken]:
                raise InputError(
                    f"{spoken(message)} also has {', '.join(rest)}, which the device would act on. "
                    "Give each a channel, with a `default` if it is fixed, or list it in "
                    "link.counters.",
                    "send",
                )

    def _check_load(self, period: float | None) -> None:
        bitrate, messages = self.settings.bitrate, self._out.messages.values()
        bits = sum(_OVERHEAD[m.is_extended_frame] + 8 * m.length for m in messages if not m.is_fd)
        if bitrate and period and bits > bitrate * period:
            raise InputError(
                f"the sent messages take {bits / bitrate / period:.0%} of the bus. Use an `every` "
                f"{math.ceil(2 * bits / bitrate / period)} times as large.",
                "link.bitrate",
            )
