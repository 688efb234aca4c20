"""Stand-ins for the models: they speak the real wire formats on loopback, and are not models."""

from .server import ModelServer
from .solution import Append, Check, Click, Do, Pick, Screen, Solution, Type
from .system_one import SystemOne

__all__ = [
    "Append",
    "Check",
    "Click",
    "Do",
    "ModelServer",
    "Pick",
    "Screen",
    "Solution",
    "SystemOne",
    "Type",
]
