"""The shape of a results file, shared by its writer and its reader.

SWMR allows no new datasets and no variable-length appends. So whatever grows is a *table*: a group
with a `committed` row count, whose datasets have a row each. A *ragged* column is a subgroup with
flat `values` and the `ends` of each row in them.
"""

import math
import struct
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

import h5py
import numpy as np
from numpy.typing import DTypeLike

from cosim.errors import InputError
from cosim.results.records import Status

FORMAT = 1
TABLES = ("windows", "energy", "frames", "events", "messages", "output")
STATUSES: tuple[Status, ...] = get_args(Status)
COMMIT_INTERVAL = 0.5
_STALE_AFTER = 5.0
_COPY_BYTES = 1 << 25
# HDF5's superblock of version 3 with 8-byte addresses: its start, its flags and the file's end.
_SUPERBLOCK, _SIGNATURE = struct.Struct("<11sB16xQ"), b"\x89HDF\r\n\x1a\n\x03\x08\x08"
_UNWRITTEN_BYTES = 1 << 16  # that a writer may have reserved at the end, and not filled yet


def open_results(path: Path) -> Any:
    """Open a finished, live or killed file for reading."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such results file.")
    try:
        _refuse_truncated(path)
        file = h5py.File(path, "r", swmr=True)
    except OSError as error:
        if h5py.is_hdf5(path):
            raise InputError(
                f"{path}: it is damaged or locked by another program: {error}"
            ) from None
        raise InputError(f"{path}: this is not a results file. `cosim run` writes them.") from None
    version = file.attrs.get("cosim_format")
    if version != FORMAT:
        file.close()
        raise InputError(
            f"{path}: this HDF5 file was not written by cosim."
            if version is None
            else f"{path}: it has format {version}, and this cosim reads {FORMAT}. Upgrade cosim."
        )
    return file


def _refuse_truncated(path: Path) -> None:
    """A SWMR reader takes a missing end for one not yet written, and waits for it without end."""
    left_open, end = _superblock(path)
    size = path.stat().st_size
    if end > size + _UNWRITTEN_BYTES * left_open:
        raise InputError(f"{path}: it is cut short, at {size:,} of {end:,} bytes. Copy it again.")


def is_left_open(path: Path) -> bool:
    """Whether HDF5's mark of a writer is on the file, which keeps ordinary readers out."""
    return _superblock(path)[0]


def _superblock(path: Path) -> tuple[bool, int]:
    with path.open("rb") as file:
        head = file.read(_SUPERBLOCK.size)
    signature, flags, end = _SUPERBLOCK.unpack(head.ljust(_SUPERBLOCK.size))
    return (bool(flags), end) if signature == _SIGNATURE else (False, 0)


def fresh(dataset: Any) -> Any:
    """The dataset as a live writer has last flushed it."""
    dataset.refresh()
    return dataset


def status_of(file: Any) -> Status:
    status = STATUSES[fresh(file["status"])[0]]
    stale = time.time() - fresh(file["heartbeat"])[0] > _STALE_AFTER
    return "interrupted" if status == "running" and stale else status


def committed_rows(file: Any) -> dict[str, int]:
    return {table: int(fresh(file[table]["committed"])[0]) for table in TABLES}


def growing(group: Any, name: str, dtype: DTypeLike, row: tuple[int, ...], chunk: int) -> Any:
    """An empty dataset that grows by rows, in chunks of about `chunk` bytes."""
    rows = max(1, chunk // (np.dtype(dtype).itemsize * math.prod(row)))
    return group.create_dataset(name, (0, *row), dtype, maxshape=(None, *row), chunks=(rows, *row))


def append(dataset: Any, rows: Any) -> None:
    """Through h5py's low level, which is several times cheaper for many small datasets."""
    start, *row = dataset.id.shape
    dataset.id.set_extent((start + len(rows), *row))
    if len(rows):
        place = dataset.id.get_space()
        place.select_hyperslab((start, *[0] * len(row)), rows.shape)
        dataset.id.write(h5py.h5s.create_simple(rows.shape), place, np.ascontiguousarray(rows))


def copy_committed(source: Any, target: Any, rows: Mapping[str, int]) -> None:
    """Copy a results file's contents, each table trimmed to `rows`."""
    target.attrs.update(source.attrs)
    for name in source:
        if name in TABLES:
            _copy_rows(source[name], target.create_group(name), rows[name])
        else:
            source.copy(name, target)


def _copy_rows(source: Any, target: Any, count: int) -> None:
    target.attrs.update(source.attrs)
    for name, item in source.items():
        if isinstance(item, h5py.Group):
            _copy_rows(item, target.create_group(name), count)
        elif item.maxshape[0] is not None:
            target[name] = [count]  # `committed`
        else:
            rows = count
            if name == "values" and count:
                rows = int(source["ends"][count - 1])
            copy = target.create_dataset(
                name, (0, *item.shape[1:]), item.dtype, maxshape=item.maxshape, chunks=item.chunks
            )
            copy.attrs.update(item.attrs)
            stride = max(1, _COPY_BYTES // (item.dtype.itemsize * math.prod(item.shape[1:])))
            for start in range(0, rows, stride):
                append(copy, item[start : min(start + stride, rows)])
