"""FMUs as solvers: FMI 2 and 3 co-simulation, through FMPy."""

from cosim_fmi.solver import Fmu

__all__ = ["Fmu"]
