"""The console within the test's process, over a real socket and with a clock that the test moves."""

from types import SimpleNamespace

import pydantic
import pytest
import zmq
from pytest import approx

import cosim
from cosim_control import Console, console

LEVER = {"positive": ["W", "axis 1-"], "negative": ["s"], "scale": 2.0, "unit": "m/s"}


class Desk:
    def __init__(self, page, **lever):
        self.page, self.events, self.time = page, [], 0.0
        context = cosim.Context(window=0.01, report=self.events.append, realtime=1.0)
        self.solver = Console(Console.Settings(outputs={"speed": LEVER | lever}), context)
        self.ports = cosim.Ports()
        self.solver.declare(self.ports)
        self.solver.initialise()
        if page:
            page.recv()  # its subscription

    def step(self, *messages):
        for message in messages:
            self.page.send_json(message)
        self.solver.step(self.time, 0.01)
        self.time += 0.01
        return self.ports._outputs[0].value

    @property
    def codes(self):
        return [event.code for event in self.events if event.level != "note"]


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(value=0.0)
    monkeypatch.setattr(console, "clock", SimpleNamespace(monotonic=lambda: now.value))
    return now


@pytest.fixture
def page(monkeypatch, request, clock):
    """Within one process, a message has arrived when it has been sent."""
    endpoint = f"inproc://{request.node.name}"
    monkeypatch.setenv("COSIM_CONSOLE", endpoint)
    with zmq.Context.instance().socket(zmq.XPUB) as socket:
        socket.bind(endpoint)
        yield socket


def test_keys_and_sticks_move_an_output(page):
    desk = Desk(page)
    assert [desk.step({}), desk.step({"w": 1}), desk.step(), desk.step({"s": 1})] == [0, 2, 2, -2]
    assert desk.step({"w": 1, "s": 1}) == 0
    assert desk.step({"axis 1-": 0.1}) == 0
    assert desk.step({"axis 1-": 0.56}) == approx(1)
    assert desk.step({"axis 1-": 7, "w": 1}) == 2


def test_a_tap_between_two_steps_lasts_one_step(page):
    desk = Desk(page)
    assert [desk.step({}, {"w": 1}, {}), desk.step()] == [2, 0]


def test_a_ramp_slows_the_lever_but_not_letting_go(page):
    desk = Desk(page, ramp=0.04)
    speeds = [desk.step({}, {"w": 1}), *(desk.step() for _ in range(4)), desk.step({})]
    assert speeds == approx([0.5, 1, 1.5, 2, 2, 1.5])
    assert desk.step({"w": 1}, None) == 0
    assert desk.codes == ["controls_taken", "controls_released"]


def test_silence_zeroes_it_and_nothing_starts_again_by_itself(page, clock):
    desk = Desk(page)
    assert desk.step({"w": 1}) == 0  # held since before
    assert desk.step({}, {"w": 1}) == 2
    clock.value = 0.24
    assert desk.step() == 2
    clock.value = 0.26
    assert [desk.step(), desk.step({"w": 1}), desk.step({}), desk.step({"w": 1})] == [0, 0, 0, 2]
    assert desk.codes == ["controls_taken", "console_silent", "controls_taken"]


def test_without_a_viewer_it_warns_and_stays_at_zero(monkeypatch):
    monkeypatch.delenv("COSIM_CONSOLE", raising=False)
    desk = Desk(None)
    assert desk.step() == 0 and desk.codes == ["no_viewer"]


@pytest.mark.parametrize(
    ("lever", "message"),
    [
        ({"positive": ["ArrowUp"]}, "a control is a character, up,"),
        ({"positive": [], "negative": []}, "nothing moves it"),
        ({"positive": ["s"]}, "both positive and negative"),
        ({"unit": "knots per"}, "outputs.speed: .* is not a unit"),
    ],
)
def test_a_bad_lever_is_refused(lever, message):
    with pytest.raises((pydantic.ValidationError, cosim.InputError), match=message):
        Desk(None, **lever)
