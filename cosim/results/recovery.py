"""Closes the file of a run whose recorder was killed, so that any HDF5 program opens it."""

from pathlib import Path

import h5py

from cosim.errors import InputError
from cosim.results import layout


def recover(path: Path) -> bool:
    """Replace the file by a copy of its committed rows. False if it was closed already."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with layout.open_results(path) as source:
            if layout.status_of(source) == "running":
                raise InputError(f"{path}: the run is still going. Stop it, or wait a few seconds.")
            if layout.STATUSES[source["status"][0]] != "running":
                return False
            with h5py.File(draft, "w", libver=("v110", "v110")) as target:
                layout.copy_committed(source, target, layout.committed_rows(source))
                target["status"][0] = layout.STATUSES.index("interrupted")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True
