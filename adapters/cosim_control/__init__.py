"""Solvers that control a machine: the crane operator, and a person at a console."""

from cosim_control.console import Console
from cosim_control.operator import Operator

__all__ = ["Console", "Operator"]
