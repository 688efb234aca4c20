"""Loopback servers that stand in for a company's proxy and for a server with its own authority."""

import base64
import contextlib
import select
import socket
import socketserver
import ssl
import struct
import subprocess
import threading
from urllib.parse import urlsplit

from tests.support import Site


@contextlib.contextmanager
def serving(handler):
    """Gives a server, with `.address`, that passes each connection's socket to `handler`."""

    def serve(connection, *_):
        with contextlib.suppress(OSError):
            handler(connection)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), serve) as server:
        server.daemon_threads, server.block_on_close = True, False
        server.port = server.server_address[1]
        server.address = f"127.0.0.1:{server.port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def read_request(connection):
    """The lines of the next request's head, and its body. No lines at the end of the stream."""
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        if not (byte := connection.recv(1)):
            return [], b""
        head += byte
    lines = head.decode().strip().split("\r\n")
    sizes = [line.partition(":")[2] for line in lines if line.lower().startswith("content-length")]
    body = b""
    while sizes and len(body) < int(sizes[0]):
        body += connection.recv(int(sizes[0]) - len(body))
    return lines, body


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def splice(near, port):
    with socket.create_connection(("127.0.0.1", port)) as far:
        peers = {near: far, far: near}
        while data := (source := select.select(list(peers), [], [])[0][0]).recv(65536):
            peers[source].sendall(data)


class Proxy:
    """Leads every name to 127.0.0.1, at the ports of `sites` only. `asked` lists its requests."""

    def __init__(self, *sites, login=None):
        self.ports = {site.port for site in sites}
        self.asked = []
        self._authorization = login and f"Basic {base64.b64encode(login.encode()).decode()}"

    def http(self, connection):
        while (request := read_request(connection))[0]:
            (start, *fields), body = request
            method, target, _ = start.split()
            self.asked.append(f"{method} {target}")
            url = urlsplit("//" + target if method == "CONNECT" else target)
            if self._authorization and f"Proxy-Authorization: {self._authorization}" not in fields:
                return connection.sendall(b"HTTP/1.1 407 \r\nContent-Length: 0\r\n\r\n")
            if url.port not in self.ports:
                return connection.sendall(b"HTTP/1.1 502 \r\nContent-Length: 0\r\n\r\n")
            if method == "CONNECT":
                connection.sendall(b"HTTP/1.1 200 \r\n\r\n")
                return splice(connection, url.port)
            fields = [each for each in fields if not each.startswith(("Proxy-", "Connection"))]
            head = [f"{method} {url.path}?{url.query} HTTP/1.1", *fields, "Connection: close"]
            with socket.create_connection(("127.0.0.1", url.port)) as far:
                far.sendall("\r\n".join([*head, "", ""]).encode() + body)
                connection.sendall(far.makefile("rb").read())
        return None

    def socks(self, connection):
        connection.recv(3)
        connection.sendall(b"\5\0")
        request = connection.recv(300)
        host, port = request[5:-2].decode(), int.from_bytes(request[-2:], "big")
        self.asked.append(f"SOCKS {host}:{port}")
        if port in self.ports:
            connection.sendall(b"\5\0\0\1\0\0\0\0\0\0")
            splice(connection, port)


class Authority:
    """A certificate authority in `file`, and `context` for a server that it vouches for."""

    def __init__(self, folder):
        def issue(name, *more):
            command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
            files = ["-out", f"{name}.pem", "-keyout", f"{name}.key", "-subj", f"/CN={name}"]
            arguments = [*command.split(), "-days", "2", *files, *more]
            subprocess.run(arguments, cwd=folder, check=True, capture_output=True)

        issue("authority")
        issue(
            "server",
            *("-CA", "authority.pem", "-CAkey", "authority.key"),
            *("-addext", "basicConstraints=critical,CA:FALSE"),
            *("-addext", "subjectAltName=IP:127.0.0.1,DNS:app.invalid"),
        )
        self.file = folder / "authority.pem"
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(folder / "server.pem", folder / "server.key")


class SecureSite(Site):
    def __init__(self, authority):
        super().__init__()
        self.origin = self.origin.replace("http:", "https:")
        serve = self._server.finish_request

        def secure(connection, address):
            with authority.context.wrap_socket(connection, server_side=True) as secured:
                serve(secured, address)

        self._server.finish_request = secure
