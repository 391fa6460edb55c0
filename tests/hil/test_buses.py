"""Each bus against a controller that is made of its library's own server, client or bus."""

import signal
import socket
import time

import numpy as np
import pytest

import cosim
from cosim import InputError
from hil.host import PATIENT, SAFE_INPUTS, assert_matches, connect, refusal, settings_for, start
from hil.peers import (
    DBC,
    RECEIVE,
    SEND,
    CanNode,
    ModbusClient,
    ModbusServer,
    OpcUaServer,
    free_address,
)
from hil.rig import link_of
from hil.scenes import crane_scene, helper
from support import EXAMPLES, run_scenario, start_cosim, wait_until, write_scenario

PEERS = [ModbusServer, ModbusClient, CanNode, pytest.param(OpcUaServer, marks=pytest.mark.slow)]
every_bus = pytest.mark.parametrize("kind", PEERS)


@every_bus
def test_the_loop_closes_and_the_safe_values_go_out_at_the_end(stack, kind):
    host = connect(stack, peer := start(stack, kind))
    host.until(lambda: host.y == 42)
    host.until(lambda: host.y == -2468, x=-1234)
    assert host.connection.close(PATIENT) == ""
    wait_until(lambda: peer.inputs == SAFE_INPUTS)
    assert not host.faults


@pytest.mark.parametrize("kind", [PEERS[0], PEERS[1], PEERS[3]])
def test_safe_values_that_are_not_taken_at_the_end_are_told(stack, kind):
    host = connect(stack, peer := start(stack, kind))
    host.until(lambda: host.y == 42)
    peer.freeze()
    time.sleep(0.05)
    assert host.connection.close(0.5)


@pytest.mark.slow
@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_run_says_that_its_device_was_not_stopped(stack, tmp_path, is_interrupted):
    peer = start(stack, ModbusServer)
    plc = {"type": "serial", "port": peer.port, "link": peer.link, "receive": RECEIVE}
    plc |= {"send": SEND | {"x": SEND["x"] | {"default": 3}}, "watchdog": 60}
    paced = {"duration": "1 h" if is_interrupted else "3 s", "step": "50 ms", "realtime": 1}
    scenario = write_scenario(tmp_path, {"plc": plc}, paced)
    stack.callback((master := start_cosim("run", scenario, "-o", tmp_path / "run.h5")).kill)
    wait_until(lambda: peer.inputs[0] == 3)
    peer.freeze()
    if is_interrupted:
        master.send_signal(signal.SIGINT)
    assert "has not taken the safe values" in master.communicate(timeout=60)[1]
    assert master.returncode == (130 if is_interrupted else 1)


def test_the_safe_values_are_repeated_at_the_end_until_a_busy_server_takes_them(stack):
    host = connect(stack, peer := start(stack, ModbusServer), watchdog=1.0)
    host.until(lambda: host.y == 42)
    peer.busy = 200  # which is longer than one request is repeated
    assert (host.connection.close(PATIENT), peer.busy) == ("", 0)


def test_a_serial_server_confirms_the_safe_values_or_is_told_of(stack):
    for is_frozen in (False, True):
        host = connect(stack, peer := start(stack, ModbusServer, "rtu"), link={"type": "modbus"})
        host.until(lambda host=host: host.y == 42)
        if is_frozen:
            peer.freeze()
        assert host.connection.close(0.3 if is_frozen else PATIENT) == "no answer came" * is_frozen


@every_bus
def test_a_pulled_plug_leads_to_the_safe_state(stack, kind):
    is_server = kind is ModbusClient  # whose client may come and go
    host = connect(stack, peer := start(stack, kind), watchdog=1.0 if is_server else PATIENT)
    host.until(lambda: host.y == 42)
    peer.unplug()
    host.until(lambda: host.faults)
    assert [fault.code for fault in host.faults] == ["stale" if is_server else "unplugged"]
    assert host.y == -1


@every_bus
def test_a_frozen_peer_is_stale_until_it_thaws_and_the_user_resets(stack, kind):
    host = connect(stack, peer := start(stack, kind), watchdog=1.0)
    host.until(lambda: host.y == 42)
    peer.freeze()
    host.until(lambda: host.faults)
    assert ([fault.code for fault in host.faults], host.y) == (["stale"], -1)
    peer.thaw()
    host.until(lambda: peer.inputs == SAFE_INPUTS)
    assert host.y == -1
    host.until(lambda: host.y == 42, reset=True)
    assert len(host.faults) == 1


