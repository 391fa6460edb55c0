"""Solvers that control a machine: the crane operator, a person at a console, a recording."""

from cosim_control.cartesian.solver import Cartesian
from cosim_control.console import Console
from cosim_control.follower import Follower
from cosim_control.operator import Operator
from cosim_control.player import Player

__all__ = ["Cartesian", "Console", "Follower", "Operator", "Player"]
