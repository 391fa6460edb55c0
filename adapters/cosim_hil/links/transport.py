"""The extension point for a transport: open, exchange and close."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import cosim
from cosim_hil.channels import Channel
from cosim_hil.links.base import LINKS, Setup

_SHARE_OF_PERIOD = 0.7  # so that what was waited for is there by the next exchange


class Link:
    """`class Udp(Link, name="udp")` gives the serial solver `link = { type = "udp" }`, with the
    watchdog, the safe state, the traffic log and replay. Only `exchange` is required.

    All methods but `check` are called on one thread of their own, so they may block.
    They carry counts: each channel's `scale`, `offset` and `range` are applied for you.
    """

    Settings: ClassVar[type[cosim.Settings]] = cosim.Settings
    """The keys of `link`, apart from `type`."""

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            LINKS.add(name, cls)

    def __init__(self, setup: Setup, settings: Any) -> None:
        self.settings = settings
        """An instance of `Settings`, in SI."""
        self.sent: Sequence[Channel] = setup.sent
        """The channels of `send`, in order."""
        self.received: Sequence[Channel] = setup.received
        """The channels of `receive`, in order."""
        self.timeout: float = setup.reply_timeout
        """How long `exchange` should wait for an answer, in wall seconds."""
        self.watchdog: float = setup.watchdog
        """The age from which counts are stale."""
        self.patience: float = _SHARE_OF_PERIOD * setup.period if setup.period else self.timeout
        """How long it should wait for a device that sends at its own rate."""
        self.startup_timeout: float = setup.startup_timeout
        """How long `open` may take."""
        self.age: float = 0.0
        """Set it in `exchange` if it returns counts that came before the call: the seconds by
        which the oldest did."""

    def check(self, port: str) -> None:
        """Raise `InputError` if the solver's `port` cannot be right. It must open nothing."""

    def open(self, port: str) -> None:
        """Connect, and check the channels without sending anything that acts. Raise `InputError`
        for a wrong one. After a pulled plug, a reset calls it again."""

    def exchange(self, counts: Mapping[str, float]) -> Mapping[str, float] | None:
        """Send these counts, and return those of all received channels, by name.

        | If | Then |
        |---|---|
        | Nothing has come | Return `None` or raise `TimeoutError`. The watchdog runs on. |
        | What came is damaged | Raise `ValueError`. It counts as a bad frame. |
        | The device refuses | Raise `RunError`. The link goes to the safe state. |
        | The connection is gone | Raise `OSError`. The link goes to the safe state, and closes. |
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method `exchange`.")

    def idle(self) -> None:
        """Called every 20 ms while there is no exchange, such as while other solvers set up. If the
        device sends by itself, read here, so that nothing old piles up. Raise only `OSError`."""

    def stop(self, counts: Mapping[str, float]) -> None:
        """Make the device safe, again and again. By default, it exchanges these safe counts. Raise
        as `exchange` does if they may not have arrived: the end of a run then repeats them."""
        if counts:
            self.exchange(counts)

    def close(self) -> None:
        """Let go of the device. It is also called after an `open` that failed."""
