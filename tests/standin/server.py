"""The loopback server that stand-in models are mounted on, over TLS or plain HTTP."""

import ssl
import subprocess
import tempfile
from pathlib import Path

from tests.support import Site


def make_certificate(folder):
    """A self-signed certificate for loopback, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        " -subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:model.test"
    )
    subprocess.run(
        [*command.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True
    )
    return certificate, key


class ModelServer(Site):
    """A `Site` that counts its `connections`. With `tls`, clients must trust `ca_file`."""

    def __init__(self, tls=False):
        super().__init__()
        self.connections = 0
        self.ca_file = None
        self._context = None
        if tls:
            self._folder = tempfile.TemporaryDirectory()
            self.ca_file, key = make_certificate(Path(self._folder.name))
            self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._context.load_cert_chain(self.ca_file, key)
            self.origin = self.origin.replace("http:", "https:")
        self._serve, self._server.finish_request = self._server.finish_request, self._connect

    @property
    def trust(self):
        """The environment in which a client accepts this server."""
        return {"SSL_CERT_FILE": str(self.ca_file)} if self.ca_file else {}

    def close(self):
        super().close()
        if self.ca_file:
            self._folder.cleanup()

    def _connect(self, connection, address):
        self.connections += 1
        if not self._context:
            return self._serve(connection, address)
        with self._context.wrap_socket(connection, server_side=True) as secured:
            return self._serve(secured, address)
