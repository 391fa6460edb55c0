"""Pacing. The pacer's sums are tested on a controlled clock, and whole runs on lower bounds."""

import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import cosim
from cosim.cli.summary import summary_text
from cosim.master.process import peer
from cosim.master.process.display import BarDisplay
from cosim.master.run.pacing import Pacer
from cosim.protocol import messages as wire
from cosim.protocol.codec import encode
from support import ROOT, run_scenario, toy, write_scenario

MS = 1e-3


class Rig:
    """A pacer whose solvers "fast" and "slow" take the time that the test gives them."""

    def __init__(self, realtime=1.0, overrun="catch_up", strides=(10,), oversleep=0.0):
        self.time, self.oversleep, self.told = 100.0, oversleep, []
        self.peers = {name: SimpleNamespace(took=0.0) for name in ("fast", "slow")}
        run = SimpleNamespace(realtime=realtime, on_overrun=overrun)
        processes = SimpleNamespace(
            plan=SimpleNamespace(window=1_000_000, tables=SimpleNamespace(run=run)),
            peers=self.peers,
            interrupts=SimpleNamespace(requested_at=None),
            supervise=lambda: None,
            tell=lambda level, code, text: self.told.append((code, text)),
        )
        self.pacer = Pacer(processes, strides, self)

    def now(self):
        return self.time

    def wait_until(self, moment):
        self.time = max(self.time, moment + self.oversleep)

    def play(self, slow):
        """Each period takes 1 ms of "fast" and that many of "slow". Returns when each began."""
        starts, self.lateness = [], []
        for milliseconds in slow:
            self.pacer.meet(self.pacer.due)
            starts.append((self.time - 100) / MS)
            self.lateness += [value / MS for value in self.pacer.row[:1]]
            for name, took in (("fast", MS), ("slow", milliseconds * MS)):
                self.peers[name].took += took
                self.time += took
        self.pacer.finish(self.pacer.due)
        return pytest.approx(starts, abs=1e-6)


def test_deadlines_are_absolute_so_late_wakings_do_not_add_up():
    rig = Rig(oversleep=0.3 * MS)
    assert rig.play([3] * 1000) == [0, *(10 * np.arange(1, 1000) + 0.3)]
    assert rig.lateness[1:] == pytest.approx([0.3] * 999)
    assert (rig.pacer.tally.overruns, rig.told) == (0, [])


@pytest.mark.parametrize(("factor", "period"), [(2, 5), (0.01, 1000)])
def test_the_factor_scales_the_period(factor, period):
    assert Rig(factor).play([1] * 3) == [0, period, 2 * period]


def test_deadlines_fall_on_the_steps_of_all_hardware():
    assert Rig(strides=(4, 6)).play([0.5] * 6) == [0, 4, 6, 8, 12, 16]


def test_catching_up_returns_to_the_schedule_and_blames_who_left_it():
    rig = Rig()
    assert rig.play([0, 24, 0, 0, 0, 0]) == [0, 10, 35, 36, 40, 50]
    assert rig.lateness == pytest.approx([0, 0, 15, 6, 0, 0], abs=1e-6)
    assert rig.pacer.tally.overruns_by == [0, 2, 0]
    assert list(rig.pacer.row[1:]) == [5, 2, 0.4]
    ((code, text),) = rig.told
    assert code == "overruns"
    assert "2 of 5 deadlines were overrun" in text and '"slow" is the bottleneck' in text


def test_slipping_moves_the_later_deadlines():
    rig = Rig(overrun="slip")
    assert rig.play([0, 24, 0, 0]) == [0, 10, 35, 45]
    assert rig.pacer.tally.overruns_by == [0, 1, 0]


def test_stopping_names_the_deadline_and_the_solver():
    with pytest.raises(cosim.RunError, match=r'at 0.02 s was overrun by 15 ms.*"slow"'):
        Rig(overrun="stop").play([0, 24, 0])


def test_a_system_that_wakes_late_is_no_solvers_fault():
    rig = Rig(oversleep=9.5 * MS)
    rig.play([0, 0, 0])
    assert rig.pacer.tally.overruns_by == [0, 0, 1]


def test_falling_far_behind_is_told_once_and_at_once():
    rig = Rig()
    rig.play([300] * 4)
    assert [code for code, _ in rig.told] == ["behind", "overruns"]


def test_an_unpaced_run_never_waits_and_counts_the_overruns_that_it_would_have_had():
    rig = Rig(realtime=None)
    assert rig.play([0, 24, 0, 0, 0]) == [0, 1, 26, 27, 28]
    tally = rig.pacer.tally
    assert (tally.deadlines, tally.overruns_by, rig.told) == (5, [0, 2, 0], [])
    assert tally.simulated / tally.busy == pytest.approx(50 / 29)


def test_there_is_time_to_spare_only_just_before_a_deadline():
    rig = Rig()
    rig.pacer.meet(0)
    rig.time += 7 * MS
    assert rig.pacer.can_spare(10, 2 * MS) and not rig.pacer.can_spare(10, 4 * MS)
    assert not rig.pacer.can_spare(9, 0.0)  # a window of unknown length is still to come
    assert Rig(realtime=None).pacer.can_spare(9, 1.0)


def sleeper(name="Sleeper", **settings):
    return {"class": f"{ROOT / 'tests' / 'master' / 'sleepers.py'}:{name}", **settings}


