"""Bulk solids as spheres: materials, beds, walls and probes on a choice of DEM engines."""

from cosim_bulk.particle_files import read_particles, write_particles
from cosim_bulk.solver import Bulk

__all__ = ["Bulk", "read_particles", "write_particles"]
