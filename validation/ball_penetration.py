"""A steel ball shot into 25,000 beads (Dosta et al. 2024), as a particle and as a coupled body.

The reference is a third party's re-run of the case in LIGGGHTS and in MUSEN, from
computational-chemical-engineering/peclet-examples. The scenario starts 20 ms into the case, at the
end of the ball's free flight, and stops at 30 ms, after which the codes part ways.
"""

import numpy as np

from validation.harness import Check, data_folder, figure, main, run, save_figure

RELEASE_HEIGHT_MM, START_MS = 60, 20
TIMES_MS = [20, 25, 30]
DISPLACEMENT_MM = {"LIGGGHTS": [-102.2, -124.1, -138.4], "MUSEN": [-102.0, -123.9, -138.0]}
TOLERANCE_MM = 1.5

AS_A_PARTICLE = {
    "solvers.rig": None,
    "couplings": None,
    "metrics": None,
    "run.frames": "0.5 ms",
    "solvers.bed.contacts.steel.steel": {"restitution": 0.6, "friction": 0.5},
    "solvers.bed.particles.ball": {
        "material": "steel",
        "diameter": "20 mm",
        "positions": [[0, 0, "-41.96 mm"]],
        "velocity": [0, 0, -5.196],
    },
}


def validate() -> list[Check]:
    scenario = data_folder("ball-penetration") / "scenario.toml"
    with run(scenario, "ball_coupled", {}) as results:
        paths = {"coupled body": (results.time, results["rig.ball.z"])}
    with run(scenario, "ball_particle", AS_A_PARTICLE) as results:
        frames = [results.particles("bed", n) for n in range(len(results.frame_times))]
        heights = np.array([frame.position[frame.radius.argmax(), 2] for frame in frames])
        paths["particle"] = (results.frame_times, heights)

    drawing, axes = figure()
    checks = []
    for (name, (time, height)), style in zip(paths.items(), ("-", "--"), strict=True):
        time_ms, moved_mm = START_MS + 1e3 * time, 1e3 * height - RELEASE_HEIGHT_MM
        axes.plot(time_ms, moved_mm, style, label=f"cosim, {name}")
        for when, expected in zip(TIMES_MS[1:], DISPLACEMENT_MM["LIGGGHTS"][1:], strict=True):
            found = float(np.interp(when, time_ms, moved_mm))
            checks.append(Check(f"{name} at {when} ms, mm", expected, TOLERANCE_MM, found))
    for (code, displacement), mark in zip(DISPLACEMENT_MM.items(), "ox", strict=True):
        axes.plot(TIMES_MS, displacement, f"k{mark}", fillstyle="none", label=code)
    axes.set(xlabel="time (ms)", ylabel="displacement of the ball (mm)")
    axes.legend()
    save_figure(drawing, "ball-penetration")
    return checks


if __name__ == "__main__":
    main(validate)
