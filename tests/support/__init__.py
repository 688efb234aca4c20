"""What tests, suites and benchmarks share: loopback sites, and engines cut off from the user's."""

from .product import BUILD, ROOT, clean_environment, new_engine, program
from .site import Request, Response, Site

__all__ = [
    "BUILD",
    "ROOT",
    "Request",
    "Response",
    "Site",
    "clean_environment",
    "new_engine",
    "program",
]
