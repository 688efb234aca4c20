"""browser_wrapper.py SOCKET BROWSER ARGS...: hands the engine's end of the DevTools pipe to the
relay at SOCKET, and becomes the real browser, which talks to the relay."""

import os
import socket
import sys

address, *command = sys.argv[1:]
near, far = socket.socketpair()
with socket.socket(socket.AF_UNIX) as relay:
    relay.connect(address)
    socket.send_fds(relay, [str(os.getpid()).encode()], [3, near.fileno()])
for descriptor in (3, 4):
    os.dup2(far.fileno(), descriptor)
os.execvp(command[0], command)
