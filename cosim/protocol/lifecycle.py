"""Which message may come when. Both ends follow this one table."""

from cosim.protocol import messages as wire
from cosim.protocol.codec import ProtocolError

# In each state: the requests allowed, each with its reply and the state that follows.
TABLE: dict[str, dict[type[wire.Message], tuple[type[wire.Message], str]]] = {
    "greeted": {wire.Configure: (wire.Declare, "declared")},
    "declared": {wire.Check: (wire.Done, "checked")},
    "checked": {wire.Verify: (wire.Done, "verified"), wire.Initialise: (wire.Outputs, "running")},
    "verified": {wire.Initialise: (wire.Outputs, "running")},
    "running": {
        wire.Step: (wire.Outputs, "running"),
        wire.Frame: (wire.Fields, "running"),
        wire.Save: (wire.State, "running"),
        wire.Restore: (wire.Done, "running"),
        wire.Conclude: (wire.Outputs, "concluded"),
        wire.Configure: (wire.Declare, "declared"),
    },
    "concluded": {wire.Configure: (wire.Declare, "declared")},
}


def name_of(kind: type[wire.Message]) -> str:
    return kind.__name__.lower()


class Lifecycle:
    """One conversation. `close` is allowed at any time and gets no reply; `event`, `progress`
    and `error` are allowed while a request is open.
    """

    def __init__(self) -> None:
        self.state = "greeted"
        self.awaited: type[wire.Message] | None = wire.Hello

    def request(self, kind: type[wire.Message]) -> None:
        if kind is wire.Close:
            self.state, self.awaited = "closed", None
        elif self.awaited is None and kind in TABLE.get(self.state, ()):
            self.awaited, self.state = TABLE[self.state][kind]
        else:
            raise ProtocolError(f'"{name_of(kind)}" out of turn, in the state "{self.state}"')

    def reply(self, kind: type[wire.Message]) -> bool:
        """Whether a message from the solver is the awaited reply, and not a remark before it."""
        if kind is self.awaited:
            self.awaited = None
            return True
        if self.awaited is None:
            raise ProtocolError(f'"{name_of(kind)}" without being asked')
        if kind is wire.Error:
            self.state, self.awaited = "failed", None
        elif kind not in (wire.Event, wire.Progress):
            raise ProtocolError(f'"{name_of(kind)}" where "{name_of(self.awaited)}" was due')
        return False
