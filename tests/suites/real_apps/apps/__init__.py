"""One module for each application. Each has:

ROUND          the round in which its jobs were first run
start(folder)  a context manager: installs it, starts it on fresh data in `folder`, seeds it,
               signs in, and gives an `App`
JOBS           written from screenshots before any run, each on records of its own
"""