def test_a_paced_run_never_runs_ahead_and_records_each_deadline(tmp_path):
    run = run_scenario(
        tmp_path,
        {"device": sleeper("Hardware", every=4), "clock": toy("Clock")},
        {"duration": "40 ms", "realtime": 0.2},
        metrics={"share": {"final": "run.overrun_fraction"}},
    )
    stamps = run["device.wall_time"][1::4]
    assert (stamps[1:] - run["device.wall_time"][0] >= 0.02 * np.arange(1, 10)).all()
    assert run["run.deadlines"].tolist() == [0, *np.arange(40) // 4]
    found = run.summary()["realtime"]
    assert (found["factor"], found["period"], found["deadlines"]) == (0.2, 0.004, 9)
    assert run.metrics["share"] == found["overruns"] / 9
    assert found["lateness"]["max"] == run["run.lateness"].max()
    assert found["lateness"]["median"] == np.median(run["run.lateness"][5::4])
    assert "Soft real time x 0.2" in summary_text(run.path, run.summary())


def test_any_run_says_which_solver_is_the_bottleneck(tmp_path):
    solvers = {"first": sleeper(), "second": sleeper(nap=0.5), "third": sleeper()}
    run = run_scenario(
        tmp_path,
        solvers,
        {"duration": "30 ms", "step": "10 ms"},
        metrics={"share": {"final": "run.overrun_fraction"}},
    )
    found = run.summary()["realtime"]
    assert (found["holds"], found["in_the_way"], found["overruns"]) == (False, "second", 3)
    assert found["speed"] < 0.02
    text = summary_text(run.path, run.summary() | {"realtime": found | {"hardware": True}})
    assert "could not hold" in text and "The bottleneck: second" in text
    assert "run.realtime is not set" in run.warnings[0]


def test_solvers_that_step_at_once_are_each_charged_their_own_time(monkeypatch):
    """The master waits longer for the first than it then does for the second."""
    processes = SimpleNamespace(now=0.0, answered_at=0.0)
    monkeypatch.setattr(peer, "perf_counter", lambda: processes.now)
    hello = encode(wire.Hello(protocol=1, name="any"))
    peers = [
        peer.Peer("", SimpleNamespace(receive=lambda: hello), None, processes, None) for _ in "abc"
    ]
    for each, ready in zip(peers, (0.15, 0.25, 0.0), strict=True):
        processes.now = max(processes.now, ready)
        each.answer(wire.Hello)
    assert [each.waited for each in peers] == pytest.approx([0.15, 0.1, 0])
    assert [each.took for each in peers] == pytest.approx([0.15, 0.25, 0])


def test_a_run_with_time_to_spare_could_hold_it(tmp_path):
    run = run_scenario(tmp_path, {"clock": toy("Clock")}, {"duration": "300 s", "step": "100 s"})
    found = run.summary()["realtime"]
    assert (found["holds"], found["in_the_way"], found["deadlines"]) == (True, None, 3)


@pytest.mark.skipif(sys.platform != "linux", reason="run.pin is for Linux")
def test_pinning_holds_the_solvers_to_one_core_and_lets_the_caller_go(tmp_path):
    allowed = os.sched_getaffinity(0)
    run = run_scenario(tmp_path, {"a": sleeper("Cores"), "b": sleeper("Cores")}, {"pin": True})
    for name in "ab":
        assert (run[f"{name}.cores"][1:] == 1).all() and run[f"{name}.last"][-1] == max(allowed)
    assert os.sched_getaffinity(0) == allowed


@pytest.mark.skipif(sys.platform != "linux", reason="priorities are raised on Linux")
@pytest.mark.parametrize("paced", [False, True])
def test_a_pinned_paced_run_comes_first_on_its_core_if_the_user_may(tmp_path, paced):
    own = os.nice(0)
    asked = subprocess.run(["nice", "-n", "-40", "nice"], capture_output=True, check=True)
    granted = -20 if paced and int(asked.stdout) == -20 else own
    run = run_scenario(
        tmp_path, {"a": sleeper("Cores")}, {"pin": True} | ({"realtime": 1} if paced else {})
    )
    assert (run["a.niceness"][1:] == granted).all()
    assert os.nice(0) == own


def test_a_paced_run_on_a_terminal_draws_no_bar_while_it_steps(capsys):
    display = BarDisplay(verbose=False)
    display.keep_still()
    display.activity("run", "stepping", 0.5)
    display.close()
    assert capsys.readouterr().err.strip() == "run: stepping 50%"


def test_stop_fails_the_run(tmp_path):
    with pytest.raises(cosim.RunError, match='"slow" is the bottleneck'):
        run_scenario(
            tmp_path,
            {"slow": sleeper(nap=1)},
            {"duration": "100 s", "step": "10 ms", "realtime": 1, "on_overrun": "stop"},
        )
    assert cosim.open(tmp_path / "run.h5").summary()["steps"] == 1


@pytest.mark.parametrize("run", [{"scheme": "iterative"}, {"checkpoints": "5 ms"}])
def test_check_refuses_to_roll_hardware_back(tmp_path, run):
    scenario = write_scenario(tmp_path, {"device": sleeper("Hardware")}, run)
    with pytest.raises(cosim.InputError, match=f'run.{next(iter(run))}.*"device" is hardware'):
        cosim.check(scenario)
