"""Pages and browser messages past their limits, which take too long to make for every test run."""
