"""A run that is still going, or that is replaced."""

import shutil

import psutil
import pytest
from pytest import approx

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
    watched,
)


@pytest.mark.slow
def test_a_live_run_grows_in_the_page_and_never_waits_for_it(browser, tmp_path, diorama):
    output = shutil.copy(diorama, tmp_path / "run.h5")
    scenario = diorama_scenario(tmp_path, wait_for=str(tmp_path / "go"))
    with watched(scenario, output, "--force") as (process, url):
        with opened(browser, url) as page:
            page.wait_for_selector('.stage[data-time="0.5"]')
            assert page.locator(".status").text_content() == "running"
            assert page.get_by_text("Take the controls").is_hidden()
            # A viewer that has stopped altogether holds nothing up.
            children = psutil.Process(process.pid).children()
            (viewer,) = [c for c in children if "cosim.viewer.watching" in c.cmdline()]
            assert viewer.nice() == 19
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
