"""Loopback relays in front of one loopback port: an HTTP proxy, and a TLS terminator."""

import contextlib
import select
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler


def _relay(near, port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)) as far:
        peers = {near: far, far: near}
        while True:
            source = select.select(list(peers), [], [])[0][0]
            if not (data := source.recv(65536)):
                return
            peers[source].sendall(data)


class _Tunnel(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_CONNECT(self):
        self.server.tunnels.append(self.path)
        allowed = self.headers["Proxy-Authorization"] == self.server.authorization
        self.send_response(200 if allowed else 407)
        self.end_headers()
        if allowed:
            _relay(self.connection, self.server.target)


class _Terminator(BaseRequestHandler):
    def handle(self):
        with self.server.context.wrap_socket(self.request, server_side=True) as secured:
            _relay(secured, self.server.target)


@contextlib.contextmanager
def _serving(handler, **members):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        vars(server).update(members, address=f"127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def tunnelling_to(port, authorization=None):
    """A proxy at `.address` that sends every CONNECT to `port`, and lists them in `.tunnels`."""
    return _serving(_Tunnel, target=port, authorization=authorization, tunnels=[])


def securing(port, certificate, key):
    """`port`, behind TLS at `.address`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return _serving(_Terminator, target=port, context=context)
