import json
import re
import sys
import typing
from pathlib import Path

import msgpack
import msgspec
import numpy as np
import pytest

from cosim.protocol import layout
from cosim.protocol import messages as wire
from cosim.protocol.codec import ProtocolError, check_version, decode_reply, decode_request, encode
from cosim.protocol.lifecycle import TABLE, Lifecycle, name_of
from protocol.golden import CONVERSATIONS, EXIT_STATUS, GOLDEN, frames, from_a_later_version, player

DECODE = {"master": decode_request, "solver": decode_reply}
MESSAGES = (*typing.get_args(wire.Request), *typing.get_args(wire.Reply))
CART = [sys.executable, "-m", "cosim.solver", f"{Path(__file__).parent / 'cart.py'}:Cart"]
SPECIFICATION = GOLDEN.parent / "protocol.md"

every_conversation = pytest.mark.parametrize("conversation", CONVERSATIONS)


def as_bytes(table):
    key = next(iter(table), "")
    if key == "$utf8":
        return table[key].encode()
    if key.startswith("$"):
        return np.array(table[key], np.dtype(key[1:]).newbyteorder("<")).tobytes()
    return table


@every_conversation
def test_frames_say_what_their_text_says_to_an_independent_codec(conversation):
    text = json.loads((GOLDEN / f"{conversation}.json").read_text(), object_hook=as_bytes)
    paths = (GOLDEN / conversation).iterdir()
    assert {path.name: msgpack.unpackb(path.read_bytes()) for path in paths} == text


@every_conversation
def test_the_codec_reads_and_writes_each_frame_byte_for_byte(conversation):
    for sender, frame in frames(conversation):
        assert encode(DECODE[sender](frame)) == frame


def test_every_message_has_a_golden_frame():
    seen = {type(DECODE[sender](frame)) for name in CONVERSATIONS for sender, frame in frames(name)}
    assert seen == set(MESSAGES)


@every_conversation
def test_the_lifecycle_allows_each_conversation(conversation):
    lifecycle = Lifecycle()
    for sender, frame in frames(conversation):
        follow = lifecycle.request if sender == "master" else lifecycle.reply
        follow(type(DECODE[sender](frame)))
    assert lifecycle.state == "closed"


def test_the_masters_layout_finds_each_value_of_the_golden_step():
    messages = [DECODE[sender](frame) for sender, frame in frames("run")]
    declared = next(m for m in messages if isinstance(m, wire.Declare))
    at = next(n for n, m in enumerate(messages) if isinstance(m, wire.Step))

    def read(slots, data):
        values = np.frombuffer(data, "<f8")
        assert len(values) == layout.length(slots)
        return {slot.name: values[slot.start : slot.stop].tolist() for slot in slots}

    layout.check_declaration(declared)
    assert read(layout.input_slots(declared, ["rig.ball"]), messages[at].inputs) == {
        "push": [8, 0, 0],
        "gain": [2],
        "cart": [0, 4, 32, 0, 0, 0],
        "rig.ball": [5, 6, 7, 0, 0, 0, 1, 1, 2, -4, 0, 0, 0],
    }
    assert read(layout.output_slots(declared, ["rig.ball"]), messages[at + 1].outputs) == {
        "laps": [1],
        "survey": [1.25, 2],
        "cart": [0.5, 0.125, 1, 0, 0, 0, 1, 2, 0.5, 0, 0, 0, 0],
        "rig.ball": [-0.5, -1, 2, 0, 0, 0],
    }


def test_the_master_ignores_keys_that_it_does_not_know():
    for sender, frame in frames("run"):
        if sender == "solver":
            grown = msgpack.packb({"novel": [1, {"a": b"b"}], **msgpack.unpackb(frame)})
            assert decode_reply(grown) == decode_reply(frame)


def test_a_frame_cut_short_or_run_on_is_malformed():
    for sender, frame in frames("run"):
        for broken in (*(frame[:size] for size in range(len(frame))), frame + b"\0"):
            with pytest.raises(ProtocolError, match="malformed"):
                DECODE[sender](broken)


def test_a_hello_of_another_version_is_refused_whatever_else_it_holds():
    check_version(frames("run")[0][1])
    with pytest.raises(ProtocolError, match="version 2, but this master speaks 1"):
        check_version(msgpack.packb({"type": "hello", "protocol": 2, "name": {"new": "form"}}))


@pytest.mark.parametrize("conversation", EXIT_STATUS)
def test_a_python_solver_answers_with_the_golden_frames(conversation):
    with player() as master:
        master.start(CART)
        master.play(frames(conversation), own_schemas=True)
        assert master.end()[0] == EXIT_STATUS[conversation]


def test_a_python_solver_ignores_keys_that_it_does_not_know():
    with player() as master:
        master.start(CART)
        master.play(frames("run"), from_a_later_version, own_schemas=True)
        assert master.end()[0] == 0


def test_the_specification_lists_each_key_of_each_message_and_no_other():
    sections = dict(
        re.findall(r"^### `?(\w+)`?[^\n]*\n(.*?)(?=^#)", SPECIFICATION.read_text(), re.M | re.S)
    )
    parts = {
        "Array": wire.Array,
        "Shape": wire.ShapeData,
        "Signal": wire.SignalDeclaration,
        "Body": wire.BodyDeclaration,
        "Field": wire.FieldDeclaration,
        "Needs": wire.Needs,
        "Coupling": wire.Coupling,
        "Post": wire.Post,
    }
    for name, kind in ({name_of(kind): kind for kind in MESSAGES} | parts).items():
        rows = re.findall(r"^\| `(\w+)` \| [^|]+ \| ([^|]+) \|", sections[name], re.M)
        specified = {key: default == "required" for key, default in rows}
        assert specified == {f.name: f.required for f in msgspec.structs.fields(kind)}, name


def test_the_specification_has_the_lifecycle_table():
    rows = re.findall(
        r"^\| (\w+) \| `(\w+)` \| `(\w+)` \| (\w+) \|$", SPECIFICATION.read_text(), re.M
    )
    assert rows == [
        (state, name_of(request), name_of(reply), following)
        for state, requests in TABLE.items()
        for request, (reply, following) in requests.items()
    ]
