"""Each bus against a controller that is made of its library's own server, client or bus."""

import contextlib
import re
import signal
import socket
import time

import numpy as np
import pytest

import cosim
from cosim import InputError
from cosim_hil.connection import Connection, Limits
from cosim_hil.links.base import Fault
from cosim_hil.traffic import LoggedWire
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
from hil.rig import link_of, serial_settings
from hil.scenes import crane_scene, helper
from support import EXAMPLES, run_scenario, start_cosim, wait_until, write_scenario

PEERS = [ModbusServer, ModbusClient, CanNode, pytest.param(OpcUaServer, marks=pytest.mark.slow)]
every_bus = pytest.mark.parametrize("kind", PEERS)
PATIENT, SAFE_INPUTS = 30.0, (-7, 0.5)
FLOAT_COUNTER = DBC.replace("32|4@1+ (1,0) [0|14]", "32|32@1- (1,0) [0|0]")
FLOAT_COUNTER += "SIG_VALTYPE_ 256 alive : 1;\n"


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


@pytest.fixture
def stack():
    with contextlib.ExitStack() as exits:
        yield exits


def start(stack, kind, *arguments):
    stack.callback((peer := kind(*arguments)).unplug)
    return peer


def connect(stack, peer, **table):
    stack.callback((host := Host(peer, **table)).connection.close)
    return host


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


def assert_matches(pattern, text):
    assert re.search(pattern, text), text


def refusal(stack, peer, **table):
    (fault,) = connect(stack, peer, **table).faults
    time.sleep(0.05)
    assert peer.inputs == (0, 0) or isinstance(peer, ModbusClient), "it was sent a command"
    return f"{fault.key}: {fault.text}"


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
    solvers[wrong] |= {
        "register": {"link": ModbusServer.link | {"receive_address": 21}},
        "address": {"port": "socket://{}:{}".format(*free_address()), "startup_timeout": "1 s"},
        "silence": {},
    }[mistake]
    if mistake == "silence":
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


@pytest.mark.slow
def test_a_wrong_node_is_named_before_any_is_written(stack):
    peer = start(stack, OpcUaServer)
    for nodes, words in [
        ({"y": "ns=2;s=Nothing"}, "link.nodes.y: .*is no variable .*BadNodeIdUnknown"),
        ({"gain": 'ns=2;s="DB1"."small"'}, "link.nodes.gain: .*is a Byte"),
        ({"x": 'ns=2;s="DB1"."small"'}, "link.nodes.x: .*from 0 to 255"),
        ({"x": 'ns=2;s="DB1"."text"'}, "link.nodes.x: .*is no single number"),
        ({"gain": "ns=2;s=row"}, "link.nodes.gain: .*is no single number"),
        ({"x": 'ns=2;s="DB1"."y"'}, "link.nodes.x: .*may not be written"),
        ({"y": "nsu=urn:pcl;s=y"}, 'no namespace "urn:pcl". Did you mean "urn:plc"'),
    ]:
        assert_matches(words, refusal(stack, peer, link={"nodes": nodes}))
    with pytest.raises(InputError, match="is no node id"):
        link_of(settings_for(peer, link={"node": "DB1.{name}"}))


@pytest.mark.slow
def test_opc_ua_with_encryption_a_user_and_a_known_server(stack, tmp_path, monkeypatch):
    from asyncua import ua
    from asyncua.crypto.cert_gen import setup_self_signed_certificate
    from asyncua.crypto.permission_rules import User, UserRole
    from cryptography.x509.oid import ExtendedKeyUsageOID

    class Users:
        def get_user(self, _, username=None, password=None, certificate=None):
            return User(UserRole.User) if (username, password) == ("sim", "secret") else None

    async def secure(server):
        uses = [ExtendedKeyUsageOID.CLIENT_AUTH, ExtendedKeyUsageOID.SERVER_AUTH]
        for name in ("server", "client", "stranger"):
            files = tmp_path / f"{name}.pem", tmp_path / f"{name}.der"
            await setup_self_signed_certificate(*files, f"urn:{name}", "localhost", uses, {})
        await server.set_application_uri("urn:server")
        await server.load_certificate(tmp_path / "server.der")
        await server.load_private_key(tmp_path / "server.pem")
        server.set_security_policy([ua.SecurityPolicyType.Basic256Sha256_SignAndEncrypt])
        server.iserver.set_user_manager(Users())

    peer = start(stack, OpcUaServer, secure)
    files = {"certificate": "client.der", "key": "client.pem", "server_certificate": "server.der"}
    security = {key: str(tmp_path / name) for key, name in files.items()} | {"user": "sim"}
    assert "link.security" in refusal(stack, peer)
    assert "COSIM_OPCUA_PASSWORD" in refusal(stack, peer, link={"security": security})
    monkeypatch.setenv("COSIM_OPCUA_PASSWORD", "wrong")
    assert "BadUserAccessDenied" in refusal(stack, peer, link={"security": security})
    monkeypatch.setenv("COSIM_OPCUA_PASSWORD", "secret")
    stranger = security | {"server_certificate": str(tmp_path / "stranger.der")}
    assert "link.security" in refusal(stack, peer, link={"security": stranger}, startup=2)
    host = connect(stack, peer, link={"security": security})
    host.until(lambda: host.y == 42)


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
