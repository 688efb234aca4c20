"""Benchmarks beside other tools: `./dev bench [PART...] [--rounds N]`."""
