"""The factors that a fit prints give the loads that it has fitted."""

import numpy as np
import pytest
from pytest import approx

from cosim_bulk.engines.heightfield import fitting

ROWS = 90


@pytest.mark.parametrize("drag", [-0.5, 0.0, 20.0])
def test_an_edge_keeps_its_lift_however_little_drag_it_has(drag):
    dice = np.random.default_rng(0)
    terms = {name: dice.normal(size=(ROWS, 1, 6)) for name in fitting._BARE}

    def pass_with(**given):
        factors = fitting._BARE | given
        factors["edge_lift"] *= factors["edge_factor"]
        wrenches = sum(factors[name] * term for name, term in terms.items())
        return fitting._Pass(wrenches, *np.zeros((3, ROWS)))

    loads = drag * terms["edge_factor"] + 150 * terms["edge_lift"] + 5 * terms["bearing_factor"]
    found, misfit = fitting._factors(pass_with, pass_with(), loads, np.arange(ROWS), [1.0])
    assert found["edge_factor"] * found["edge_lift"] == approx(150, rel=0.01)
    left = (pass_with(**found).wrenches - loads).reshape(30, -1, 6).mean(axis=1)
    whole = loads.reshape(30, -1, 6).mean(axis=1)
    assert misfit == approx(np.linalg.norm(left) / np.linalg.norm(whole), abs=1e-9)
    assert misfit < 0.02
