"""The angle of repose of pellets at coarse-graining factors 1 and 2, by a ledge test.

Grains twice as large must stand within 2 degrees of the true ones, as means over several beds.
"""

import numpy as np
from numpy.typing import NDArray

from cosim import RunError
from validation.harness import (
    SCENARIOS,
    Check,
    figure,
    fill_level,
    main,
    run,
    save_figure,
    standard_error,
)

BEDS_AT_FACTOR = {1: 2, 2: 6}
EDGES = np.linspace(0.04, 0.36, 9)  # of the strips along the slope, clear of wall and sill
STILL_FLOWING = 0.01  # the share of the pile that it loses in the last second
MIDDLES = (EDGES[1:] + EDGES[:-1]) / 2


def surface(factor: int, seed: int) -> NDArray[np.float64]:
    overrides = {"solvers.bed.coarse_graining": factor, "run.seed": seed}
    with run(SCENARIOS / "ledge.toml", f"ledge_{factor}_{seed}", overrides) as results:
        pile, mass = (
            results.particles("bed"),
            results["bed.mass"][results.time >= results.time[-1] - 1],
        )
    if mass[0] - mass[-1] > STILL_FLOWING * mass[-1]:
        raise RunError(f"the pile of factor {factor} and seed {seed} still flows: run it longer.")
    strip = np.digitize(pile.position[:, 0], EDGES) - 1
    members = [strip == n for n in range(len(MIDDLES))]
    return np.array([fill_level(pile.position[own, 2], pile.radius[own]) for own in members])


def validate() -> list[Check]:
    drawing, axes = figure()
    mean_angle = {}
    for colour, (factor, beds) in enumerate(BEDS_AT_FACTOR.items()):
        surfaces = np.array([surface(factor, seed) for seed in range(beds)]).T
        angles = np.degrees(np.arctan(-np.polyfit(MIDDLES, surfaces, 1)[0]))
        mean_angle[factor] = angles.mean()
        text = f"factor {factor}: {angles.mean():.1f}° ± {standard_error(angles):.1f}°"
        print(f"      {text} (standard error, {beds} beds)")
        axes.plot(MIDDLES, surfaces, f"C{colour}.", markersize=3)
        axes.plot(MIDDLES, surfaces.mean(axis=1), f"C{colour}-", label=text)
    axes.set(xlabel="distance from the back wall (m)", ylabel="surface (m)", aspect="equal")
    axes.legend()
    save_figure(drawing, "repose")
    return [Check("angle at factor 2, against factor 1, degrees", mean_angle[1], 2, mean_angle[2])]


if __name__ == "__main__":
    main(validate)
