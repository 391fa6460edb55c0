"""The bare schemes against theory, with solvers that are exact within a window."""

import numpy as np
import pytest

import cosim
from support import refused, run_scenario, toy

COUPLING = {"pull": {"bodies": ["rig.ball"], "solver": "spring"}}
BARE = {"error_control": False}


def oscillate(folder, scheme, step, duration=1.0, stiffness=100.0, damping=0.0, **run):
    solvers = {
        "rig": toy("Mass", position=[0.1, 0, 0]),
        "spring": toy("Spring", stiffness=stiffness, damping=damping),
    }
    run |= BARE | {"scheme": scheme, "step": step, "duration": duration}
    return run_scenario(folder, solvers, run, couplings=COUPLING)


def exact(time, stiffness, damping):
    decay = damping / 2
    w = np.sqrt(stiffness - decay**2)
    return 0.1 * np.exp(-decay * time) * (np.cos(w * time) + decay / w * np.sin(w * time))


@pytest.mark.parametrize(
    ("scheme", "damping", "order"),
    [("staggered", 0, 2), ("staggered", 4, 1), ("parallel", 0, 1), ("iterative", 4, 2)],
)
def test_order_of_convergence(tmp_path, scheme, damping, order):
    errors = []
    for step in (0.004, 0.002):
        run = oscillate(tmp_path, scheme, step, 0.6, damping=damping, iteration={"tolerance": 1e-9})
        errors.append(np.abs(run["rig.ball.x"] - exact(run.time, 100, damping)).max())
    assert np.log2(errors[0] / errors[1]) == pytest.approx(order, abs=0.1)


def test_a_stiff_case_diverges_in_parallel_and_converges_when_iterated(tmp_path):
    """A mass let go on a spring and a strong damper creeps back as exp(-k t / c)."""
    stiff = {"step": 0.01, "stiffness": 500.0, "damping": 500.0}
    diverged = oscillate(tmp_path, "parallel", **stiff)
    assert np.abs(diverged["rig.ball.x"]).max() > 1e6
    assert "not to be trusted" in diverged.warnings[0]

    run = oscillate(tmp_path, "iterative", **stiff)
    slow, fast = sorted(np.roots([1, 500, 500]), reverse=True)
    t = run.time
    expected = 0.1 * (fast * np.exp(slow * t) - slow * np.exp(fast * t)) / (fast - slow)
    assert run["rig.ball.x"] == pytest.approx(expected, abs=1e-4)
    assert not run.warnings


def test_an_iteration_that_does_not_converge_fails_the_run(tmp_path):
    with pytest.raises(cosim.RunError, match=r"did not converge.*smaller run\.step"):
        oscillate(tmp_path, "iterative", 0.01, damping=500.0, iteration={"max_passes": 2})


def test_an_iterated_signal_loop_is_backward_euler(tmp_path):
    run = run_scenario(
        tmp_path,
        {"tank": toy("Lag"), "valve": toy("Echo", unit="", gain=-5000.0)},
        BARE | {"scheme": "iterative", "iteration": {"tolerance": 1e-10}, "duration": "5 ms"},
        connections={"tank.rate": "valve.said", "valve.heard": "tank.level"},
    )
    assert run["tank.level"] == pytest.approx((1 + 5.0) ** -np.arange(6), rel=1e-6)


def test_discarded_passes_leave_no_events_or_messages(tmp_path):
    solvers = {
        "rig": toy("Mass", position=[0.1, 0, 0]),
        "spring": toy("Spring", stiffness=1e6),
        "clock": toy("Clock", events={"bell": "3 ms"}),
        "echo": toy("Echo", default=0.0),
    }
    run = run_scenario(
        tmp_path,
        solvers,
        BARE | {"scheme": "iterative"},
        couplings=COUPLING,
        connections={"echo.inbox": "clock.ticks"},
    )
    assert [event.time for event in run.events if event.code == "bell"] == [0.003]
    assert [int(data) for _, data in run.messages("echo.outbox")] == list(range(1, 10))


def test_iterating_needs_save_and_restore(tmp_path):
    with refused("run.scheme"):
        run_scenario(tmp_path, {"odd": toy("Faulty")}, {"scheme": "iterative"})