@every_bus
def test_a_bad_frame_is_counted_and_a_run_of_them_is_garbage(stack, kind):
    host = connect(stack, peer := start(stack, kind))
    host.until(lambda: host.y == 42)
    peer.spoils = 10**6
    host.until(lambda: host.faults)
    assert [fault.code for fault in host.faults] == ["garbage"]
    assert (host.connection.bad_frames, host.y) == (3, -1)


@every_bus
@pytest.mark.slow
def test_a_run_replays_without_the_peer(stack, kind, tmp_path):
    peer = start(stack, kind)
    (tmp_path / "plc.dbc").write_text(DBC)
    plc = {"type": "serial", "port": peer.port, "send": SEND, "receive": RECEIVE}
    plc |= {"link": peer.link | ({"dbc": "plc.dbc"} if kind is CanNode else {})}
    plc |= {"watchdog": 60, "startup_timeout": 60, "heartbeat": "scans"}
    paced = {"duration": "1.5 s", "step": "10 ms", "realtime": 1, "on_overrun": "slip"}
    wires = {"plc.x": "echo.x", "echo.y": "plc.y"}
    run = run_scenario(tmp_path, {"plc": plc, "echo": helper("Echo")}, paced, connections=wires)
    assert {2, 4, 8, 16} <= set(run["plc.y"]) and run["plc.y"][-1] == 16  # doubled on each round
    wait_until(lambda: peer.inputs == SAFE_INPUTS)
    peer.unplug()
    overrides = {"solvers.plc.replay": str(run.path), "run.realtime": None}
    again = cosim.run(tmp_path / "scenario.toml", tmp_path / "again.h5", overrides)
    for port in again.ports:
        assert np.array_equal(again[port], run[port]), port
    assert not again.warnings


@pytest.mark.parametrize("framer", ["socket", "rtu"])
@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"receive_address": 21}, "receive.scans: for the input register 22, .* exception 2"),
        ({"receive_from": "holding"}, "receive.y: for the holding register 20"),
        ({"send_address": 11}, "send.gain: for the holding registers 12 to 13, .*write_only"),
    ],
)
def test_a_wrong_register_is_named_before_any_is_written(stack, framer, link, words):
    link = link | {"type": "modbus_tcp" if framer == "socket" else "modbus"}
    assert_matches(words, refusal(stack, start(stack, ModbusServer, framer), link=link))


@pytest.mark.parametrize("wrong", ["first", "second"])
@pytest.mark.parametrize("mistake", ["register", "address", "silence"])
def test_no_device_is_sent_anything_until_all_have_passed(stack, tmp_path, wrong, mistake):
    peers = {name: start(stack, ModbusServer) for name in ("first", "second")}
    send = {name: {"default": 3} | table for name, table in SEND.items()}
    solvers = {
        name: {"type": "serial", "port": p.port, "link": p.link, "send": send, "receive": RECEIVE}
        for name, p in peers.items()
    }
    if mistake == "register":
        solvers[wrong]["link"] = ModbusServer.link | {"receive_address": 21}
    elif mistake == "address":
        solvers[wrong] |= {"port": "socket://{}:{}".format(*free_address()), "startup_timeout": 1}
    else:
        deaf = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        port = "socket://{}:{}".format(*deaf.getsockname())
        (tmp_path / "cut.nc").write_text("G1 X1 F100\n")
        solvers[wrong] = {"type": "cnc", "port": port, "program": "cut.nc", "startup_timeout": 1}
    with pytest.raises(InputError, match=f"solvers.{wrong}.(receive.scans|port)"):
        run_scenario(tmp_path, solvers, {"duration": "1 s", "step": "10 ms"})
    asked = {function for peer in peers.values() for function in peer.functions}
    assert asked and asked <= {b"\x03", b"\x04"}, "only reads"


