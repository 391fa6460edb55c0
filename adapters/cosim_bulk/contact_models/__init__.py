"""The contact laws of the built-in DEM, and what a law of your own needs.

A law is written as if for one contact, and runs on many at once. So it chooses with `where`, and
has no `if`. docs/dem.md gives the equations and sources of the built-in ones.
"""

from cosim_bulk.contact_models.base import Kinematics, NormalForce, NormalLaw, RollingLaw
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import dot, maximum, minimum, sqrt, where

__all__ = [
    "Kinematics",
    "NormalForce",
    "NormalLaw",
    "RollingLaw",
    "dot",
    "inline",
    "maximum",
    "minimum",
    "sqrt",
    "where",
]
