"""The three findings of Love, Kress and Bills (1997), in the tank example's own scenarios."""

import numpy as np
import pytest
from pytest import approx

from arms.cell import Cell
from support import EXAMPLES

TANK = EXAMPLES / "tank-retrieval"
ENDS = ("path_done", "path_blocked")


def test_the_scara_posture_keeps_the_links_near_the_waste_and_the_clearance_rule_lifts_them():
    shoulders = {}
    for rule in ("posture", "clearance"):
        changes = {"solvers.control.redundancy": rule, "run.step": "40 ms"}
        cell = Cell(TANK / "posture.toml", changes, ideal=True)
        mast, error = cell.run(
            20, "control.mast_travel.position_command", "control.error", until=ENDS
        )
        assert cell.codes[-1] == "path_done" and error.max() < 0.005
        shoulders[rule] = 6.5 - mast[-1]
    # The wrist stands upright on the tool. The links lie level with its top, or slope down to it
    # in one line over 3 m, which is the highest that they can be.
    wrist = 0.4 + 0.372 + 0.25
    assert shoulders["posture"] == approx(wrist, abs=0.01)
    assert shoulders["clearance"] == approx(wrist + np.sqrt(3.95**2 - 3**2), abs=0.05)


def test_a_fixed_orientation_runs_into_a_limit_that_the_five_axis_task_passes():
    fixed, free = (
        Cell(TANK / "straight.toml", {"solvers.control.task": task, "run.step": "40 ms"}, True)
        for task in ("pose", "five_axis")
    )
    for cell in (fixed, free):
        cell.run(25, until=ENDS)
    assert "wrist_roll can go no further" in fixed.told("path_blocked")[0]
    assert fixed["control.wrist_roll.position_command"] == approx(-np.pi, abs=1e-3)
    assert fixed["control.position"][1] < 3 and fixed["control.error"] < 0.021
    assert free.codes == ["across", "path_done"]
    assert free["control.position"] == approx([0.3, 3.2, 0.6], abs=2e-3)
    chain = free.solvers["control"]._chain
    upright = chain.posture(free.solvers["control"]._positions).rotation[:, 2]
    assert upright == approx([0, 0, 1], abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["passive", "cooperative"])
def test_the_passive_hma_hits_the_wall_and_the_cooperative_one_does_not(mode):
    cell = Cell(
        TANK / "wall.toml", {"solvers.hma.mode": mode, "solvers.control.moves.carry.wait": 2}
    )
    clearance, extension = cell.run(20, "rig.to_wall.clearance", "rig.hose.extension", until=ENDS)
    assert cell.codes[-1] == "path_done" and cell["rig.gripper.holding"]
    if mode == "passive":
        assert cell.told("collision")[0] == "hma_boom and wall collide."
        assert clearance.min() == approx(0, abs=2e-3)
    else:
        assert not cell.told("collision") and clearance.min() > 0.2 and extension.max() < 0.95
