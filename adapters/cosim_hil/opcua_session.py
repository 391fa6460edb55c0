"""Channels as the variables of an OPC UA server, through asyncua."""

import asyncio
import contextlib
import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from asyncua import Client, ua
from asyncua.common.ua_utils import data_type_to_variant_type
from asyncua.crypto import security_policies, uacrypto
from cryptography import x509

from cosim import InputError, RunError, did_you_mean
from cosim_hil.channels import Channel
from cosim_hil.settings import OpcUaSettings, SecuritySettings

_KIND = ua.VariantType
_WHOLE = {
    _KIND.Boolean: (0, 1),
    **{
        _KIND[n]: (0, 2**b - 1)
        for n, b in (("Byte", 8), ("UInt16", 16), ("UInt32", 32), ("UInt64", 64))
    },
    **{
        _KIND[name]: (-(2**bits), 2**bits - 1)
        for name, bits in (("SByte", 7), ("Int16", 15), ("Int32", 31), ("Int64", 63))
    },
}
_REAL = (_KIND.Float, _KIND.Double)
_READABLE, _WRITABLE = 1, 2
_NEVER = 1e6  # seconds between asyncua's own looks at the server, since the link has a watchdog
_GONE = re.compile("Bad(Session|SecureChannel|Connection|Shutdown|ServerHalted|NotConnected)")
_BUSY = re.compile("Bad(Timeout|TooManyOperations|ResourceUnavailable|ServerTooBusy)")
_GOODBYE = 0.2

logging.getLogger("asyncua").setLevel(logging.CRITICAL)


def split_node(text: str) -> tuple[str | None, ua.NodeId]:
    """The URI of its namespace if it is given by one, and the node id."""
    match = re.fullmatch(r"(?:nsu=(.+?);)?([isgb]=.+|ns=\d+;[isgb]=.+)", text.strip(), re.DOTALL)
    if not match:
        raise ValueError(text)
    return match[1], ua.NodeId.from_string(match[2])


class Session:
    _client: Client | None = None

    def __init__(
        self, settings: OpcUaSettings, sent: Sequence[Channel], received: Sequence[Channel]
    ) -> None:
        self._settings, self._sent, self._received = settings, sent, received
        self._given: dict[str, tuple[str | None, ua.NodeId]] = {}
        for channel in (*sent, *received):
            text, key = settings.node_of(channel.name), self._key(channel)
            try:
                node = split_node(text)
            except (ValueError, ua.UaError):
                raise InputError(f'"{text}" is no node id, such as "ns=2;s=Speed".', key) from None
            if node in [self._given.get(other.name) for other in sent]:
                raise InputError(f'another channel writes "{text}". Give each its own node.', key)
            self._given[channel.name] = node

    async def open(self, url: str, timeout: float) -> None:
        self._client = client = Client(url, timeout, watchdog_intervall=_NEVER)
        client.name = client.description = "cosim"
        client.session_timeout = 600_000  # a PLC has few sessions, and a killed run holds one
        if security := self._settings.security:
            await _secure(client, security)
        try:
            await client.connect()
            namespaces = await client.get_namespace_array()
            self._nodes, self._kinds = {}, {}
            for channel in (*self._sent, *self._received):
                self._nodes[channel.name] = self._node(channel, namespaces)
                self._kinds[channel.name] = await self._kind(client, channel)
        except TimeoutError:
            raise TimeoutError("nothing came. Check the port, and link.security") from None
        except ua.UaError as error:
            hint = "Check" if security else "If it asks for encryption or a user, give"
            raise InputError(
                f"the server refuses the session ({_name(error)}). {hint} link.security.", "port"
            ) from None

    async def exchange(
        self, counts: Mapping[str, float], timeout: float, reads: bool
    ) -> dict[str, float]:
        assert self._client
        service, names = self._client.uaclient, [channel.name for channel in self._received]
        with _translated():
            async with asyncio.timeout(timeout):
                if counts:
                    nodes = [self._nodes[name] for name in counts]
                    values = [self._value(name, count) for name, count in counts.items()]
                    results = await service.write_attributes(nodes, values, ua.AttributeIds.Value)
                    _check_written(dict(zip(counts, results, strict=True)))
                if not (reads and names):
                    return {}
                nodes = [self._nodes[name] for name in names]
                read = await service.read_attributes(nodes, ua.AttributeIds.Value)
        return {name: _count(name, value) for name, value in zip(names, read, strict=True)}

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            with contextlib.suppress(OSError, ua.UaError):
                await asyncio.wait_for(client.disconnect(), _GOODBYE)
            client.disconnect_socket()
            await asyncio.sleep(0)  # for the socket to close

    def _key(self, channel: Channel) -> str:
        if channel.name in self._settings.nodes:
            return f"link.nodes.{channel.name}"
        return f"{'send' if channel in self._sent else 'receive'}.{channel.name}"

    def _node(self, channel: Channel, namespaces: list[str]) -> ua.NodeId:
        uri, node = self._given[channel.name]
        if uri and uri not in namespaces:
            hint = did_you_mean(uri, namespaces)
            raise InputError(f'the server has no namespace "{uri}". {hint}', self._key(channel))
        return ua.NodeId(node.Identifier, namespaces.index(uri)) if uri else node

    async def _kind(self, client: Client, channel: Channel) -> ua.VariantType:
        """Raises InputError unless the node can carry the channel."""
        node, is_sent = client.get_node(self._nodes[channel.name]), channel in self._sent
        ids = ua.AttributeIds

        def wrong(text: str) -> InputError:
            said = f'"{self._settings.node_of(channel.name)}" {text} Nothing has been written.'
            return InputError(said, self._key(channel))

        kind, access, rank, held = await node.read_attributes(
            [ids.DataType, ids.UserAccessLevel, ids.ValueRank, ids.Value]
        )
        if not (kind.StatusCode and kind.StatusCode.is_good() and kind.Value):
            why = kind.StatusCode.name if kind.StatusCode else "no answer"
            raise wrong(f"is no variable of the server ({why}). Check link.node and link.nodes.")
        variant = await data_type_to_variant_type(client.get_node(kind.Value.Value))
        is_array = rank.Value and isinstance(rank.Value.Value, int) and rank.Value.Value >= 0
        holds_array = held.Value and isinstance(held.Value.Value, list)  # where its rank is open
        if variant not in (*_WHOLE, *_REAL) or is_array or holds_array:
            raise wrong("is no single number.")
        if not (access.Value and access.Value.Value & (_WRITABLE if is_sent else _READABLE)):
            raise wrong(f"may not be {'written' if is_sent else 'read'} by this user.")
        if variant in _REAL and not is_sent and channel.type != "float32":
            raise wrong(f"is a {variant.name}. Leave out the channel's type.")
        if is_sent and (room := _WHOLE.get(variant)):
            fits = room[0] <= channel.limits[0] and channel.limits[1] <= room[1]
            if channel.type == "float32" or not fits:
                raise wrong(
                    f"is a {variant.name}, of whole numbers from {room[0]} to {room[1]}. Give the "
                    "channel a type or a range within that."
                )
        try:
            if not is_sent:
                channel.value(_count(channel.name, held))
        except ValueError as error:
            raise wrong(f"cannot be used: {error}. Check the node and its source.") from None
        return variant

    def _value(self, name: str, count: float) -> ua.DataValue:
        """With no timestamp, which many controllers refuse."""
        kind = self._kinds[name]
        number = bool(count) if kind == _KIND.Boolean else float(count) if kind in _REAL else count
        return ua.DataValue(ua.Variant(number, kind), None)


