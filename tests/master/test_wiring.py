"""Signals, messages and schedules."""

import numpy as np
import pytest

import cosim
from support import run_scenario, toy, write_scenario


def test_signals_are_converted_held_and_one_window_late_within_a_stage(tmp_path):
    run = run_scenario(
        tmp_path,
        {
            "clock": toy("Clock"),
            "same": toy("Echo", unit="ms"),
            "later": toy("Echo", unit="mm", stage="loads"),
            "idle": toy("Echo", default=7.0),
        },
        connections={"same.heard": "clock.time", "later": {"heard": "clock.vector.1"}},
    )
    assert run.time.tolist() == [n / 1000 for n in range(11)]
    assert run["clock.steps"][-1] == 10
    assert run["same.said"][1:] == pytest.approx(1000 * run.time[:-1])
    assert run["later.heard"] == pytest.approx(2000 * run.time)
    assert (run["idle.heard"] == 7).all()
    assert run.unit("same.said") == "ms"


def test_a_slow_controller_acts_every_nth_window_and_misses_no_message(tmp_path):
    run = run_scenario(
        tmp_path,
        {"clock": toy("Clock"), "slow": toy("Echo", every=4), "ticker": toy("Clock", every=5)},
        connections={"slow.heard": "clock.time", "slow.inbox": "clock.ticks"},
    )
    assert run["slow.said"] * 1000 == pytest.approx([0, 0, 0, 0, 0, 4, 4, 4, 4, 8, 8])
    assert run.messages("slow.outbox") == [(n / 1000, b"%d" % n) for n in range(1, 9)]
    assert run["ticker.time"] == pytest.approx(np.repeat([0, 0.005, 0.01], [1, 5, 5]))


def test_a_solver_may_finish_the_run(tmp_path):
    run = run_scenario(tmp_path, {"clock": toy("Clock", finish_at=0.004)})
    assert (run.status, run.time[-1], run.frame_times.tolist()) == ("finished", 0.004, [0, 0.004])


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"connections.echo.heard": "clock.tiem"}, 'Did you mean "clock.time"?'),
        ({"connections.echo.herd": "clock.time"}, 'Did you mean "echo.heard"?'),
        ({"connections.echo.heard": None}, 'nothing feeds the input "echo.heard"'),
        ({"connections.echo.heard": "clock.wave"}, '"N" cannot be converted to "s"'),
        ({"connections.echo.heard": "clock.vector"}, "the shape (), and the output (3,)"),
        ({"connections.clock.time": "echo.said"}, "It is an output"),
        ({"connections.echo.inbox": "clock.time"}, "this input takes messages"),
        ({"solvers.clock.unit": "furlongs per week of mine"}, "a bad unit"),
        ({"metrics.top.max": "clock.vector"}, 'Name one, such as "clock.vector.0"'),
    ],
)
def test_bad_wiring_is_refused_before_the_first_step(tmp_path, overrides, message):
    solvers = {"clock": toy("Clock"), "echo": toy("Echo")}
    scenario = write_scenario(tmp_path, solvers, connections={"echo.heard": "clock.time"})
    with pytest.raises(cosim.CosimError) as refusal:
        cosim.run(scenario, tmp_path / "run.h5", overrides)
    assert message in str(refusal.value)
    assert not (tmp_path / "run.h5").exists()


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"couplings.pull.bodies": ["rig.bal"]}, 'Did you mean "rig.ball"?'),
        ({"couplings.pull.solver": "sprung"}, 'Did you mean "spring"?'),
        ({"couplings.pull.bodies": ["rig.ball"] * 2}, "List it once"),
        ({"couplings.pull.material": "steel"}, "couplings.pull.material"),
        ({"solvers.spring.every": 2}, "may skip windows"),
        ({"solvers.rig.stage": "signals"}, "would step after rig"),
    ],
)
def test_a_bad_coupling_is_refused(tmp_path, overrides, message):
    scenario = write_scenario(
        tmp_path,
        {"rig": toy("Mass"), "spring": toy("Spring")},
        couplings={"pull": {"bodies": ["rig.ball"], "solver": "spring"}},
    )
    with pytest.raises(cosim.InputError) as refusal:
        cosim.check(scenario, overrides)
    assert message in str(refusal.value)
