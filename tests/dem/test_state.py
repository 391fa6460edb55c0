"""Saving, threads, and adding and removing particles."""

import io
import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from cosim_bulk.engines.base import EngineError
from cosim_bulk.scene import CoarseGraining, Contact, Mesh, Particles, Sleep
from dem.scenes import FLOOR, G, R, Rig, assert_identical, cloud, marker, pen, plate, scene, wall

STICKY = Contact(0.3, 0.4, 0.1, surface_energy=5, plasticity=0.5, wear_coefficient=1e-9)
FEATURES = {
    "plain": {},
    "jkr": {"cohesion": "jkr", "rolling": "spring_dashpot"},
    "elastoplastic": {"cohesion": "elastoplastic"},
    "sleep": {"sleep": Sleep(speed=0.3, delay=2e-3)},
    "coarse": {"coarse_graining": CoarseGraining(10, 2 * R)},
    "periodic": {"periodic": (False, True, False), "lower": (0, 0, -1), "upper": (9, 0.22, 0.1)},
}


@pytest.fixture
def three_cores(monkeypatch):
    monkeypatch.setattr("cosim_bulk.engines.dem.thread_pool.usable_cores", lambda: 3)


def ploughing(**options):
    """A blade turns as it ploughs a bed of five blocks."""
    blade = wall(Mesh(np.roll(plate(0.05, 4), 1, axis=2)), moving=True)
    grains = cloud((72, 10, 3), speed=0.1, lower=(0.02, 0, 0))
    bed = scene(grains, pen(1.7, 0.22), blade, contact=STICKY, wear=True, **options)
    return Rig(bed, marker((0.01, 0.1, 0.055), (1, 0, 0), (0, 0, 2)), step=4e-5)


def course(rig, windows):
    wrenches = [rig.steps(37) for _ in range(windows)]
    return wrenches, rig.particles, rig.engine.triangle_loads(1), rig.engine.wall_contacts()


def assert_same_course(first, second):
    np.testing.assert_array_equal(first[0], second[0])
    for one, other in zip(first[1:], second[1:], strict=True):
        assert_identical(one, other)


@pytest.mark.parametrize("name", FEATURES)
def test_a_restored_run_goes_on_bit_for_bit(name):
    straight, first, second = (ploughing(**FEATURES[name]) for _ in range(3))
    for rig in (straight, first):
        course(rig, 100)
    if name == "sleep":  # the whole bed wakes again and again, at moments that rounding decides
        for _ in range(50):
            if first.engine.statistics().awake >= 1800:
                course(straight, 1), course(first, 1)
        assert 0 < first.engine.statistics().awake < 1800
    file = io.BytesIO()
    np.savez(file, **first.engine.save())
    file.seek(0)
    second.engine.restore(np.load(file, allow_pickle=False))
    second.markers = first.markers.copy()
    assert second.engine.statistics() == first.engine.statistics()
    expected = course(straight, 30)
    assert np.abs(expected[0][-1][1]).min() > 0
    assert_same_course(course(second, 30), expected)
    assert_same_course(course(first, 30), expected)


def test_a_window_can_be_repeated_in_the_same_engine():
    rig = ploughing()
    for _ in range(40):
        saved, markers = rig.engine.save(), rig.markers.copy()
        once = course(rig, 1)
        rig.engine.restore(saved)
        rig.markers = markers
        assert_same_course(course(rig, 1), once)


def test_a_state_from_another_scene_is_refused():
    with pytest.raises(EngineError, match="other walls"):
        ploughing().engine.restore(Rig(scene(cloud((2, 2, 2)))).engine.save())


@pytest.mark.parametrize("name", ["plain", "sleep", "coarse", "periodic"])
def test_threads_change_no_bit(name, three_cores):
    rigs = [ploughing(threads=threads, **FEATURES[name]) for threads in (1, 2, 3)]
    expected = course(rigs[0], 80)
    for rig in rigs[1:]:
        assert_same_course(course(rig, 80), expected)
        assert rig.engine.statistics() == rigs[0].engine.statistics()
        np.testing.assert_equal(rig.engine.save(), rigs[0].engine.save())
        rig.engine.close()


def test_helpers_rest_between_windows_and_end_on_close(three_cores):
    before = set(threading.enumerate())
    rig = ploughing(threads=3)
    rig.steps(10)
    helpers = set(threading.enumerate()) - before
    assert len(helpers) == 2
    if hasattr(time, "pthread_getcpuclockid"):
        clocks = [time.pthread_getcpuclockid(helper.ident) for helper in helpers]
        used = sum(map(time.clock_gettime, clocks))
        time.sleep(0.3)
        assert sum(map(time.clock_gettime, clocks)) - used < 0.03
    rig.engine.close()
    assert not any(helper.is_alive() for helper in helpers)


def test_threads_that_stall_are_sent_home_for_a_while(three_cores, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("cosim_bulk.engines.dem.thread_pool.perf_counter", lambda: now[0])
    rig, at_work = ploughing(threads=3), []
    for now[0], stalls in [(1, 0), (2, 50), (3, 0), (10, 0), (11, 0)]:
        rig.engine._state["task_queue"]["stalls"] = stalls
        rig.steps(1)
        at_work.append(rig.engine._state["threads"])
    assert at_work == [3, 1, 1, 2, 3]


def test_a_run_that_began_awake_is_resumed_awake():
    awake, resumed = ploughing(), ploughing(**FEATURES["sleep"])
    course(awake, 5)
    resumed.engine.restore(awake.engine.save())
    resumed.markers = awake.markers.copy()
    assert_same_course(course(resumed, 30), course(awake, 30))


def test_an_empty_scene_runs_and_can_be_filled_and_emptied():
    rig = Rig(scene(Particles.none(), wall(FLOOR, moving=True)), marker(velocity=(0.1, 0, 0)))
    for _ in range(2):
        assert not rig.steps(100).any()
        rig.engine.restore(rig.engine.save())
        assert len(rig.particles) == rig.engine.statistics().contacts == 0
        grains = cloud((2, 2, 1), speed=0.01)
        rig.engine.add(grains)
        assert rig.particles.position == approx(grains.position, abs=1e-12)
        rig.run(0.3)
        assert rig.run(0.1)[0, 2] == approx(-G * rig.scene.mass(grains).sum(), rel=1e-3)
        rig.engine.remove(grains.id)


def test_adding_and_removing_leave_the_others_their_history():
    """On a slope, a heap holds by its springs alone: without them it would jolt."""
    side = 2.02 * R
    base = [[0, 0, R], [side, 0, R], [side / 2, side * 3**0.5 / 2, R]]
    heap = Particles.of([*base, [side / 2, side / 12**0.5, 2.63 * R]], R, first_id=5000)
    slope = scene(heap, wall(FLOOR), contact=Contact(0.1, 0.8, 0.5), gravity=(1, 0, -G))
    rig = Rig(replace(slope, rolling="spring_dashpot"))
    rig.run(0.5)
    still = rig.particles
    visitors = cloud((11, 11, 11), lower=(-0.1, -0.1, 1))
    visitors.radius[0], visitors.position[0] = 10 * R, (0, 0, 3)  # changes the unit of position
    rig.engine.add(visitors)
    rig.run(1e-3)
    rig.engine.remove(visitors.id)
    for _ in range(20):
        rig.run(1e-3)
        assert rig.particles.position == approx(still.position, abs=1e-8)
    assert rig.engine.statistics().contacts == 6
