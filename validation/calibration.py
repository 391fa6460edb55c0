"""The example `calibrate-repose`, whole: a known friction from the angle that it gives.

The two mean angles differ by up to a degree and a half by chance, which is a fifth of the friction.
"""

import tempfile
from statistics import fmean

import cosim
from validation.harness import ROOT, Check, main

EXAMPLE = ROOT / "examples" / "calibrate-repose"
FRICTION = 0.25


def validate() -> list[Check]:
    with tempfile.TemporaryDirectory() as folder:
        truth = {"solvers.bed.contacts.grains.grains.friction": FRICTION}
        measured = cosim.run_study(EXAMPLE / "measure.toml", folder, truth)
        angle = fmean(case["metrics"]["angle"] for case in measured.cases)
        found = cosim.run_study(EXAMPLE / "study.toml", folder, {"goal.targets.angle.value": angle})
    print(found.text)
    return [Check("friction", FRICTION, 0.2 * FRICTION, found.best["friction"])]


if __name__ == "__main__":
    main(validate)
