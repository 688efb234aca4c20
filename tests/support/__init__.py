"""What tests, suites and benchmarks share: loopback sites, and engines cut off from the user's."""

from .npm import CACHE, npm_install
from .product import BUILD, ROOT, clean_environment, new_engine, program, python_environment
from .site import Request, Response, Site

__all__ = [
    "BUILD",
    "CACHE",
    "ROOT",
    "Request",
    "Response",
    "Site",
    "clean_environment",
    "new_engine",
    "npm_install",
    "program",
    "python_environment",
]
