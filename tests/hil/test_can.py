"""The CAN link against a node of python-can's, and its DBC files."""

import socket
import time

import numpy as np
import pytest

from cosim import InputError
from hil.host import PATIENT, SAFE_INPUTS, assert_matches, connect, refusal, settings_for, start
from hil.peers import (
    DBC,
    RECEIVE,
    SEND,
    CanNode,
)
from hil.rig import link_of
from support import wait_until

FLOAT_COUNTER = DBC.replace("32|4@1+ (1,0) [0|14]", "32|32@1- (1,0) [0|0]")
FLOAT_COUNTER += "SIG_VALTYPE_ 256 alive : 1;\n"


def test_can_counts_its_messages(stack):
    host = connect(stack, peer := start(stack, CanNode))
    host.until(lambda: len(peer.alive) > 20)
    assert set(np.diff(peer.alive)) == {1, -14}


def test_a_counter_keeps_to_its_range(stack):
    host = connect(stack, peer := start(stack, CanNode), dbc=DBC.replace("[0|14]", "[1|14]"))
    host.until(lambda: len(peer.alive) > 20)
    assert set(peer.alive) == set(range(1, 15))


def test_a_node_that_begins_to_send_our_message_later_is_a_fault(stack):
    import can

    host = connect(stack, peer := start(stack, CanNode))
    host.until(lambda: host.y == 42)
    peer.bus.send(can.Message(arbitration_id=256, is_extended_id=False, data=b"\x55" * 8))
    host.until(lambda: host.faults)
    assert_matches("another node sends Inputs", host.faults[0].text)


def test_a_page_that_the_file_leaves_out_is_passed_over():
    from cosim_hil.dbc import Dbc, Frame

    pages = ' SG_ page M : 0|8@1+ (1,0) [0|0] "" Host\n SG_ oil m1 : 8|8@1+ (1,0) [0|0] "C" Host\n'
    dbc = f"{DBC}BO_ 1024 Pages: 2 Plc\n{pages}"
    receive = {"oil": {"unit": "degC", "safe": "0 degC"}}
    link_of(settings := settings_for(CanNode, dbc=dbc, receive=receive))
    signals = Dbc(settings.link).signals(["oil"], "receive")
    found = [signals.counts(Frame(1024, False, bytes([page, 80]))) for page in (1, 2)]
    assert found == [{"oil": 80}, {}]


def test_a_message_that_is_not_on_the_bus_is_named_before_any_is_sent(stack):
    receive = RECEIVE | {"pressure": {"unit": "bar", "safe": 0}}
    said = refusal(stack, start(stack, CanNode), receive=receive, startup=0.5)
    assert_matches(r"receive.pressure: .*Other \(0x300\) did not come.*has 0x18FEF100", said)


def test_a_message_that_another_node_sends_is_not_sent(stack):
    send = {name: {"type": kind["type"]} for name, kind in RECEIVE.items()}
    said = refusal(stack, start(stack, CanNode), send=send, receive={}, link={"counters": []})
    assert_matches("send: another node sends Outputs", said)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"receive": {"presure": {"safe": 0}}}, 'receive.presure: .*Did you mean "pressure"'),
        ({"receive": {"pressure": {"safe": 0, "unit": "Pa"}}}, 'is in bar, .*unit = "bar"'),
        ({"receive": {"pressure": {"safe": 0, "unit": "bar", "scale": 0.1}}}, "applied already"),
        ({"receive": {"pressure": {"safe": 0, "unit": "bar", "type": "int16"}}}, "has fractions"),
        ({"link": {"counters": []}}, "also has alive, which the device would act on"),
        ({"link": {"signals": {"z": "y"}}}, "link.signals.z: there is no such channel"),
        ({"link": {"signals": {"y": "Inputs.x"}}}, "only one node may send"),
        ({"send": SEND | {"gain": {"safe": 101}}}, "send.gain.safe: gain is 101"),
        ({"send": SEND | {"gain": {"range": [0, 200]}}}, "gain has nothing over 100"),
        ({"dbc": FLOAT_COUNTER}, "link.counters: Inputs.alive is a float"),
        ({"dbc": "BO_ nonsense"}, "link.dbc: plc.dbc is no sound DBC file"),
    ],
)
def test_a_wrong_signal_is_named_with_no_bus(table, words):
    with pytest.raises(InputError, match=words):
        link_of(settings_for(CanNode, **table))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_dbc_file_as_tools_save_it(encoding):
    dbc = DBC.replace('"bar"', '"°C"').replace("\n", "\r\n").encode(encoding)
    receive = {"pressure": {"unit": "degC", "safe": "0 degC"}}
    assert (
        link_of(settings_for(CanNode, dbc=dbc, receive=receive)).setup.received[0].limits[1] < 401
    )
    with pytest.raises(InputError, match="is in °C"):
        link_of(settings_for(CanNode, dbc=dbc, receive={"pressure": {"unit": "K", "safe": 0}}))


def test_a_value_beyond_its_signal_is_an_overflow_and_is_not_wrapped(stack):
    host = connect(stack, peer := start(stack, CanNode))
    host.connection.exchange(0.0, [1, 100.3])
    assert [fault.code for fault in host.faults] == ["overflow"]
    wait_until(lambda: peer.inputs == SAFE_INPUTS)


@pytest.mark.parametrize("interface", ["slcan", "virtual"])
def test_the_newest_value_is_found_behind_a_pile_of_other_frames(stack, interface):
    import can

    if interface == "slcan":  # on a socket it is read byte by byte
        server = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        channel = "socket://{}:{}".format(*server.getsockname())
    else:
        channel = "pile"
    link = link_of(settings_for(CanNode, link={"listen_first": False}), PATIENT, PATIENT)._link
    link.patience = 0.0
    link.open(f"{interface}:{channel}")
    old, new = ((0x18FEF100, bytes([y, 0, 0, 0])) for y in (10, 42))
    frames = [old, *[(0x7FF, bytes(8))] * 1000, new]
    if interface == "slcan":
        lines = (f"T{identifier:08X}{len(data)}{data.hex()}\rz\r" for identifier, data in frames)
        stack.enter_context(server.accept()[0]).sendall("".join(lines).encode())
    else:
        bus = stack.enter_context(can.Bus(channel, "virtual"))
        for identifier, data in frames:
            bus.send(can.Message(arbitration_id=identifier, data=data))
    stack.callback(link.close)
    assert link.exchange({"x": 0, "gain": 1})["y"] == 42


def test_the_bus_is_read_between_exchanges(stack):
    import can

    host = connect(stack, peer := start(stack, CanNode))
    adapter = host.connection.link._link._bus.serialPortOrig
    peer.freeze()
    peer.bus.send(can.Message(arbitration_id=256, is_extended_id=False, data=b"\x55" * 8))
    time.sleep(0.1)
    wait_until(lambda: not adapter.in_waiting)
    host.until(lambda: host.faults)
    assert_matches("another node sends Inputs", host.faults[0].text)
