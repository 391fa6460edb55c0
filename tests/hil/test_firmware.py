"""The portable C and the sketch: compiled, and talked to."""

import ctypes
import os
import random
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from cosim_hil.links.binary import BOOTED, HELLO, SAFE, VALUES, Frame, decode_frame, encode_frame
from hil.scenes import crane_scene
from support import ROOT, require, run_scenario

FIRMWARE = ROOT / "adapters" / "cosim_hil" / "firmware"
STRICT = ["-Wall", "-Wextra", "-Werror", "-I", FIRMWARE]
C99 = ["-std=c99", "-pedantic", "-Wconversion", *STRICT]
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
TYPES = "bBhHiIf"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    require(shutil.which("cc"), "a C compiler")
    path = tmp_path_factory.mktemp("link") / "link.so"
    source = FIRMWARE / "cosim_link.c"
    subprocess.run(["cc", *C99, "-shared", "-fPIC", source, "-o", path], check=True)
    loaded = ctypes.CDLL(str(path))
    for name in ("init", "receive", "running"):
        getattr(loaded, f"cosim_link_{name}").restype = ctypes.c_bool
    return loaded


class Echo:
    """A device in C that answers with what it was sent, on the test's clock."""

    def __init__(self, library, types=TYPES):
        self.library, self.now, self.sent = library, 0, b""
        self.state, self.types = ctypes.create_string_buffer(1024), types.encode()
        self.write = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t)(self.take)
        self.usable = library.cosim_link_init(self.state, self.types, self.types, 100, self.write)

    def take(self, address, count):
        self.sent += ctypes.string_at(address, count)

    def feed(self, data):
        self.sent = b""
        for byte in data:
            if self.library.cosim_link_receive(self.state, byte, ctypes.c_uint32(self.now)):
                self.state[64:128] = self.state[:64]
                self.library.cosim_link_answer(self.state)
        return [decode_frame(frame) for frame in self.sent.split(b"\0")[:-1]]

    def ask(self, kind, payload=bytes(18)):
        (answer,) = self.feed(encode_frame(Frame(kind, 1, 2, payload)))
        return answer.type

    @property
    def running(self):
        return self.library.cosim_link_running(self.state, ctypes.c_uint32(self.now))


@pytest.mark.parametrize("types", [TYPES, "f" * 16])
def test_c_and_python_agree_on_every_type_through_noise(library, types):
    device, dice = Echo(library, types), random.Random(0)
    layout = f"{types}>{types}".encode()
    assert device.feed(encode_frame(Frame(HELLO, 0, 0, b""))) == [Frame(HELLO, 0, 0, layout)]
    for _ in range(300):
        size = struct.calcsize(f"<{types}")
        payload = bytes(dice.choice([0, 0, 0x80, 0xFF, dice.randrange(256)]) for _ in range(size))
        frame = Frame(VALUES, dice.randrange(2**16), dice.randrange(2**32), payload)
        noise, damaged = dice.randbytes(dice.randrange(300)), bytearray(encode_frame(frame))
        damaged[dice.randrange(len(damaged) - 1)] ^= 1 << dice.randrange(8)
        assert device.feed(noise + b"\0" + damaged + encode_frame(frame)) == [frame]
        assert device.sent == encode_frame(frame)


def test_signed_values_are_extended_and_large_ones_saturate(library):
    device = Echo(library, "bhB")
    device.ask(HELLO, b"")
    device.ask(VALUES, struct.pack("<bhB", -2, -300, 200))
    assert struct.unpack("3i", device.state[:12]) == (-2, -300, 200)
    device.state[64:76], device.sent = struct.pack("3i", -1000, 70000, 256), b""
    library.cosim_link_answer(device.state)
    assert struct.unpack("<bhB", decode_frame(device.sent[:-1]).payload) == (-128, 32767, 255)


@pytest.mark.parametrize("cause", ["watchdog", "host", "button"])
def test_the_device_stays_safe_until_it_is_greeted_again(library, cause):
    device = Echo(library)
    device.now = 2**32 - 50
    assert (device.ask(VALUES), device.running) == (BOOTED, False)
    assert (device.ask(HELLO, b""), device.running) == (HELLO, False)
    assert (device.ask(VALUES), device.running) == (VALUES, True)
    device.now = 50  # 100 ms later, across the wrap
    assert device.running
    if cause == "watchdog":
        device.now += 1
    elif cause == "host":
        device.ask(SAFE)
    else:
        library.cosim_link_trip(device.state)
    assert (device.ask(VALUES), device.running) == (SAFE, False)
    device.ask(HELLO, b"")
    assert (device.ask(VALUES), device.running) == (VALUES, True)


@pytest.mark.parametrize("types", ["fd", "f" * 17])
def test_channels_that_it_cannot_carry_leave_it_silent(library, types):
    device = Echo(library, types)
    assert not device.usable and not device.feed(encode_frame(Frame(HELLO, 0, 0, b"")))


def test_the_sketch_on_a_pty_does_what_the_virtual_crane_does(tmp_path):
    require(shutil.which("c++"), "a C++ compiler")
    checked = ["-fsanitize=undefined", "-fno-sanitize-recover"]
    sources = [Path(__file__).with_name("board.cpp"), FIRMWARE / "cosim_link.c"]
    subprocess.run(["c++", *STRICT, *checked, *sources, "-o", tmp_path / "board"], check=True)
    own, far = os.openpty()
    solvers, tables = crane_scene(real={"port": os.ttyname(far)}, virtual={})
    board = subprocess.Popen([tmp_path / "board"], stdin=own, stdout=own)
    try:
        run = run_scenario(tmp_path, solvers, {"duration": "6 s", "step": "10 ms"}, **tables)
    finally:
        board.kill()
        board.wait()
        os.close(own)
        os.close(far)
    assert not run.warnings and set(run["real.phase"]) == set(range(6))
    assert (run["real.phase"] == run["virtual.phase"]).all()
    for speed in ("closing_speed", "hoisting_speed"):
        assert np.abs(run[f"real.{speed}"] - run[f"virtual.{speed}"]).max() <= 1  # mm/s


def test_the_sketch_compiles_for_an_uno(tmp_path):
    require(shutil.which("avr-g++") and ARDUINO.is_dir(), "gcc-avr and arduino-core-avr")
    uno = ["-mmcu=atmega328p", "-DF_CPU=16000000L", "-Os", "-c", "-o", tmp_path / "out.o"]
    core = ["-I", ARDUINO / "cores/arduino", "-I", ARDUINO / "variants/standard"]
    subprocess.run(["avr-gcc", *C99, *uno, FIRMWARE / "cosim_link.c"], check=True)
    sketch = ["-std=gnu++11", "-include", "Arduino.h", "-x", "c++", FIRMWARE / "firmware.ino"]
    subprocess.run(["avr-g++", *STRICT, *uno, *core, *sketch], check=True)
