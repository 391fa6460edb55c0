"""Works out a scenario's `[metrics]` from what was recorded."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from cosim import units
from cosim.errors import InputError
from cosim.results import realtime
from cosim.results.recorded import Recorded

OF_A_PORT = ("final", "min", "max", "mean", "integral")
OF_METRICS = ("ratio", "product", "sum", "difference")
VECTORS = {
    "wrench": {"force": (slice(0, 3), "N"), "torque": (slice(3, 6), "N*m")},
    "marker": {"velocity": (slice(7, 10), "m/s"), "angular_velocity": (slice(10, 13), "rad/s")},
}
_PRODUCTS = {("N", "m/s"): "W", ("N*m", "rad/s"): "W", ("Pa", "m^3/s"): "W", ("W", "s"): "J"}
KINDS = (*OF_A_PORT, "duration", "count", *OF_METRICS)


class Metric(NamedTuple):
    value: float
    """NaN if the run gives it none."""
    unit: str
    missing: str = ""
    """Why it has no value."""
    doubt: str = ""
    """Why its value may not be what was meant."""


class _NoValue(Exception):
    pass


def kind_of(definition: Mapping[str, Any]) -> str:
    return next(kind for kind in KINDS if kind in definition)


def product_unit(first: str, second: str) -> str:
    if named := _PRODUCTS.get((first, second)) or _PRODUCTS.get((second, first)):
        return named
    return "*".join(f"({unit})" if "/" in unit else unit for unit in (first, second) if unit)


def combined_unit(kind: str, first: str, second: str) -> tuple[str, float]:
    """The unit of a ratio, sum or difference, and the factor that its second operand needs."""
    if kind == "product":
        return product_unit(first, second), 1.0
    try:
        return "" if kind == "ratio" else first, units.conversion(second, first)[0]
    except InputError:
        if kind != "ratio":
            raise
        below = second if second.isalpha() else f"({second})"
        return f"{first or 1}/{below}" if second else first, 1.0


def evaluate(run: Recorded, definitions: Mapping[str, Mapping[str, Any]]) -> dict[str, Metric]:
    """`definitions` are the scenario's tables, checked, each with its `unit` added."""
    metrics: dict[str, Metric] = {}
    for name, definition in definitions.items():
        try:
            value = float(_value(run, definition, metrics))
            metrics[name] = Metric(value, definition["unit"], doubt=_doubt(run, definition))
        except _NoValue as reason:
            metrics[name] = Metric(math.nan, definition["unit"], str(reason))
    return metrics


def _value(run: Recorded, definition: Mapping[str, Any], earlier: Mapping[str, Metric]) -> float:
    kind = kind_of(definition)
    subject = definition[kind]
    if kind in OF_METRICS:
        for name in subject:
            if earlier[name].missing:
                raise _NoValue(f"{name} has none")
        first, second = (earlier[name].value for name in subject)
        second *= definition["factor"]
        if kind == "ratio" and second == 0:
            raise _NoValue(f"{subject[1]} is zero")
        if kind in ("ratio", "product"):
            return float(first / second if kind == "ratio" else first * second)
        return float(first + second if kind == "sum" else first - second)
    if not len(run.time):
        raise _NoValue("nothing was recorded")
    bounds = subject if kind == "duration" else (definition.get("from"), definition.get("to"))
    start = 0.0 if bounds[0] is None else _time_of(run, bounds[0], -math.inf)
    end = run.time[-1] if bounds[1] is None else _time_of(run, bounds[1], start)
    if end < start:
        raise _NoValue(f"it would end at {end:g} s, before it starts at {start:g} s")
    if kind == "duration":
        return float(end - start)
    if kind == "count":
        return sum(start <= time <= end for time in _times_of_event(run, subject))
    return _of_port(run, kind, subject, start, end, definition)


def _doubt(run: Recorded, definition: Mapping[str, Any]) -> str:
    """Nobody declares events, so a misspelt code can only be told from its likeness to another."""
    code = definition.get("count")
    if code is None or _times_of_event(run, code):
        return ""
    codes = {name for e in run.events for name in (e.code, f"{e.solver}.{e.code}")}
    alike = get_close_matches(code, codes, n=1, cutoff=0.8)
    return f'no event "{code}" occurred, but "{alike[0]}" did' if alike else ""


