"""The jev rung on every journey, at the limits of a request, and under random answers."""
