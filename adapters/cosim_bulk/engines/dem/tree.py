"""A tree of boxes with eight children to a node, over clusters of grains or over wall elements.

It has no cells, so neither empty space nor a spread of sizes costs anything.
"""

import numpy as np

from cosim_bulk.engines.dem.state import Node, Point, Scratch, State
from cosim_bulk.engines.dem.tasks import Task
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import (
    WIDTH,
    Vec,
    bits,
    components,
    dot,
    maximum,
    minimum,
    splat,
    vector,
)
from cosim_bulk.jit.records import Rows, Table, allocate

STACK = 256  # a walk holds at most 7 entries for each level of a tree
ROUNDING = 4e-7  # of a coordinate in float32, with room to spare


def build_tree(lower: Table, upper: Table) -> Table:
    """Nodes over items' boxes, which must be in k-d order. The last node is the root."""
    levels: list[Table] = []
    last_item = np.arange(len(lower))
    first = 0
    while not levels or len(levels[-1]) > 1:
        count = max(1, -(-len(lower) // WIDTH))
        nodes = np.zeros(count, Node.dtype)
        nodes["lower"] = _in_eights(lower, count, np.inf)
        nodes["upper"] = _in_eights(upper, count, -np.inf)
        nodes["last_item"] = _in_eights(last_item[:, None], count, -1)[:, 0]
        nodes["first_child"] = first + WIDTH * np.arange(count)
        nodes["is_leaf"] = not levels
        first = sum(map(len, levels))
        levels.append(nodes)
        lower, upper = (
            _over_lanes(np.minimum, nodes["lower"]),
            _over_lanes(np.maximum, nodes["upper"]),
        )
        last_item = _over_lanes(np.maximum, nodes["last_item"])
    return np.concatenate(levels, out=allocate(Node.dtype, sum(map(len, levels))))


def _over_lanes(operation: np.ufunc, lanes: Table) -> Table:
    """NumPy is slow to reduce along a short axis unless that comes first."""
    reduced: Table = operation.reduce(np.moveaxis(lanes, -1, 0).copy())
    return reduced


def _in_eights(rows: Table, count: int, filler: float) -> Table:
    padded = np.full((count * WIDTH, rows.shape[1]), filler, rows.dtype)
    padded[: len(rows)] = rows
    return padded.reshape(count, WIDTH, -1).transpose(0, 2, 1)


@inline
def items_near(
    nodes: Rows[Node],
    root: int,
    lower: Vec,
    upper: Vec,
    reach: float,
    least: int,
    enough: int,
    scratch: Scratch,
) -> int:
    """List in `scratch.found` the items from `least` on whose boxes are within reach of a box.

    Returns their number, and may stop once it has found `enough`.
    """
    stack, found = scratch.stack, scratch.found
    stack[0] = root
    depth, count = 1, 0
    while depth and count < enough:
        depth -= 1
        node = nodes[stack[depth]]
        gap = maximum(maximum(node.lower - upper, lower - node.upper), 0.0)
        near = bits((dot(gap, gap) <= splat(reach * reach)) & (node.last_item >= least))
        # Every lane is written and only the wanted ones are counted: there is no branch to miss.
        listed = found + count if node.is_leaf else stack + depth
        first_child, added = node.first_child, 0
        for lane in range(WIDTH):
            listed[added] = first_child + lane
            added += near >> lane & 1
        count += added * node.is_leaf
        depth += added * (1 - node.is_leaf)
    return count


@inline
def _longest_axis(points: Rows[Point], first: int, end: int) -> Vec:
    lower = upper = points[first].position
    for row in range(first + 1, end):
        lower = minimum(lower, points[row].position)
        upper = maximum(upper, points[row].position)
    x, y, z = components(upper - lower)
    if x >= y and x >= z:
        return vector(1.0, 0.0, 0.0)
    return vector(0.0, 1.0, 0.0) if y >= z else vector(0.0, 0.0, 1.0)


@inline
def _partition(points: Rows[Point], first: int, last: int, middle: int) -> None:
    """Hoare's selection: move the points with the smallest `distance` to below `middle`."""
    while first < last:
        pivot = points[middle].distance
        low, high = first, last
        while low <= high:
            while points[low].distance < pivot:
                low += 1
            while points[high].distance > pivot:
                high -= 1
            if low <= high:
                a, b = points[low], points[high]
                a.position, b.position = b.position, a.position
                a.index, b.index = b.index, a.index
                a.distance, b.distance = b.distance, a.distance
                low += 1
                high -= 1
        if high < middle:
            first = low
        if middle < low:
            last = high


@Task
def sort_points(state: State, count: int, thread: int) -> None:
    """Put `points` in k-d order, so that every aligned run of 2^k points fills a compact box."""
    points = state.points
    size = WIDTH
    while 2 * size < count:
        size *= 2
    while size >= WIDTH:
        first = 0
        while first + size < count:
            end = min(first + 2 * size, count)
            axis = _longest_axis(points, first, end)
            for row in range(first, end):
                points[row].distance = dot(points[row].position, axis)
            _partition(points, first, end - 1, first + size)
            first = end
        size //= 2
