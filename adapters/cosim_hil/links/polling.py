"""A `Link` behind a connection. Its calls and their results cross a wire as lines of JSON, so they
are logged and replayed as a serial port's bytes are.

    {"number": 7, "send": {"enable": 1}}
    {"number": 7, "counts": {"speed": 20}, "age": 0}, or "silent", "bad" or "refused" with a text

The safe values go as `{"stop": {"enable": 0}}`. Their answer has no number, and no text if they
have arrived.
"""

import contextlib
import json
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cosim import InputError, RunError
from cosim_hil.links.base import Bad, Counts, Heard, LinkProtocol, Sample, Setup
from cosim_hil.links.transport import Link
from cosim_hil.settings import PortSettings
from cosim_hil.wire import Fault, Wire, WireError

_MOST_UNANSWERED = 4096
_IDLE = 0.02
_LAST_WAIT = 0.7  # a solver has one second to close
_GRACE = 6.0  # for an `open` that has a time limit of its own, as a TCP connection does


class Polling(LinkProtocol):
    is_serial, gives_receipts = False, True

    def __init__(self, link: Link, setup: Setup) -> None:
        super().__init__(replace(setup, sent=link.sent, received=link.received))
        self._link, self._number = link, 0
        self.restart()

    def check_port(self, port: str) -> None:
        self._link.check(port)

    def wire(self, port: PortSettings) -> Wire:
        return PolledWire(self._link, port.port)

    def exchange_time(self) -> tuple[int, float]:
        return 0, 0.0

    def restart(self) -> None:
        self._asked: dict[int, float | None] = {}
        self.awaiting, self.silence = False, ""

    def greeting(self, safe: Counts) -> bytes:
        return self._ask(safe, None)

    def request(self, time: float, counts: Counts, now: float) -> bytes:
        return self._ask(counts, now)

    def farewell(self, safe: Counts) -> bytes:
        return _line({"stop": self._named(safe)})

    def receipt(self, data: bytes) -> str | None:
        answers = [each for each in map(json.loads, data.splitlines()) if "number" not in each]
        return "".join(answers[-1].values()) if answers else None

    def has_safe_state(self) -> bool:
        return type(self._link).stop is not Link.stop or super().has_safe_state()

    def hear(self, data: bytes, now: float) -> Iterator[Heard]:
        for answer in map(json.loads, data.splitlines()):
            if (number := answer.get("number")) not in self._asked:
                continue
            asked = self._asked[number]
            self._asked = {later: when for later, when in self._asked.items() if later > number}
            self.awaiting = bool(self._asked)
            self.silence = answer.get("silent", "")
            if "bad" in answer:
                yield Bad(answer["bad"])
            elif "refused" in answer:
                yield Fault("refused", answer["refused"], "link")
            elif "counts" in answer:
                counts = [answer["counts"][channel.name] for channel in self.setup.received]
                yield Sample(counts, (now if asked is None else asked) - answer["age"])

    def _ask(self, counts: Counts, now: float | None) -> bytes:
        self._number += 1
        self._asked[self._number], self.awaiting = now, True
        self._asked.pop(self._number - _MOST_UNANSWERED, None)
        return _line({"number": self._number, "send": self._named(counts)})

    def _named(self, counts: Counts) -> dict[str, float]:
        return {channel.name: n for channel, n in zip(self.setup.sent, counts, strict=True)}


class PolledWire:
    def __init__(self, link: Link, port: str) -> None:
        self._link, self._port = link, port
        self._origin, self.time = time.perf_counter(), 0.0
        self._worker: _Worker | None = None

    def open(self) -> None:
        self._worker = _Worker(self._link, self._port, self._worker)
        with self._turn() as worker:
            timeout = self._link.startup_timeout
            if not worker.changed.wait_for(
                lambda: worker.is_open or worker.error, timeout + _GRACE
            ):
                worker.error = Fault("no_answer", f"the link did not open in {timeout:g} s")
            worker.raise_error()

    def read(self, timeout: float) -> bytes:
        with self._turn() as worker:
            worker.changed.wait_for(lambda: worker.answers or worker.error, timeout)
            data, worker.answers = worker.answers, b""
            if not data:
                worker.raise_error()
            return data

    def write(self, data: bytes) -> None:
        with self._turn() as worker:
            worker.request = data  # in place of one that has not been taken, which is out of date
            worker.changed.notify_all()
            worker.raise_error()

    def close(self) -> None:
        if self._worker:
            with self._turn() as worker:
                worker.is_closing = True
                worker.changed.notify_all()
            if not worker.error:
                worker.join(_LAST_WAIT)

    @contextlib.contextmanager
    def _turn(self) -> Iterator["_Worker"]:
        assert self._worker
        try:
            with self._worker.changed:
                yield self._worker
        finally:
            self.time = time.perf_counter() - self._origin


class _Worker(threading.Thread):
    """From one `open` of the link to its `close`."""

    def __init__(self, link: Link, port: str, earlier: "_Worker | None") -> None:
        super().__init__(daemon=True)
        self._link, self._port, self._earlier = link, port, earlier
        self.changed = threading.Condition()
        self.request = self.answers = b""
        self.is_open = self.is_closing = False
        self.error: Exception | None = None
        self.start()

    def raise_error(self) -> None:
        if error := self.error:
            if not isinstance(error, WireError | Fault):
                self.error = None  # a mistake in the link, which is still to send the safe values
            raise error

    def run(self) -> None:
        if self._earlier:
            self._earlier.join()
            self._earlier = None
        try:
            self._open()
            self._serve()
        except Exception as error:
            self._tell(WireError(_text(error)) if isinstance(error, OSError) else error)
        finally:
            with contextlib.suppress(OSError):
                self._link.close()

    def _open(self) -> None:
        try:
            self._link.open(self._port)
        except InputError as error:
            raise Fault("layout", error.text.removesuffix("."), error.key or "link") from None
        except TimeoutError as error:
            limit = self._link.startup_timeout
            raise Fault("no_answer", f"no valid answer in {limit:g} s: {_text(error)}") from None
        with self.changed:
            self.is_open = True
            self.changed.notify_all()

    def _serve(self) -> None:
        while True:
            with self.changed:
                is_due = self.changed.wait_for(lambda: self.request or self.is_closing, _IDLE)
                data, self.request = self.request, b""
            if not is_due:
                self._link.idle()
                continue
            if not data:
                return
            request = json.loads(data)
            try:
                answer = self._answer(request)
            except (OSError, WireError):
                raise
            except Exception as error:
                self._tell(error)
                continue
            if "number" in request:
                answer = {"number": request["number"], **answer}
            with self.changed:
                self.answers += _line(answer)
                self.changed.notify_all()

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        link = self._link
        link.age = 0.0
        try:
            if "stop" in request:
                link.stop(request["stop"])
                return {}
            counts = link.exchange(request["send"])
        except TimeoutError as error:
            return {"silent": _text(error)}
        except (InputError, RunError) as error:
            return {"refused": _text(error)}
        except ValueError as error:
            return {"bad": _text(error)}
        if counts is None or link.age > link.watchdog:
            return {"silent": ""}
        if missing := [channel.name for channel in link.received if channel.name not in counts]:
            raise RunError(f"{type(link).__name__}.exchange returned no count for {missing[0]}.")
        return {"counts": {c.name: float(counts[c.name]) for c in link.received}, "age": link.age}

    def _tell(self, error: Exception) -> None:
        with self.changed:
            self.error = error
            self.changed.notify_all()


def _line(message: dict[str, Any]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def _text(error: Exception) -> str:
    return str(error).removesuffix(".") or type(error).__name__
