"""Runs of the `grab-dig` example, shared by the studies of the dig."""

import json
import os
from functools import cache
from statistics import fmean, stdev
from typing import Any

from validation import harness

SCENARIO = harness.ROOT / "examples" / "grab-dig" / "scenario.toml"
KEYS = {
    "seed": "run.seed",
    "window": "run.step",
    "sleep": "solvers.bulk.sleep",
    "engine": "solvers.bulk.engine",
    "ranks": "solvers.bulk.ranks",
    "multibody": "solvers.grab.engine",
    "start": "solvers.grab.scissors_grab.hinge_position.0",
    "diameter": "solvers.bulk.particles.pellets.diameter",
    "modulus": "solvers.bulk.materials.pellets.shear_modulus",
}


def dig(seed: int = 1, sleep: bool = False, **changes: Any) -> dict[str, float]:
    """The metrics of one whole cycle. `reference=True` takes the reference bed."""
    return _dig(tuple(sorted({"seed": seed, "sleep": sleep, **changes}.items())))


@cache
def _dig(changes: tuple[tuple[str, Any], ...]) -> dict[str, float]:
    """With COSIM_REUSE set, earlier results stand, so that a long study can go on later."""
    name = "dig_" + "_".join(f"{key}={value}" for key, value in changes)
    kept = harness.OUTPUT / f"{name}.json"
    if not (os.environ.get("COSIM_REUSE") and kept.exists()):
        kept.write_text(json.dumps(_measure(name, changes), indent=1))
    return json.loads(kept.read_text())


def _measure(name: str, changes: tuple[tuple[str, Any], ...]) -> dict[str, float]:
    overrides = {KEYS[key]: value for key, value in changes if key in KEYS} | {"run.frames": None}
    if dict(changes).get("reference"):
        overrides["solvers.bulk.particles.pellets.file"] = harness.data_folder("grab") / "bed.csv"
    began = _processor_seconds()
    with harness.run(SCENARIO, name, overrides) as run:
        summary, bed = run.summary(), run.particles("bulk", 0)
        energy = summary["couplings"]["dig"]
        surface = harness.fill_level(bed.position[:, 2], bed.radius)
        rows = {event.code: round(event.time / run.window) for event in run.events}
        closing = slice(rows["closing"], rows["closed"])
        return run.metrics | {
            "closing_force": float(run["grab.closing_rope.tension"][closing].mean()),
            "digging_work": -float(run["run.dig.work"][rows["closed"]]),
            "lip_depth": surface - run.metrics["lowest_lip_height"],
            "surface": surface,
            "residual_share": energy["energy_residual"] / energy["work_exchanged"],
            "mean_overlap": float(run["bulk.mean_overlap"].max()),
            "grains": len(bed.id),
            "bed_mass": float(run["bulk.mass"][0]),
            "seconds": _processor_seconds() - began,
            "awake_share": float((run["bulk.awake"] / run["bulk.count"]).mean()),
        }


def _processor_seconds() -> float:
    """Of this process and of its children that have ended."""
    return sum(os.times()[:4])


def mean(digs: list[dict[str, float]], metric: str, label: str = "") -> float:
    values = [one[metric] for one in digs]
    if label:
        scatter = f" (standard deviation {stdev(values):.4g})" if len(values) > 1 else ""
        listed = ", ".join(f"{value:.5g}" for value in values)
        print(f"      {label}, {metric}: {listed}; mean {fmean(values):.5g}{scatter}", flush=True)
    return fmean(values)


def within(what: str, reference: float, share: float, result: float) -> harness.Check:
    return harness.Check(what, reference, share * reference, result)


def plot_payloads(
    axes: Any, places: list[float], studies: list[list[dict[str, float]]], limit: float
) -> None:
    """Each bed's payload and their mean, with the place where the warning begins."""
    for place, digs in zip(places, studies, strict=True):
        axes.plot([place] * len(digs), [one["payload"] / 1e3 for one in digs], "C0.", alpha=0.5)
    axes.plot(places, [mean(digs, "payload") / 1e3 for digs in studies], "C0-", label="mean")
    axes.axvline(limit, color="k", linestyle=":", label="limit of the warning")
    axes.set(ylabel="payload (t)")
    axes.legend()
