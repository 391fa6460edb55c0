"""`cosim.export`: a run in the format that the output's name asks for."""

import asyncio
import contextlib
import math
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from cosim.errors import InputError
from cosim.results import paraview, spreadsheets
from cosim.results.contents import Contents
from cosim.results.saving import saving, span_of
from cosim.scenario.view import read_view
from cosim.units import parse_quantity
from cosim.viewer import robot_files
from cosim.viewer.following import Follower
from cosim.viewer.replay import Replay

_LOOK = ("cameras", "color", "ends", "surface", "map", "clip", "show", "hide", "size", "scenario")
_APPLYING = {
    "signals": ("signals", "start", "end", "every"),
    "events": ("events", "start", "end"),
    "particles": ("particles", "time"),
    ".vtkhdf": ("start", "end", "every"),
    ".png": ("time", *_LOOK),
    ".mp4": ("start", "end", "fps", "speed", *_LOOK),
    ".urdf": ("root",),
    ".val": ("signals", "start", "end"),
    ".taught": ("signals",),
}
_FLAGS = {"signals": "signal", "cameras": "camera", "start": "from", "end": "to"}
_CLIP = re.compile(r"\s*([xyz])\s*([<>])(.+)")
_LARGEST_SIDE, _MOST_PICTURES = 4096, 100_000


@dataclass(frozen=True)
class Options:
    """The options of `cosim export`. Times are seconds, or texts with a unit."""

    signals: Sequence[str] = ()
    events: bool = False
    particles: str | None = None
    start: float | str | None = None
    end: float | str | None = None
    every: int = 1
    time: float | str | None = None
    cameras: Sequence[str] = ()
    color: str | None = None
    ends: str | None = None
    surface: str | None = None
    map: str | None = None
    clip: str | None = None
    show: Sequence[str] = ()
    hide: Sequence[str] = ()
    size: str | None = None
    root: str | None = None
    fps: int = 30
    speed: float = 1.0
    scenario: str | os.PathLike[str] | None = None

    def seconds(self, name: str) -> float | None:
        value = getattr(self, name)
        try:
            seconds = parse_quantity(value, "s") if isinstance(value, str) else value
        except InputError as error:
            raise InputError(f"{_flag(name)} {value}: {error}") from None
        return None if seconds is None else float(seconds)


def export(
    results: str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    force: bool = False,
    progress: bool = False,
    **options: Any,
) -> list[str]:
    """Write the kind of file that `output` names, and return remarks. `options` are the command's,
    with `signals`, `cameras`, `start` and `end` for `--signal`, `--camera`, `--from` and `--to`.
    """
    asked, path = Options(**options), Path(output)
    kind = _kind(path, asked)
    if kind == ".urdf":
        return robot_files.write_urdf(Path(results), path, asked.root, force)
    view = read_view(Path(asked.scenario)) if asked.scenario else None
    with contextlib.ExitStack() as stack:
        if kind in ("signals", "events", "particles"):
            run = stack.enter_context(Contents(Path(results)))
            return _table(run, stack.enter_context(saving(path, run.path, force)), kind, asked)
        if kind in (".val", ".taught"):
            run = stack.enter_context(Contents(Path(results)))
            draft = stack.enter_context(saving(path, run.path, force))
            span = asked.seconds("start"), asked.seconds("end")
            return _unfinished(run) + robot_files.write_program(run, draft, asked.signals, *span)
        follower = stack.enter_context(contextlib.closing(Follower(Path(results), view)))
        replay = follower.open()
        draft = stack.enter_context(saving(path, replay.run.path, force))
        remarks = _unfinished(replay.run) + replay.warnings
        if kind == ".vtkhdf":
            paraview.write_vtkhdf(replay.run, draft, _moments(replay, asked)[:: asked.every])
            return remarks + _without_frames(replay.run)
        remarks += _without_frames(replay.run) * (kind == ".mp4")
        draw = partial(_pictures, follower, replay, draft, asked, progress)
        if not _is_in_an_event_loop():
            return remarks + draw()
        with ThreadPoolExecutor(1) as thread:  # Playwright refuses a notebook's own thread
            return remarks + thread.submit(draw).result()


def _is_in_an_event_loop() -> bool:
    with contextlib.suppress(RuntimeError):
        return asyncio.get_running_loop().is_running()
    return False


def _kind(path: Path, asked: Options) -> str:
    kind = path.suffix.lower()
    if kind == ".csv":
        kind = "events" if asked.events else "particles" if asked.particles else "signals"
    if kind not in _APPLYING:
        raise InputError(
            f"{path}: the name must end in .csv, .vtkhdf, .png or .mp4; "
            "or for a robot, in .val, .taught or .urdf."
        )
    for option in fields(asked):
        value = getattr(asked, option.name)
        if option.name not in _APPLYING[kind] and value not in (option.default, []):
            what = f"a {kind} file" if kind[0] == "." else f"a table of {kind}"
            raise InputError(f"{_flag(option.name)} does not apply to {what}. Leave it out.")
    for name in ("every", "fps", "speed"):
        if not 0 < getattr(asked, name) < math.inf:
            raise InputError(f"--{name} must be more than 0.")
    return kind


