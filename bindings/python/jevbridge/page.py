"""An earlier home of the types."""

from .types import *  # noqa: F403
