"""A loopback HTTP proxy that tunnels every CONNECT to one loopback port, whatever its name."""

import contextlib
import select
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Tunnel(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_CONNECT(self):
        proxy = self.server
        proxy.tunnels.append(self.path)
        allowed = self.headers["Proxy-Authorization"] == proxy.authorization
        self.send_response(200 if allowed else 407)
        self.end_headers()
        if not allowed:
            return
        with socket.create_connection(("127.0.0.1", proxy.target)) as far:
            peers = {self.connection: far, far: self.connection}
            with contextlib.suppress(OSError):
                while True:
                    source = select.select(list(peers), [], [])[0][0]
                    if not (data := source.recv(65536)):
                        return
                    peers[source].sendall(data)


@contextlib.contextmanager
def tunnelling_to(port, authorization=None):
    """Gives a proxy with `.address` and the `.tunnels` it was asked for."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Tunnel) as proxy:
        proxy.target, proxy.authorization, proxy.tunnels = port, authorization, []
        proxy.address = f"127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        proxy.shutdown()