def _times_of_event(run: Recorded, code: str) -> list[float]:
    return sorted(e.time for e in run.events if code in (e.code, f"{e.solver}.{e.code}"))


def time_of_event(run: Recorded, code: str, not_before: float) -> float:
    """Of the first such event from then on. Raises InputError."""
    try:
        return _time_of(run, code, not_before)
    except _NoValue as reason:
        raise InputError(f"{reason}.") from None


def _time_of(run: Recorded, moment: float | str, not_before: float) -> float:
    if isinstance(moment, str):
        for time in _times_of_event(run, moment):
            if time >= not_before:
                return time
        codes = dict.fromkeys(e.code for e in run.events if e.level == "info")
        after = f" after {not_before:g} s" if not_before > 0 else ""
        raise _NoValue(
            f'the event "{moment}" did not occur{after} (the events: {", ".join(codes) or "none"})'
        )
    time = round(float(run.time[-1]) + moment, 9) if moment < 0 else moment
    if not 0 <= time <= run.time[-1]:
        raise _NoValue(f"{moment:g} s lies outside the run's {run.time[-1]:g} s")
    return time


def _course(run: Recorded, name: str, definition: Mapping[str, Any]) -> tuple[Any, bool]:
    """A number for each row, and whether it holds over the window that ends there, as wrenches,
    means and inputs do. The rest are samples.
    """
    names = [name, *filter(None, [definition.get("times")])]
    kinds = [run._select(each).port.kind for each in names]
    courses, held = [run[each] for each in names], [k in ("wrench", "mean", "input") for k in kinds]
    if part := definition.get("magnitude"):
        columns = slice(None) if part is True else VECTORS[kinds[0]][part][0]
        courses[0] = np.linalg.norm(courses[0].reshape(len(run.time), -1)[:, columns], axis=1)
    if len(courses) == 1:
        return courses[0], held[0]
    if held[0] != held[1]:  # so take the sample in the middle of the window
        sampled = courses[held.index(False)]
        courses[held.index(False)] = (sampled + np.concatenate([sampled[:1], sampled[:-1]])) / 2
    first, second = (course.reshape(len(course), -1) for course in courses)
    return (first * second).sum(axis=1), any(held)


def time_of_extreme(run: Recorded, definition: Mapping[str, Any]) -> float:
    """When a `min` or `max` metric has its value. Raises InputError."""
    try:
        value, start = _value(run, definition, {}), definition.get("from")
        first = 0 if start is None else round(_time_of(run, start, -math.inf) / run.window)
    except _NoValue as reason:
        raise InputError(f"that metric has no value: {reason}.") from None
    values, held = _course(run, definition[kind_of(definition)], definition)
    return float(run.time[first + held + np.argmax(values[first + held :] == value)])


def _of_port(
    run: Recorded, kind: str, name: str, start: float, end: float, definition: Mapping[str, Any]
) -> float:
    if name in realtime.PORTS and name not in run.ports:
        raise _NoValue("run.realtime is not set, so there were no deadlines")
    if name not in run:
        raise _NoValue(f"{name} was not recorded")
    first, last = (round(moment / run.window) for moment in (start, end))
    values, held = _course(run, name, definition)
    values = values[first : last + 1]
    if np.isnan(values).any():
        raise _NoValue(f"{name} was not recorded to the end")
    if "blank" in definition:
        values = values[-1:] if kind == "final" else values
        values = values[values != definition["blank"]]
        if not len(values):
            raise _NoValue(f"{name} had no reading")
    if kind == "final":
        return float(values[-1])
    if len(values) < 2 and (held or kind == "mean"):
        raise _NoValue("it spans no window")
    if kind in ("min", "max"):
        return float(getattr(np, kind)(values[1:] if held else values))
    means = values[1:] if held else (values[1:] + values[:-1]) / 2
    if kind == "integral":
        return float(means.sum() * run.window)
    hann = definition.get("weighting") == "hann"
    weights = np.sin(np.pi * (np.arange(len(means)) + 0.5) / len(means)) ** 2 if hann else None
    return float(np.average(means, weights=weights))
