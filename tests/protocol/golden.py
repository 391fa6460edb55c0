"""The golden frames, and a master that plays them to a real solver over a real socket."""

import os
import subprocess
from contextlib import contextmanager

import msgpack
import zmq

from cosim.protocol.codec import decode_reply
from support import ROOT

GOLDEN = ROOT / "schemas" / "golden"
EXIT_STATUS = {"run": 0, "refused": 1, "turned_away": 1}
CONVERSATIONS = [*EXIT_STATUS, "verified"]
PATIENCE = 60


def frames(conversation):
    """Each frame with its sender."""
    paths = sorted((GOLDEN / conversation).iterdir())
    return [(path.name.split("-")[1], path.read_bytes()) for path in paths]


def from_a_later_version(frame):
    """The same request with keys of every MessagePack type that version 1 does not know."""
    novel = [None, True, -1, -200, 2**63, 1.5, "é" * 200, b"\0" * 70000, {"a": [[]] * 20}]
    novel += [msgpack.ExtType(1, b"x" * size) for size in (1, 2, 3, 4, 8, 16, 300)]

    def grown(value):
        if isinstance(value, list):
            return [grown(item) for item in value]
        if not isinstance(value, dict):
            return value
        known = {k: v if k in ("settings", "arrays") else grown(v) for k, v in value.items()}
        return {"novel": novel, **dict(reversed(known.items())), "novel_too": novel}

    return msgpack.packb(grown(msgpack.unpackb(frame)))


class Player:
    """A bound ROUTER socket and the solver process that dials it."""

    def __init__(self, socket):
        self.socket = socket
        self.process = None

    def start(self, command, endpoint=None, **environment):
        environment |= {"COSIM_ENDPOINT": endpoint or self.socket.last_endpoint.decode()}
        self.process = subprocess.Popen(
            command,
            env=os.environ | {"COSIM_NAME": "track"} | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def send(self, *parts):
        self.socket.send_multipart([self.identity, *parts])

    def receive(self):
        self.identity, frame = self.socket.recv_multipart()
        return decode_reply(frame)

    def play(self, conversation, change=lambda frame: frame, own_schemas=False):
        for sender, frame in conversation:
            if sender == "master":
                self.send(change(frame))
                continue
            received, expected = self.receive(), decode_reply(frame)
            if own_schemas and hasattr(expected, "settings_schema"):
                for schema in ("settings_schema", "coupling_schema"):
                    ours, theirs = getattr(received, schema), getattr(expected, schema)
                    assert list(ours["properties"]) == list(theirs["properties"])
                    setattr(received, schema, theirs)
                received.software = expected.software
            assert received == expected

    def end(self):
        """The solver's exit status and all that it printed."""
        return self.process.wait(PATIENCE), self.process.stdout.read()


@contextmanager
def player(bind="tcp://127.0.0.1:*", **options):
    with zmq.Context() as context, context.socket(zmq.ROUTER) as socket:
        socket.linger, socket.rcvtimeo = 0, 1000 * PATIENCE
        for name, value in options.items():
            setattr(socket, name, value)
        if bind:
            socket.bind(bind)
        playing = Player(socket)
        try:
            yield playing
        finally:
            if playing.process:
                playing.process.kill()
                playing.process.communicate()
