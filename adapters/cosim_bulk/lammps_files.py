"""The text formats of LIGGGHTS and LAMMPS for spheres: dumps and data files."""

import re
from collections.abc import Sequence

import numpy as np

from cosim import InputError
from cosim_bulk.scene import Floats, Particles

Columns = dict[str, Floats]
"""By the names of a particle table, and perhaps `type`, `mass` and `density`."""

_FROM_DUMP = {"omegax": "wx", "omegay": "wy", "omegaz": "wz"}
_ATOM = ("id", "type", "diameter", "density", "x", "y", "z")
_VELOCITY = ("id", "vx", "vy", "vz", "wx", "wy", "wz")


def is_dump(text: str) -> bool:
    return text[:200].lstrip().startswith("ITEM:")


def is_data(text: str) -> bool:
    return bool(re.search(r"(?m)^\s*\d+\s+atoms\b", text[:5000]))


def read_dump(name: str, text: str) -> tuple[Columns, list[int]]:
    """The last snapshot, and the line of each of its rows."""
    start = max(text.rfind("ITEM: NUMBER OF ATOMS"), 0)
    offset = text.count("\n", 0, start) + 1
    lines = text[start:].split("\n")
    heads = {line.split()[1]: n for n, line in enumerate(lines) if re.match(r"ITEM: \w", line)}
    if not {"NUMBER", "ATOMS"} <= set(heads) or not lines[1].strip().isdigit():
        raise InputError(f"{name} is a dump, but not of atoms. Write it with `dump custom`.")
    first, names = heads["ATOMS"] + 1, lines[heads["ATOMS"]].split()[2:]
    numbers = list(range(offset + first, offset + first + int(lines[1])))
    rows = lines[first : first + len(numbers)]
    columns = _columns(name, rows, numbers, [_FROM_DUMP.get(column, column) for column in names])
    for line, axis in enumerate("xyz", heads.get("BOX", 0) + 1):
        if axis not in columns and f"{axis}u" in columns:
            columns[axis] = columns[f"{axis}u"]
        elif axis not in columns and f"{axis}s" in columns and "BOX" in heads:
            if "xy" in lines[heads["BOX"]]:
                raise InputError(f"{name} has positions scaled in a tilted box. Dump x y z.")
            ends = _columns(name, [lines[line]], [offset + line], ["low", "high"])
            columns[axis] = ends["low"] + columns[f"{axis}s"] * (ends["high"] - ends["low"])
    if not {"x", "y", "z"} <= set(columns) or not {"radius", "diameter"} & set(columns):
        raise InputError(
            f"{name} has the columns {' '.join(names)}. Dump it again with x y z radius."
        )
    return columns, numbers


def read_data(name: str, text: str) -> tuple[Columns, list[int]]:
    """The atoms of `atom_style granular` or `sphere`, and the line of each."""
    sections: dict[str, tuple[list[str], list[int]]] = {"": ([], [])}
    rows, numbers = sections[""]
    for number, line in enumerate(text.split("\n")[1:], 2):
        content = line.partition("#")[0].strip()
        if content[:1].isupper():
            rows, numbers = sections[content] = [], []
        elif content:
            rows.append(content)
            numbers.append(number)
    counts = [int(row.split()[0]) for row in sections[""][0] if re.fullmatch(r"\d+\s+atoms", row)]
    rows, numbers = sections.get("Atoms", ([], []))
    if counts != [len(rows)] or not rows:
        raise InputError(
            f"{name} announces {sum(counts):,} atoms, but its Atoms section has {len(rows):,}."
        )
    has_images = len(rows[0].split()) == len(_ATOM) + 3
    columns = _columns(name, rows, numbers, _ATOM + ("ix", "iy", "iz") * has_images)
    if "Velocities" in sections:
        motion = _columns(name, *sections["Velocities"], _VELOCITY)
        if not np.array_equal(np.sort(motion["id"]), np.unique(columns["id"])):
            raise InputError(f"{name}: its Velocities section does not have each atom once.")
        order = np.argsort(motion["id"])
        row = order[np.searchsorted(motion["id"][order], columns["id"])]
        columns |= {column: values[row] for column, values in motion.items()}
    return columns, numbers


def _columns(name: str, rows: list[str], lines: list[int], names: Sequence[str]) -> Columns:
    found = sum(bool(row.strip()) for row in rows)
    if found < len(lines) or not found:
        raise InputError(f"{name} announces {len(lines):,} atoms, but has {found:,}.")
    numeric = [n for n, column in enumerate(names) if column != "element"]
    for line, row in zip(lines, rows, strict=True):
        if len(row.split()) != len(names):
            raise InputError(
                f"{name}, line {line}: it has {len(row.split())} values, where these "
                f"{len(names)} are due: {' '.join(names)}."
            )
    try:
        values = np.loadtxt(rows, usecols=numeric, ndmin=2)
    except ValueError:
        values = np.array([[_number(row.split()[n]) for n in numeric] for row in rows])
    for index, column in np.argwhere(~np.isfinite(values))[:1]:
        cell = rows[index].split()[numeric[column]]
        raise InputError(f'{name}, line {lines[index]}: "{cell}" is not a number.')
    return {names[n]: values[:, column] for column, n in enumerate(numeric)}


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def dump_text(particles: Particles) -> str:
    bounds = "".join(f"{low!r} {high!r}\n" for low, high in _bounds(particles))
    return (
        f"ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n{len(particles)}\n"
        f"ITEM: BOX BOUNDS ff ff ff\n{bounds}"
        "ITEM: ATOMS id type x y z vx vy vz omegax omegay omegaz radius\n"
    ) + _rows(
        *(particles.id + 1, particles.material + 1),
        *(*particles.position.T, *particles.velocity.T, *particles.spin.T, particles.radius),
    )


def data_text(particles: Particles, density: Floats) -> str:
    """`density` is each particle's."""
    bounds = zip(_bounds(particles), "xyz", strict=True)
    number = particles.id + 1
    return (
        f"Spheres in SI units, written by cosim\n\n{len(particles)} atoms\n"
        f"{particles.material.max(initial=0) + 1} atom types\n\n"
        + "".join(f"{low!r} {high!r} {axis}lo {axis}hi\n" for (low, high), axis in bounds)
        + "\nAtoms\n\n"
        + _rows(
            number, particles.material + 1, 2 * particles.radius, density, *particles.position.T
        )
        + "\nVelocities\n\n"
        + _rows(number, *particles.velocity.T, *particles.spin.T)
    )


def _bounds(particles: Particles) -> list[tuple[float, float]]:
    if not len(particles):
        return [(0.0, 1.0)] * 3
    reach = particles.radius[:, None]
    low, high = (particles.position - reach).min(axis=0), (particles.position + reach).max(axis=0)
    return list(zip(low.tolist(), high.tolist(), strict=True))


def _rows(*columns: np.ndarray) -> str:
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return "".join(" ".join(map(repr, row)) + "\n" for row in rows)
