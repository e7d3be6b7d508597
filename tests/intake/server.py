"""A web server on loopback, for tests."""

import contextlib
import ipaddress
import ssl
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        with contextlib.suppress(ConnectionError):
            self.server.pages.get(self.path.partition("?")[0], page(b"", status=404))(self)

    def log_message(self, *_):
        pass


def page(body, media_type="text/html", status=200, **headers):
    data = body.encode() if isinstance(body, str) else body

    def answer(handler):
        handler.send_response(status)
        for name, value in ({"Content_Type": media_type, "Content_Length": len(data)} | headers).items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return answer


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.requests, self.connections = {}, [], 0
        self.closing = threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"

    def verify_request(self, *_):
        self.connections += 1
        return True

    def add(self, path, answer):
        """Serve this at a path, and return its address."""
        self.pages[path] = answer
        return f"http://{self.host}{path}"


def self_signed(path):
    """Write a key and its certificate for the loopback address."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test")
    now, day, pem = datetime.now(UTC), timedelta(days=1), serialization.Encoding.PEM
    hosts = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(hosts, critical=False).sign(key, hashes.SHA256())
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(private + certificate.public_bytes(pem))
    return path


@contextlib.contextmanager
def serving(certificate=None):
    with Server() as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