def _table(run: Contents, draft: Path, kind: str, asked: Options) -> list[str]:
    start, end = asked.seconds("start"), asked.seconds("end")
    if kind == "events":
        spreadsheets.write_events(run, draft, start or 0.0, math.inf if end is None else end)
    elif kind == "signals":
        rows = span_of(run.time, start, end, "rows")[:: asked.every]
        spreadsheets.write_signals(run, draft, asked.signals, rows)
    else:
        frame, remarks = _nearest(run.frame_times, asked.seconds("time"))
        spreadsheets.write_particles(run, draft, asked.particles or "", frame)
        return _unfinished(run) + remarks
    return _unfinished(run)


def _pictures(
    follower: Follower, replay: Replay, draft: Path, asked: Options, progress: bool
) -> list[str]:
    from cosim.viewer import pictures

    is_film = draft.suffix.lower() == ".mp4"
    look = {name: getattr(asked, name) for name in _LOOK if name != "scenario"}
    look |= {"clip": _clip(asked.clip), "size": _size(asked.size, is_film), "isFilm": is_film}
    look["ends"] = _ends(asked.ends)
    moments = _moments(replay, asked)
    if not is_film:
        moment, remarks = _nearest(moments, asked.seconds("time"))
        with pictures.studio(follower, look) as draw:
            draft.write_bytes(draw(float(moments[moment])))
        return remarks
    pictures.find_ffmpeg()
    interval = asked.speed / asked.fps
    count = math.floor((moments[-1] - moments[0]) / interval + 1e-6) + 1
    if count > _MOST_PICTURES:
        raise InputError(f"that film would have {count:,} pictures. Raise --speed.")
    with pictures.studio(follower, look) as draw:
        times = (moments[0] + interval * np.arange(count)).tolist()
        pictures.write_film(draft, draw, times, asked.fps, progress)
    short = f"The film lasts {count / asked.fps:.2g} s. A lower --speed makes it longer."
    return [short] if count < asked.fps else []


def _moments(replay: Replay, asked: Options) -> Any:
    times = replay.run.time[replay.rows]
    span = span_of(times, asked.seconds("start"), asked.seconds("end"), "frames")
    return times[span.start : span.stop]


def _nearest(times: Any, time: float | None) -> tuple[int, list[str]]:
    """The last, if no time is given."""
    span_of(times, None, None, "frames")
    if time is None:
        return len(times) - 1, []
    if not -1e-10 <= time <= times[-1] + 1e-10:
        raise InputError(f"--time {time:g} s lies outside the run, which ends at {times[-1]:g} s.")
    index = int(np.abs(times - time).argmin())
    remark = f"It shows {times[index]:g} s, the nearest frame to {time:g} s."
    return index, [remark] if abs(times[index] - time) > 1e-10 else []


def _clip(text: str | None) -> dict[str, Any] | None:
    if text is None:
        return None
    try:
        if not (match := _CLIP.fullmatch(text)):
            raise InputError('say which side stays, such as "y>0" or "z<1.5 m".')
        position = parse_quantity(match[3], "m")
    except InputError as error:
        raise InputError(f"--clip {text}: {error}") from None
    return {"axis": match[1], "keepsAbove": match[2] == ">", "position": position}


def _ends(text: str | None) -> list[float] | None:
    if text is None:
        return None
    with contextlib.suppress(ValueError):
        low, high = map(float, text.split("to"))
        if -math.inf < low < high < math.inf:
            return [low, high]
    raise InputError(f'--ends {text}: give two rising numbers in SI, such as "0 to 0.6".')


def _size(text: str | None, is_film: bool) -> list[int]:
    if text is None:
        return [1280, 720] if is_film else [1920, 1080]
    match = re.fullmatch(r"(\d+)x(\d+)", text)
    sides = [int(side) for side in match.groups()] if match else [0]
    if not all(100 <= side <= _LARGEST_SIDE for side in sides):
        raise InputError(
            f'--size {text}: write it like "1920x1080", each from 100 to {_LARGEST_SIDE}.'
        )
    if is_film and any(side % 2 for side in sides):
        raise InputError(f"--size {text}: a film's sides must be even numbers.")
    return sides


def _unfinished(run: Contents) -> list[str]:
    if run.status == "finished":
        return []
    return [f"The run is not whole: it is {run.status}, at {run.time[-1:].sum():g} s."]


def _without_frames(run: Contents) -> list[str]:
    if run.has_frames or not run.fields:
        return []
    return [
        "Particles, ropes and maps were recorded at the start and the end alone, so they stand "
        "still while the bodies move. Set run.frames."
    ]


def _flag(name: str) -> str:
    return f"--{_FLAGS.get(name, name)}"