async def _secure(client: Client, security: SecuritySettings) -> None:
    files = {}
    for key in ("certificate", "key", "server_certificate"):
        path = Path(getattr(security, key)).expanduser()
        try:
            data = path.read_bytes()
        except OSError as error:
            text = f"{path.absolute()} cannot be read: {error.strerror}."
            raise InputError(text, f"link.security.{key}") from None
        files[key] = uacrypto.CertProperties(data, "pem" if b"-----BEGIN" in data else "der")
    try:
        own = await uacrypto.load_certificate(
            files["certificate"].path_or_content, files["certificate"].extension
        )
        names = own.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        client.application_uri = names.get_values_for_type(x509.UniformResourceIdentifier)[0]
        await client.set_security(
            getattr(security_policies, f"SecurityPolicy{security.policy}"),
            files["certificate"],
            files["key"],
            server_certificate=files["server_certificate"],
        )
    except (ValueError, TypeError, IndexError, x509.ExtensionNotFound):
        raise InputError(
            "give two certificates and a key without a password, in DER or PEM. The client's "
            "certificate needs an application URI.",
            "link.security",
        ) from None
    if security.user:
        if (password := os.environ.get(security.password_variable)) is None:
            text = f"set the environment variable {security.password_variable} to the password."
            raise InputError(text, "link.security.user")
        client.set_user(security.user)
        client.set_password(password)


@contextlib.contextmanager
def _translated() -> Iterator[None]:
    """asyncua's errors as those of a link."""
    try:
        yield
    except TimeoutError as error:
        raise TimeoutError(str(error) or "the server does not answer") from None
    except ua.UaStatusCodeError as error:
        name = _name(error)
        kind = OSError if _GONE.match(name) else TimeoutError if _BUSY.match(name) else RunError
        raise kind(f"the server answered {name}") from None
    except ua.UaError as error:
        raise OSError(error) from None


def _name(error: ua.UaError) -> str:
    return ua.StatusCode(error.code).name if isinstance(error, ua.UaStatusCodeError) else str(error)


def _check_written(results: Mapping[str, ua.StatusCode]) -> None:
    for name, status in results.items():
        if not status.is_good():
            kind = TimeoutError if _BUSY.match(status.name) else RunError
            raise kind(f"the server answered {status.name} to the writing of {name}")


def _count(name: str, read: ua.DataValue) -> float:
    if read.StatusCode and not read.StatusCode.is_good():
        raise ValueError(f"{name} has the status {read.StatusCode.name}")
    if not (read.Value and isinstance(read.Value.Value, int | float)):
        raise ValueError(f"{name} is no number")
    return float(read.Value.Value)
