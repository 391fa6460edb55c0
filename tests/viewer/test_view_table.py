"""The scenario's `[view]`."""

import pytest

import cosim
from cosim.scenario.view import read_view
from viewer.scenes import diorama_scenario


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cameras.a = { position = [0, 0, 1], target = [0, 0, 1] }", "cameras.a: its position is"),
        ("cameras.a = { position = [0, 0, 1], target = [0, 0, 0], up = [0, 0, 2] }", "its up lies"),
        ("cameras.a = { position = [0, 0, 1] }", "cameras.a.target: it is missing"),
        (
            "cameras.a = { position = [0, 0, 1], target = [0, 0, 0], field_of_view = 40 }",
            "less than",
        ),
        ("lights.a = { color = '#ffffff' }", "lights.a: give it a position"),
        ("lights.a = { direction = [0, 0, 0] }", "cannot be zero"),
        ("parts.a = { color = 'red' }", 'a.color = "red": write a colour as "#rrggbb"'),
        ("camera = {}", 'Did you mean "cameras"'),
    ],
)
def test_a_mistake_is_placed_and_explained(tmp_path, text, message):
    path = tmp_path / "view.toml"
    path.write_text(f"[view]\n{text}")
    with pytest.raises(cosim.InputError, match=f"view.toml: view.*{message}"):
        read_view(path)


def test_a_name_that_the_run_lacks_draws_a_warning_before_it_starts(tmp_path):
    view = {
        "cameras": {"a": {"position": [0, 0, 1], "target": [0, 0, 0], "body": "toy.card"}},
        "viewports": ["front", "tpo"],
        "surfaces": {
            "a": {"toy.cart": "toy.angle", "toy.link": "toy.rope.tension"},
            "b": {"toy.cart": "toy.cart.load"},
        },
        "parts": {"toy.rope": {"diameter": 0.1}, "toy.floor": {"opacity": 0}},
        "plots": {"a": ["toy.angel"], "b": ["toy.cart.z", "run.lift.work"]},
        "paths": {"a": ["toy.angle"], "b": ["toy.cart", "toy.tip"]},
    }
    assert cosim.check(diorama_scenario(tmp_path, view=view)).warnings == [
        'run: view.cameras.a is left out: there is no body "toy.card". Did you mean "toy.cart"?',
        'run: view.surfaces.a is left out: its signals are in "N" and "rad", and a legend has one '
        "unit. Split it.",
        'run: view.surfaces.b is left out: "toy.cart.load" has numbers in several units. Name one '
        "of its columns.",
        "run: view.parts.toy.rope is left out: there is no such part. "
        'Did you mean "toy.rope.path"?',
        'run: view.plots.a is left out: there is no port "toy.angel". Did you mean "toy.angle"?',
        'run: view.paths.a is left out: "toy.angle" is neither a body nor three numbers in m.',
        'run: view.viewports: there is no camera "tpo". Did you mean "top"?',
    ]
