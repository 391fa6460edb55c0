"""Solvers that control a machine: the crane operator."""

from cosim_control.operator import Operator

__all__ = ["Operator"]
