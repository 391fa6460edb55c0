"""Choosing the DEM engine. Each is imported only when it is used."""

from cosim import InputError
from cosim_bulk.engine import Engine
from cosim_bulk.scene import Floats, Scene
from cosim_bulk.settings import BulkSettings


def review_engine(settings: BulkSettings, scene: Scene) -> list[str]:
    """Refuse what the engine cannot honour, without starting it. Returns notes."""
    if settings.engine == "liggghts":
        from cosim_bulk.liggghts import review

        return review(scene, settings.ranks)
    if settings.ranks > 1:
        raise InputError('it needs engine = "liggghts". The built-in one takes threads.', "ranks")
    return []


def start_engine(settings: BulkSettings, scene: Scene, markers: Floats) -> Engine:
    if settings.engine == "liggghts":
        from cosim_bulk.liggghts import Liggghts

        plane_loads = any(wall.record_load for wall in settings.walls.values())
        return Liggghts(scene, markers, settings.ranks, plane_loads or settings.wall_contacts)
    from cosim_bulk.dem import Dem

    return Dem(scene, markers)
