"""Writes log.csv: SYNTHETIC measurements of an empty grab, as a crane's logger would save them.

python make_log.py [FILE]
"""

import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

import cosim

DRUM_RADIUS = 0.6  # m
# The sensors are illustrative.
SPEED_STEP = 0.5  # rpm: the least change that the drum's encoder reports
TORQUE_NOISE = 1.0  # kN m

here = Path(__file__).parent
with (
    tempfile.TemporaryDirectory() as folder,
    cosim.run(here / "crane.toml", Path(folder, "crane.h5")) as crane,
):
    times = crane.time
    rpm = crane["grab.closing_winch.speed"] / DRUM_RADIUS * 60 / (2 * np.pi)
    torque = crane["grab.closing_winch.torque"] / 1000

rpm = SPEED_STEP * np.round(rpm / SPEED_STEP)
torque = torque + np.random.default_rng(0).normal(0, TORQUE_NOISE, len(times))

lines = ["SYNTHETIC data, made by make_log.py;;", "Time;Closing drum [rpm];Closing torque [kNm]"]
for row, time in enumerate(times):
    stamp = datetime(2024, 5, 2, 9, 15) + timedelta(seconds=time)
    dropped = 700 <= row < 720  # the torque sensor drops out
    cells = [f"{stamp:%S.%f}"[:-4], f"{rpm[row]:.1f}", "" if dropped else f"{torque[row]:.2f}"]
    lines.append(f"{stamp:%d.%m.%Y %H:%M}:" + ";".join(cells).replace(".", ","))

output = Path(sys.argv[1]) if len(sys.argv) > 1 else here / "log.csv"
output.write_text("\r\n".join(lines) + "\r\n", "utf-8-sig", newline="")
print(f"Wrote {output}.")
