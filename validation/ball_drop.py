"""How deep a dropped ball sinks: the exponents of Ambroso et al. (2005), arXiv cond-mat/0411231.

The depth d grows as the ball's density to the power 1/2, and as the whole fall H = h + d to the
power 1/3. Both exponents are fitted at once to nine drops, and each must come within 15 %.
"""

from itertools import product

import numpy as np

from validation.harness import SCENARIOS, Check, figure, fill_level, main, run, save_figure

DENSITIES = [700, 1600, 3800]
HEIGHTS = [0.05, 0.1, 0.2]
DIAMETER, GRAVITY, BED_AREA, GLASS_DENSITY = 0.0254, 9.81, 0.12**2, 2500


def drop(density: float, height: float, spot: tuple[float, float]) -> tuple[float, float, float]:
    """The depth that the ball's lowest point reaches, its whole fall, and the bulk density."""
    overrides = {
        "solvers.rig.bodies.ball.density": density,
        "solvers.rig.bodies.ball.position": [*spot, "95.2 mm"],
        "solvers.rig.bodies.ball.velocity": [0, 0, -((2 * GRAVITY * height) ** 0.5)],
    }
    with run(SCENARIOS / "ball_drop.toml", f"drop_{density}_{height}", overrides) as results:
        beads, centre = results.particles("bed", 0), results["rig.ball.z"]
    surface = fill_level(beads.position[:, 2], beads.radius)
    mass = GLASS_DENSITY * 4 / 3 * np.pi * (beads.radius**3).sum()
    depth = surface - (centre[-1] - DIAMETER / 2)
    return depth, height + centre[0] - centre[-1], mass / (BED_AREA * surface)


def validate() -> list[Check]:
    cases = list(product(DENSITIES, HEIGHTS))
    # Each drop meets other beads, so that no single one biases them all.
    spots = np.random.default_rng(0).uniform(-0.008, 0.008, (len(cases), 2)).tolist()
    drops = [drop(*case, spot) for case, spot in zip(cases, spots, strict=True)]
    depth, fall, bulk_density = np.array(drops).T
    density = np.array(cases)[:, 0]
    terms = np.column_stack([np.ones(len(cases)), np.log(density), np.log(fall)])
    (_, of_density, of_fall), residual, *_ = np.linalg.lstsq(terms, np.log(depth))
    errors = np.sqrt(residual / (len(cases) - 3) * np.diag(np.linalg.inv(terms.T @ terms)))
    scale = np.sqrt(density / bulk_density) * DIAMETER ** (2 / 3) * fall ** (1 / 3)
    constant = np.exp(np.log(depth / scale).mean())
    print(f"      standard errors of the exponents: {errors[1]:.3f} and {errors[2]:.3f}")
    print(f"      constant {constant:.3f}, which is 0.14 / mu for mu = {0.14 / constant:.2f}")

    drawing, axes = figure()
    for each in DENSITIES:
        own = density == each
        axes.plot(1e3 * scale[own], 1e3 * depth[own], "o", label=f"ball of {each} kg/m³")
    ends = np.array([0, 1.05e3 * scale.max()])
    axes.plot(ends, constant * ends, "k-", linewidth=0.8, label="exponents 1/2 and 1/3")
    axes.set(xlabel=r"$(\rho_b / \rho)^{1/2} D^{2/3} H^{1/3}$ (mm)", ylabel="depth (mm)")
    axes.legend()
    save_figure(drawing, "ball-drop")
    return [
        Check("exponent of the ball's density", 1 / 2, 0.15 / 2, of_density),
        Check("exponent of the fall", 1 / 3, 0.15 / 3, of_fall),
    ]


if __name__ == "__main__":
    main(validate)
