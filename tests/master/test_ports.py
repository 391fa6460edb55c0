"""Slips in a solver's own code that would otherwise pass as zeros."""

import pytest

import cosim


def test_a_port_cannot_be_replaced():
    with pytest.raises(cosim.RunError, match=r"Assign to `\.wrench\.value`"):
        cosim.CoupledBody("rig.ball", "pull", None).wrench = [0, 0, 1, 0, 0, 0]
    with pytest.raises(cosim.RunError, match=r"Assign to `\.marker\.value`"):
        cosim.Ports().body("ball").marker = cosim.geometry.make_marker()


def test_one_number_is_no_wrench_unless_it_is_zero():
    wrench = cosim.CoupledBody("rig.ball", "pull", None).wrench
    with pytest.raises(cosim.RunError, match=r"shape \(6,\)"):
        wrench.value = 9.81
    wrench.value = range(6)
    wrench.value = 0
    assert not wrench.value.any()
