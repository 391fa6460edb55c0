"""The same study by one worker and by two, from the command's start to its report.

    python benchmarks/study_workers.py [CASES]

Each case pours the cone of the example `lab-tests`, at the library's stiffness.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDY = Path(__file__).resolve().parent.parent / "examples/lab-tests/study.toml"
TARGET = 0.6


def seconds(workers: int, cases: int, *more: str) -> float:
    changes = ["scenario=cone.toml", "solvers.bed.materials.grains.shear_modulus=100 MPa"]
    options = [f"--set={change}" for change in (*changes, f"seeds={cases}", *more)]
    with tempfile.TemporaryDirectory() as folder:
        command = ["cosim", "study", str(STUDY), "-o", folder, f"--workers={workers}", *options]
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", *command, "-q"], check=True, stdout=subprocess.PIPE)
        return time.perf_counter() - began


def main(cases: int = 4) -> int:
    # The engine compiles on first use.
    seconds(1, 1, "run.duration=20 ms", "solvers.bed.gauges=", "metrics.angle.final=bed.mass")
    one, two = seconds(1, cases), seconds(2, cases)
    print(f"{cases} cases: one worker {one:.1f} s, two workers {two:.1f} s, ratio {two / one:.2f}")
    met = two / one <= TARGET
    print(f"target {TARGET}: {'met' if met else 'MISSED'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
