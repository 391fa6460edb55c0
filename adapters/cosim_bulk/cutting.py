"""Refuses walls and tools that start inside particles, which would be thrown about."""

from collections.abc import Sequence

from cosim import CoupledBody, InputError
from cosim_bulk.scene import Floats, Plane, Scene
from cosim_bulk.watch import place_text


def refuse_cutting(
    scene: Scene, markers: Floats, bodies: Sequence[CoupledBody], deepest: float
) -> None:
    """`bodies` are the scene's last walls. `deepest` is the share of a radius that may overlap."""
    from cosim_bulk.dem import Clearance

    particles = scene.particles
    if not len(particles) or not scene.walls:
        return
    gap, nearest = Clearance(scene).to_walls(particles.position, particles.radius, markers)
    cut = gap < -deepest * particles.radius
    if not cut.any():
        return
    index = int(nearest[cut][0])
    wall, victims = scene.walls[index], particles[cut & (nearest == index)]
    which = f"{len(victims):,} particles, the first at {place_text(victims.position[0])}"
    if wall.moving:
        raise InputError(
            f"{wall.name} starts cutting through {which}. Start it clear of them, or settle a "
            f'generated bed on or around it, with bed.around = ["{wall.name}"].',
            f"couplings.{bodies[index - len(scene.walls)].coupling}",
        )
    if isinstance(wall.shapes[0], Plane):
        text = f"it cuts through or has behind it {which}. Its normal must point at them."
    else:
        text = f"it cuts through {which}. Check its place, and the units of both."
    raise InputError(text, f"walls.{wall.name}")