def impact(folder, scheme):
    """0.5 J against a Hertz wall, in contact for about ten windows. Returns the run and the
    energy that the mass has gained."""
    solvers = {
        "rig": toy("Mass", position=[0.033, 0, 0], velocity=[-1, 0, 0]),
        "spring": toy("Spring", stiffness=4000.0, hertz=True),
    }
    run = BARE | {"scheme": scheme, "step": 0.01, "duration": 0.4}
    results = run_scenario(folder, solvers, run, couplings=COUPLING)
    return results, (results["rig.ball.vx"][-1] ** 2 - 1) / 2


def test_a_staggered_impact_keeps_its_energy_and_the_monitor_says_so(tmp_path):
    run, gained = impact(tmp_path, "staggered")
    assert run["run.pull.work"][-1] == pytest.approx(gained, abs=1e-12)
    assert run["run.pull.work_exchanged"][-1] == pytest.approx(1, rel=0.02)
    assert abs(gained) < 1e-3
    assert abs(run["run.pull.energy_residual"][-1]) < 1e-3
    assert not run.warnings


def test_the_energy_residual_is_what_a_parallel_impact_gains(tmp_path):
    run, gained = impact(tmp_path, "parallel")
    assert gained > 0.5
    assert run["run.pull.energy_residual"][-1] == pytest.approx(gained, rel=0.02)
    assert '"staggered"' in run.warnings[0]


def test_a_window_past_the_stable_limit_draws_a_warning_with_a_step_that_works(tmp_path):
    (warning,) = oscillate(tmp_path, "staggered", 0.21, 4.2).warnings
    step = warning.split('run.step = "')[1].split('"')[0]
    assert not oscillate(tmp_path, "staggered", step, 4.2).warnings


def test_wrenches_add_up_and_the_order_in_the_file_does_not_matter(tmp_path):
    solvers = {
        "rig": toy("Mass", position=[0.1, 0, 0]),
        "soft": toy("Spring", stiffness=30.0),
        "hard": toy("Spring", stiffness=70.0),
    }
    couplings = {name: {"bodies": ["rig.ball"], "solver": name} for name in ("soft", "hard")}
    paths = []
    for order in (list, reversed):
        tables = dict(order(solvers.items())), {"duration": 0.2}
        run = run_scenario(tmp_path, *tables, couplings=dict(order(couplings.items())))
        paths.append(run["rig.ball"])
    assert np.array_equal(*paths)
    assert run["rig.ball.x"] == pytest.approx(exact(run.time, 100, 0), abs=2e-6)
    assert not run["rig.ball.load"][0].any()
    assert run["rig.ball.load"] == pytest.approx(run["soft.rig.ball.wrench"] / 0.3)
    impulse = run["rig.ball.load.fx"].sum() * 1e-3
    assert impulse == pytest.approx(run["rig.ball.vx"][-1], rel=1e-12)


def test_a_body_that_starts_moving_under_load_shows_no_residual_of_that_start(tmp_path):
    """A spring stretched so far that its force is constant: nothing is made up."""
    solvers = {
        "rig": toy("Mass", mass=1e3, position=[1e6, 0, 0], velocity=[1, 0, 0]),
        "spring": toy("Spring", stiffness=1e-6),
    }
    run = run_scenario(tmp_path, solvers, couplings=COUPLING)
    assert run["run.pull.work"][-1] == pytest.approx(-0.01, rel=1e-4)
    assert abs(run["run.pull.energy_residual"][-1]) < 1e-8


def braked(heeds_halt=False):
    solvers = {"alarm": toy("Alarm"), "brake": toy("Brake", heeds_halt=heeds_halt)}
    coupling = {"bodies": ["rig.ball"], "solver": "brake"}
    return solvers | {"rig": toy("Mass")}, {"couplings": {"rub": coupling}}


@pytest.mark.parametrize("way", ["wire", "halt"])
def test_a_loader_hears_the_first_stage_in_the_same_window(tmp_path, way):
    solvers, tables = braked(heeds_halt=way == "halt")
    wires = {"brake.alarm": "alarm.level"} if way == "wire" else {}
    run = run_scenario(tmp_path, solvers, {"error_control": False}, connections=wires, **tables)
    assert run["rig.ball.vx"] == pytest.approx(1e-3 * np.maximum(np.arange(11) - 2, 0))


def test_a_solver_is_told_whether_it_is_only_being_checked(tmp_path):
    solvers, tables = braked()
    run = run_scenario(tmp_path, solvers, **tables)
    assert "checking is False" in [event.text for event in run.events]
    assert "brake: checking is True" in cosim.check(tmp_path / "scenario.toml").notes
