"""Messages to frames and back."""

import msgspec

from cosim.errors import RunError
from cosim.protocol.messages import VERSION, Reply, Request


class ProtocolError(RunError):
    """The other end sent something that the protocol does not allow."""


class _Greeting(msgspec.Struct):
    """The part of a hello that no version of the protocol will change."""

    type: str
    protocol: int


encode = msgspec.msgpack.Encoder().encode
_requests: msgspec.msgpack.Decoder[Request] = msgspec.msgpack.Decoder(Request)
_replies: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(Reply)
_MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def decode_request(frame: bytes) -> Request:
    try:
        return _requests.decode(frame)
    except _MALFORMED as error:
        raise ProtocolError(f"a malformed frame ({error})") from None


def decode_reply(frame: bytes) -> Reply:
    try:
        return _replies.decode(frame)
    except _MALFORMED as error:
        raise ProtocolError(f"a malformed frame ({error})") from None


def check_version(frame: bytes) -> None:
    """Refuse a hello of another version, whatever else it holds."""
    try:
        greeting = msgspec.msgpack.decode(frame, type=_Greeting)
    except _MALFORMED as error:
        raise ProtocolError(f"a first frame that is not a hello ({error})") from None
    if greeting.protocol != VERSION:
        raise ProtocolError(
            f"a hello for protocol version {greeting.protocol}, but this master speaks {VERSION}"
        )