@every_bus
def test_a_value_that_a_channel_cannot_have_is_named_before_any_is_sent(stack, kind):
    receive = RECEIVE | {"y": {"type": "int16", "range": [4, 20], "safe": 4}}
    said = refusal(stack, start(stack, kind), receive=receive)
    assert_matches("receive.y: .* -?[04] is outside the range of y", said)


@pytest.mark.parametrize(
    ("framer", "link", "words"),
    [
        ("socket", "modbus", 'is a Modbus TCP server.*"modbus_tcp"'),
        ("rtu", "modbus_tcp", "RTU over"),
    ],
)
def test_the_other_kind_of_modbus_is_told_as_such(stack, framer, link, words):
    said = refusal(stack, start(stack, ModbusServer, framer), link={"type": link})
    assert_matches(f"link.type: .*{words}", said)


def test_a_busy_server_is_asked_again(stack):
    host = connect(stack, peer := start(stack, ModbusServer))
    peer.busy = 20
    host.until(lambda: host.y == 42 and not peer.busy)
    assert not host.troubles


def test_a_client_that_asks_for_other_registers_is_named(stack):
    peer = start(stack, ModbusClient)
    peer.write_address = 21
    assert_matches("asked to write registers 21 to 22.*registers 20 to 21", refusal(stack, peer))


@pytest.mark.parametrize(
    ("reads", "link", "words"),
    [
        (("read_holding_registers", 20, 2), {"send_address": 20}, "not read x, .*Function 3"),
        (("read_input_registers", 10, 1), {}, "not read gain, in the input registers 11 to 12"),
    ],
)
def test_a_client_that_does_not_read_every_sent_channel_is_named(stack, reads, link, words):
    peer = start(stack, type("Reader", (ModbusClient,), {"reads": reads}))
    assert_matches(words, refusal(stack, peer, link=link, startup=1.5))


def test_half_of_a_value_is_never_taken(stack):
    receive = {"wide": {"type": "int32", "safe": 0}, "more": {"type": "int32", "safe": 0}}
    peer = start(stack, ModbusClient)
    peer.write_address = 21
    assert_matches("each channel whole", refusal(stack, peer, receive=receive))


def test_a_server_on_a_network_must_name_its_client():
    link = link_of(settings_for(ModbusClient))
    link.check_port("localhost:5020")
    with pytest.raises(InputError, match=r"link\.client: .*anyone on that network"):
        link.check_port("192.0.2.1:502")
    with pytest.raises(InputError, match='port: write it as "HOST:PORT"'):
        link.check_port("/dev/ttyUSB0")


VIRTUAL = {
    "client": {"type": "modbus_tcp"},
    "combined": {
        "type": "modbus_tcp",
        "combined": True,
        "receive_from": "holding",
        "receive_address": 50,
    },
    "can": {"type": "can", "dbc": str(EXAMPLES / "hil-grab" / "crane.dbc")},
    "opcua": {"type": "opcua"},
}


@pytest.mark.slow
def test_the_virtual_crane_as_a_client_keeps_wall_time(tmp_path):
    solvers, wires = crane_scene(server={"link": {"type": "modbus_tcp", "role": "server"}})
    paced = {"duration": "1 s", "step": "10 ms", "realtime": 1.0}
    assert run_scenario(tmp_path, solvers, paced, **wires)["server.closing_speed"].max() == 1000


@pytest.mark.slow
def test_the_virtual_crane_on_each_bus_with_its_faults(tmp_path):
    virtual = {"faults": ["corrupt@0.2", "unplug@0.9"]}
    tables = {name: {"link": link, "virtual": virtual} for name, link in VIRTUAL.items()}
    solvers, wires = crane_scene(**tables)
    run = run_scenario(tmp_path, solvers, {"duration": "1 s", "step": "10 ms"}, **wires)
    for name in VIRTUAL:
        codes = [event.code for event in run.events if event.solver == name]
        assert run[f"{name}.closing_speed"].max() == 1000, name
        speeds = run[f"{name}.closing_speed"][5:12]
        assert set(np.diff(speeds)) == {20}, name  # 2 m/s^2, in step with the run
        assert {"bad_frame", "landed", "unplugged"} <= set(codes), name
        assert run[f"{name}.link.ok"][[80, -1]].tolist() == [1, 0], name
