"""How the viewer copes with half a million particles, drawn without a graphics card.

    python benchmarks/viewer_large.py [--run RUN.h5] [--picture FILE.png]

It records a made-up swell (1.3 GB, kept if --run names it), starts `cosim view`, opens the page in
Chromium at 1280 x 720 and steps through every frame. The peer is `Run.particles`, reading the same.
"""

import argparse
import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

import cosim

SIDES, RADIUS, FRAMES = (125, 100, 40), 0.01, 30
LONGEST_OPENING, MOST_GROWTH = 10.0, 1.25
STEP = """async () => {
    const stage = document.querySelector(".stage"), before = stage.dataset.time;
    document.querySelector("[aria-label='Step forward']").click();
    while (stage.dataset.time === before) await new Promise((resolve) => setTimeout(resolve, 5));
}"""


class Swell(cosim.Solver):
    """The fields of a bulk solver, in an engine's scattered order."""

    def declare(self, ports):
        self.position = ports.field("position", "m", 3, kind="points")
        self.velocity = ports.field("velocity", "m/s", 3, of="position")
        random, count = np.random.default_rng(0), np.prod(SIDES)
        ids = random.permutation(count)
        self.rest = 2 * RADIUS * np.column_stack(np.unravel_index(ids, SIDES))
        self.rest += random.uniform(-0.2, 0.2, (count, 3)) * RADIUS
        ports.field("id", dtype=np.int64, of="position").value = ids
        ports.field("spin", "rad/s", 3, of="position").value = random.random((count, 3))
        ports.field("radius", "m", of="position").value = random.uniform(0.8, 1, count) * RADIUS
        self.time = 0.0

    def step(self, time, window):
        self.time = time + window

    def frame(self):
        x, y, z = self.rest.T
        phase = 6 * np.hypot(x - 0.8, y - 0.8) - 4 * self.time
        self.position.value = self.rest + np.outer(0.15 * z * np.sin(phase), (0, 0, 1))
        self.velocity.value = np.outer(-0.6 * z * np.cos(phase), (0, 0, 1))


def record(folder: Path, path: Path) -> None:
    (folder / "swell.toml").write_text(f"""format = 1
run = {{ duration = {(FRAMES - 1) / 10}, step = 0.1, frames = 0.1 }}
solvers.bed.class = '{Path(__file__).resolve()}:Swell'
""")
    cosim.run(folder / "swell.toml", path).close()


def timed(action, *arguments) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def browser_memory() -> int:
    """What its processes have to themselves."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            total += process.memory_full_info().uss if "chrom" in process.name().lower() else 0
    return total


def measure(path: Path, picture: Path | None) -> bool:
    from cosim.viewer.pictures import headless_browser

    with cosim.open(path) as run:
        reading = statistics.median(timed(run.particles, "bed", n) for n in range(0, FRAMES, 6))
    command = [sys.executable, "-m", "cosim", "view", path, "--no-browser"]
    with headless_browser() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        started = time.perf_counter()
        with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                page.goto(server.stdout.readline().split()[1].decode())
                page.wait_for_selector(".stage[data-time]", timeout=300_000)
                opening = time.perf_counter() - started
                steps, memory = [], []
                for _ in range(FRAMES - 1):
                    steps.append(timed(page.evaluate, STEP))
                    memory.append((server.memory_info().rss, browser_memory()))
                if picture:
                    page.wait_for_selector(".stage[aria-busy=false]", timeout=300_000)
                    page.screenshot(path=picture)
            finally:
                server.kill()
    step = statistics.median(steps)
    early, late = (np.max(half, axis=0) / 1e6 for half in np.array_split(memory, 2))
    print(f"{np.prod(SIDES):,} particles in {FRAMES} frames: {path.stat().st_size / 1e9:.2f} GB")
    print(f"from the command to the first picture: {opening:.1f} s")
    print(f"a step to the next frame: {step:.2f} s, {step / reading:.1f} times Run.particles")
    for name, before, after in zip(("server", "browser"), early, late, strict=True):
        print(f"{name}: at most {before:.0f} MB in the first half, {after:.0f} MB in the second")
    return opening <= LONGEST_OPENING and bool((late <= MOST_GROWTH * early).all())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", type=Path)
    parser.add_argument("--picture", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = options.run or Path(folder, "swell.h5")
        if not path.exists():
            record(Path(folder), path)
        met = measure(path, options.picture)
    targets = f"targets of {LONGEST_OPENING:g} s and at most {MOST_GROWTH} times the memory"
    print(f"{targets}: {'met' if met else 'MISSED'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
