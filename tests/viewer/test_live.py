"""A run that is still going, or that is replaced, and a person at the controls."""

import shutil
import signal

import numpy as np
import psutil
from pytest import approx

import cosim
from support import EXAMPLES, start_cosim, wait_until
from viewer.scenes import (
    captions,
    control,
    diorama_scenario,
    opened,
    picture,
    run_diorama,
    seek,
    serving,
    shown_time,
)

GAMEPAD = """
window.pad = { axes: [0, 0, 0, 0], buttons: [] };
navigator.getGamepads = () => [null, window.pad];
"""


def start_watched(scenario, output, *more):
    process = start_cosim("run", scenario, "-o", output, "--view", "--no-browser", "-q", *more)
    line = process.stdout.readline()
    assert line.startswith("Viewer: http://127.0.0.1:"), process.communicate()
    return process, line.split()[1]


def test_a_live_run_grows_in_the_page_and_never_waits_for_it(browser, tmp_path, diorama):
    output = shutil.copy(diorama, tmp_path / "run.h5")
    scenario = diorama_scenario(tmp_path, wait_for=str(tmp_path / "go"))
    process, url = start_watched(scenario, output, "--force")
    try:
        with opened(browser, url) as page:
            page.wait_for_selector('.stage[data-time="0.5"]')
            assert page.locator(".status").text_content() == "running"
            assert page.get_by_text("Take the controls").is_hidden()
            # A viewer that has stopped altogether holds nothing up.
            children = psutil.Process(process.pid).children()
            (viewer,) = [c for c in children if "cosim.viewer.watching" in c.cmdline()]
            viewer.suspend()
            (tmp_path / "go").touch()
            assert "finished at 1 s" in process.stdout.readline()
            viewer.resume()
            page.wait_for_selector(".status.finished")
            assert shown_time(page) == 1
            assert picture(page).disc(0.3, 1.5, 0.2) == approx((0.3, 1.5, 0.1), abs=0.012)
            assert process.poll() is None  # it stays while someone looks
        assert process.wait(60) == 0
        assert not viewer.is_running()
    finally:
        process.kill()
        process.communicate()


def test_the_page_takes_up_a_run_that_replaces_its_own(browser, tmp_path, diorama):
    path = tmp_path / "run.h5"
    shutil.copy(diorama, path)
    with serving(path) as server, opened(browser, server.url) as page:
        control(page, "Colour particles by").select_option("size")
        run_diorama(tmp_path, {"duration": "0.2 s"}, overrides={"run.frames": None})
        page.get_by_text("/ 0.2 s").wait_for()
        page.wait_for_selector(".status.finished")
        assert "Size (m)" in captions(page)
        # Without frames the bodies still move each window, and old particles are said to be old.
        seek(page, 0.104)
        seen = picture(page)
        assert shown_time(page) == approx(0.104)
        assert seen.hue(-0.55, 2.2) == "green" and seen.hue(-1.25, 2.2) == "white"
        assert seen.hue(-2.3, 0.8) == "white"  # no rope
        assert any("those of 0.000 s. Set run.frames" in text for text in captions(page))


def test_a_person_works_the_grab_with_keys_and_a_gamepad(browser, tmp_path):
    output = tmp_path / "run.h5"
    settings = [
        "solvers.bulk.particles.pellets.diameter=0.6",
        "solvers.console.silence=60 s",  # a busy machine is not a silent page
        "run.frames=0.25 s",
        "run.realtime=0.5",
    ]
    flags = [part for setting in settings for part in ("--set", setting)]
    process, url = start_watched(EXAMPLES / "grab-by-hand/scenario.toml", output, *flags)

    def becomes(name, condition):
        def holds():
            run.refresh()
            return condition(run[name][-1])

        wait_until(holds)

    try:
        with opened(browser, url, GAMEPAD) as page:
            control(page, "Take the controls").wait_for()
            assert "up, axis 1- = -1.5 m/s" in page.locator(".bindings").inner_text()
            with cosim.open(output) as run:
                page.keyboard.press("ArrowDown")
                control(page, "Take the controls").click()
                becomes("console.active", bool)
                assert not run["console.hoisting_speed"].any()

                page.keyboard.down("ArrowLeft")
                becomes("grab.opening", lambda angle: angle < np.radians(97))
                assert run["console.closing_speed"].min() < 0 == run["console.hoisting_speed"].min()
                page.evaluate("dispatchEvent(new Event('blur'))")
                becomes("console.active", lambda active: not active)
                assert run["console.closing_speed"][-1] == 0
                page.keyboard.up("ArrowLeft")

                control(page, "Take the controls").click()
                becomes("console.active", bool)
                page.evaluate("pad.axes[1] = -0.56")  # half of the travel past the dead zone
                becomes("grab.hoisting_winch.speed", lambda speed: speed == approx(-0.75))
                page.close()
                becomes("grab.hoisting_winch.speed", lambda speed: speed == 0)
                codes = [event.code for event in run.events if event.code.startswith("controls")]
                assert codes == ["controls_taken", "controls_released"] * 2
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    finally:
        process.kill()
        process.communicate()
