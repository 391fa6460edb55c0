"""A connection to one of the peers, with no run around it."""

import re
import time

from cosim_hil.connection import Connection, Limits
from cosim_hil.links.base import Fault
from cosim_hil.traffic import LoggedWire
from hil.peers import (
    DBC,
    RECEIVE,
    SEND,
    ModbusClient,
)
from hil.rig import link_of, serial_settings

PATIENT, SAFE_INPUTS = 30.0, (-7, 0.5)


def settings_for(peer, link=(), dbc=DBC, **table):
    link = peer.link | dict(link)
    if link["type"] == "can":
        link["dbc"] = {"name": "plc.dbc", "data": dbc if isinstance(dbc, bytes) else dbc.encode()}
    return serial_settings(**{"link": link, "send": SEND, "receive": RECEIVE} | table)


class Host:
    def __init__(self, peer, watchdog=PATIENT, startup=PATIENT, **table):
        settings = settings_for(peer, port=peer.port, **table)
        link, self.troubles = link_of(settings, watchdog, startup), []
        wire = LoggedWire(link.wire(settings), lambda wire: link.probe(wire, settings.port))
        limits = Limits(watchdog, startup, 2, None, waits=True)
        self.connection = Connection(link, wire, limits, self.troubles.append)
        self.connection.connect([0, 2.0])

    def until(self, condition, x=21, reset=False):
        """Exchanges until then. No value on the way may be a wrong one."""
        limit = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < limit, self.troubles
            self.connection.exchange(0.0, [x, 2.0], reset)
            assert self.y in (-1, 0, -4, 42, 2 * x, -14, 10)  # the last two: one of two inputs new
            reset = False
            time.sleep(0.002)

    @property
    def y(self):
        return self.connection.values[0]

    @property
    def faults(self):
        return [trouble for trouble in self.troubles if isinstance(trouble, Fault)]


def start(stack, kind, *arguments):
    stack.callback((peer := kind(*arguments)).unplug)
    return peer


def connect(stack, peer, **table):
    stack.callback((host := Host(peer, **table)).connection.close)
    return host


def assert_matches(pattern, text):
    assert re.search(pattern, text), text


def refusal(stack, peer, **table):
    (fault,) = connect(stack, peer, **table).faults
    time.sleep(0.05)
    assert peer.inputs == (0, 0) or isinstance(peer, ModbusClient), "it was sent a command"
    return f"{fault.key}: {fault.text}"
