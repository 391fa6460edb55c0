"""A client's requests, and its check of a device's registers before it writes any."""

from collections.abc import Sequence

from cosim import InputError
from cosim_hil.channels import Channel
from cosim_hil.modbus import frames
from cosim_hil.modbus.frames import Framing, Message
from cosim_hil.modbus.registers import Block, blocks, check_received, spoken, types_of
from cosim_hil.settings import ModbusSettings, ModbusTcpSettings
from cosim_hil.wire import Wire, WireError, all_within

_FIRST_WAIT = 0.5  # wall seconds for an answer, while the device is checked
_BUSY_PAUSE = 0.005
BAD_FRAME = "its CRC or framing is wrong"
_NOTHING_WRITTEN = "Nothing has been written."


class Requests:
    def __init__(
        self,
        settings: ModbusSettings | ModbusTcpSettings,
        sent: Sequence[Channel],
        received: Sequence[Channel],
    ) -> None:
        self.settings, self.received = settings, received
        self.out, self.back = blocks(settings, types_of(sent), types_of(received))
        holding = settings.receive_from == "holding"
        self.function = frames.READ_HOLDING if holding else frames.READ_INPUT
        self.turns = [(True, False)] * bool(sent) + [(False, True)] * bool(received)
        """Whether each request of an exchange writes, and whether it reads."""
        if settings.combined and len(self.turns) == 2:
            self.turns = [(True, True)]

    def of(self, turn: tuple[bool, bool], counts: Sequence[float]) -> Message:
        (writes, reads), device = turn, self.settings.device_id
        if not writes:
            return frames.read_request(device, self.function, self.back.span)
        then_read = self.back.span if reads else None
        return frames.write_request(device, self.out.span.start, self.out.pack(counts), then_read)


class Client:
    """One request at a time, each waited for."""

    def __init__(self, wire: Wire, is_tcp: bool) -> None:
        self.wire, self.is_tcp = wire, is_tcp
        # To a serial device, this number's two bytes begin a read that is addressed to nobody.
        self._transaction = frames.READ_HOLDING - 1

    def ask(self, request: Message, timeout: float) -> Message:
        """Raises TimeoutError, or ValueError for a damaged answer."""
        wire = self.wire
        wire.read(0.0)
        limit = wire.time + timeout
        while frames.exception_of(answer := self._once(request, limit)) in frames.TRY_AGAIN:
            all_within(wire, _BUSY_PAUSE)
            if wire.time + _BUSY_PAUSE > limit:
                raise TimeoutError(frames.explained(answer))
        return answer

    def _once(self, request: Message, limit: float) -> Message:
        wire, framing = self.wire, Framing(is_server=False, is_tcp=self.is_tcp)
        if self.is_tcp:
            request.transaction_id = self._transaction = self._transaction % 65000 + 1
        wanted = len(frames.blocks_of(request)[1])
        wire.write(framing.encode(request))
        while wire.time < limit:
            for answer in framing.messages(wire.read(limit - wire.time)):
                if answer is None:
                    raise ValueError("its framing is wrong" if self.is_tcp else BAD_FRAME)
                if not frames.is_answer(answer, request):
                    continue
                if wanted and not frames.exception_of(answer) and len(answer.registers) != wanted:
                    raise ValueError(f"it has {len(answer.registers)} registers, not {wanted}")
                return answer
        raise TimeoutError(
            f"only {framing.buffer[:40]!r} came" if framing.buffer else "nothing came"
        )


class Survey:
    """Reads every register of the channels. Raises InputError for one that is wrong, and
    TimeoutError if the device does not answer."""

    def __init__(self, client: Client, requests: Requests, timeout: float, is_socket: bool) -> None:
        self._client, self._requests, self._timeout = client, requests, timeout
        self._may_be_other_kind = is_socket

    def check(self) -> None:
        requests, settings = self._requests, self._requests.settings
        if requests.back.span and (held := self._read(requests.back, requests.function, "receive")):
            check_received(requests.back, held, requests.received, _NOTHING_WRITTEN)
        if requests.out.span and not settings.write_only:
            self._read(requests.out, frames.READ_HOLDING, "send")

    def _read(self, block: Block, function: int, way: str) -> Sequence[int]:
        answer = self._insist(function, block.span)
        if not (code := frames.exception_of(answer)):
            return answer.registers
        if code == frames.NO_SUCH_FUNCTION and (way == "send" or self._requests.settings.combined):
            return ()  # a function that the run does not need
        names = (
            n for n, s in block.spans.items() if frames.exception_of(self._insist(function, s))
        )
        name = next(names, None)
        kind = "holding" if function == frames.READ_HOLDING else "input"
        remedy = (
            "Check link.receive_address and link.receive_from."
            if way == "receive"
            else "Check link.send_address, or set link.write_only if they cannot be read."
        )
        raise InputError(
            f"for the {kind} {spoken(block.spans[name] if name else block.span)}, "
            f"{frames.explained(answer)}. {remedy} {_NOTHING_WRITTEN}",
            f"{way}.{name}" if name else way,
        )

    def _insist(self, function: int, span: range) -> Message:
        """Again and again, since opening a port resets an Arduino."""
        client, wire = self._client, self._client.wire
        request = frames.read_request(self._requests.settings.device_id, function, span)
        limit, wait, is_repeat = wire.time + self._timeout, min(_FIRST_WAIT, self._timeout), False
        while True:
            began = wire.time
            try:
                answer = client.ask(request, wait)
            except (TimeoutError, ValueError, WireError) as error:
                if self._may_be_other_kind:
                    self._try_other_kind(request, wait)
                elif isinstance(error, WireError):
                    raise
                if wire.time > limit:
                    line = "" if client.is_tcp else "baud, framing, "
                    advice = f"Check the port, the cable, {line}and link.device_id"
                    raise TimeoutError(f"{error}. {advice}") from None
                all_within(wire, began + wait - wire.time)
                wait, is_repeat = wait * (1 + client.is_tcp), True
                continue
            self._may_be_other_kind = False
            all_within(wire, wait * (is_repeat and not client.is_tcp))  # answers to the others
            return answer

    def _try_other_kind(self, request: Message, wait: float) -> None:
        """On a connection of its own, so that two halves of frames never make a write."""
        client, self._may_be_other_kind = self._client, False
        wire = client.wire
        wire.close()
        wire.open()
        request.transaction_id = 0
        try:
            Client(wire, not client.is_tcp).ask(request, wait)
        except (TimeoutError, ValueError, WireError):
            wire.close()
            wire.open()
            return
        raise InputError(
            'the device speaks Modbus RTU over TCP. Use "modbus", on "socket://HOST:PORT".'
            if client.is_tcp
            else 'the device is a Modbus TCP server, and "modbus" is RTU. Use "modbus_tcp".',
            "link.type",
        )
