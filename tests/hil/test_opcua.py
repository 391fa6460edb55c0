"""The OPC UA link against a server of asyncua's."""

import pytest

from cosim import InputError
from hil.host import assert_matches, connect, refusal, settings_for, start
from hil.peers import (
    OpcUaServer,
)
from hil.rig import link_of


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
