"""Fetching an http(s) address into a file. No message repeats the address, which may hold credentials."""

from __future__ import annotations

import contextlib
import os
import ssl
import threading
import time
import urllib.request
import zlib
from collections.abc import Iterator
from concurrent.futures import Future, wait
from email.message import Message
from email.utils import collapse_rfc2231_value
from http import HTTPStatus
from http.client import responses
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple
from urllib.parse import unquote, urljoin

import truststore
import urllib3
from urllib3 import exceptions
from urllib3.util import Url, parse_url

from inspector.intake.addresses import is_url
from inspector.intake.scratch import NO_ROOM
from inspector.model import DocumentExtractionError, ExtractionCancelledError, FileValidationError, Limits

_CHUNK_BYTES = 1 << 16
_MOST_REDIRECTS = 20  # As in browsers.
_POLL_SECONDS = 0.03  # How soon a cancel is noticed.
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; DocumentInspector)", "Accept": "*/*", "Accept-Encoding": "gzip"}
_DEFLATED = "gzip", "x-gzip", "deflate"
_GZIP_START, _ZLIB_START = b"\x1f", b"\x78"
_SUCCESS = HTTPStatus.OK, HTTPStatus.NON_AUTHORITATIVE_INFORMATION
_NEEDS_SIGN_IN = HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.PROXY_AUTHENTICATION_REQUIRED
_CHECK_ADDRESS = "Check the address in a browser."
_FAILURES: dict[type[Exception], str] = {
    exceptions.LocationValueError: "This is not a valid web address.",
    exceptions.NameResolutionError: "The server's name was not found.",
    exceptions.ProxyError: "The proxy could not be reached.",
    exceptions.NewConnectionError: "The server refused the connection, or cannot be reached.",
    exceptions.SSLError: "No secure connection could be made: the server's certificate or its TLS is at fault.",
    exceptions.DecodeError: "The server sent damaged compressed data.",
    zlib.error: "The server sent damaged compressed data.",
    EOFError: "The server broke off before the end of the file.",
    exceptions.ProtocolError: "The server broke off before the end of the file.",
    ValueError: "This is not a valid web address.",
}


class Download(NamedTuple):
    """What the server said about the file."""

    address: str  # After redirects.
    name: str
    media_type: str | None
    charset: str | None


def download(address: str, target: Path, limits: Limits, cancelled: threading.Event) -> Download:
    """A thread does the work, because looking up a name or waiting for a server cannot be interrupted."""
    limit = limits.or_timeout("max_download_seconds")
    deadline = time.monotonic() + getattr(limits, limit)
    with target.open("wb") as file:
        transfer = _Transfer(file, limits)
        threading.Thread(target=transfer.run, args=[address], name="download", daemon=True).start()
        try:
            while not wait([transfer.outcome], _POLL_SECONDS).done:
                if cancelled.is_set():
                    raise ExtractionCancelledError
                if time.monotonic() > deadline:
                    raise limits.exceeded(limit)
            return transfer.outcome.result()
        finally:
            transfer.stop()


class _Transfer:
    def __init__(self, file: BinaryIO, limits: Limits) -> None:
        self.outcome: Future[Download] = Future()
        self._file, self._limits = file, limits
        self._response: urllib3.BaseHTTPResponse | None = None
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        if self._response:
            with contextlib.suppress(ValueError, RuntimeError, OSError):  # It has ended already.
                self._response.shutdown()

    def run(self, address: str) -> None:
        try:
            self.outcome.set_result(self._fetch(address))
        except DocumentExtractionError as error:
            self.outcome.set_exception(error)
        except Exception as error:
            self.outcome.set_exception(error if _is_from_disk(error) else self._explain(error))

    def _explain(self, error: Exception) -> DocumentExtractionError:
        if message := next((message for kind, message in _FAILURES.items() if isinstance(error, kind)), None):
            return FileValidationError(message, _CHECK_ADDRESS)
        if isinstance(error, exceptions.TimeoutError):
            return self._limits.exceeded("max_download_seconds")
        cause = getattr(error, "strerror", None) or type(error).__name__
        return FileValidationError(f"The download failed: {cause}.", _CHECK_ADDRESS)

    def _fetch(self, address: str) -> Download:
        for _ in range(_MOST_REDIRECTS + 1):
            url = parse_url(address)
            with _connections(url) as connections, contextlib.closing(self._request(connections, url)) as response:
                if not (location := response.get_redirect_location()):
                    self._save(response)
                    return _described(url, response)
            address = _redirected(url, _as_written(location))
        raise FileValidationError("The server redirects without end.", _CHECK_ADDRESS)

    def _request(self, connections: urllib3.PoolManager, url: Url) -> urllib3.BaseHTTPResponse:
        if self._stopped:
            raise ExtractionCancelledError
        self._response = connections.request(
            "GET",
            url._replace(auth=None, fragment=None).url,
            headers=_HEADERS | urllib3.make_headers(basic_auth=_credentials(url), basic_auth_encoding="utf-8"),
            preload_content=False,
            redirect=False,
            retries=False,
            timeout=min(self._limits.max_download_seconds, threading.TIMEOUT_MAX / 2),
        )
        return self._response

    def _save(self, response: urllib3.BaseHTTPResponse) -> None:
        if response.status not in _SUCCESS:
            locked = response.status in _NEEDS_SIGN_IN
            remedy = (
                "Save the file from a browser in which you are signed in, and open that." if locked else _CHECK_ADDRESS
            )
            answer = f"{response.status} {responses.get(response.status, '')}".rstrip()
            raise FileValidationError(f"The server answered {answer}.", remedy)
        announced, size = response.length_remaining or 0, 0
        limit = "max_file_mb"
        for chunk in _body(response):
            if self._stopped:
                return
            if not size and b"%PDF-" in chunk:
                limit = "max_pdf_mb"
            size += len(chunk)
            self._limits.check_size(limit, max(size, announced))
            self._file.write(chunk)


def _is_from_disk(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in NO_ROOM


def _body(response: urllib3.BaseHTTPResponse) -> Iterator[bytes]:
    """The file in pieces. Gzip and deflate are unpacked here, since urllib3 accepts a stream that is cut short."""
    packing = response.headers.get("Content-Encoding", "").strip().lower()
    if packing not in _DEFLATED:
        yield from response.stream(_CHUNK_BYTES)
        return
    stream = None
    for data in response.stream(_CHUNK_BYTES, decode_content=False):
        while data:
            if stream and stream.eof and not data.startswith(_GZIP_START):
                return  # Browsers ignore stray bytes after the end.
            if not stream or stream.eof:
                bare = packing == "deflate" and not data.startswith(_ZLIB_START)
                stream = zlib.decompressobj(-zlib.MAX_WBITS if bare else zlib.MAX_WBITS | 32)  # 32: with any header.
            yield stream.decompress(data, _CHUNK_BYTES)
            data = stream.unused_data if stream.eof else stream.unconsumed_tail
    yield stream.flush() if stream else b""
    if not (stream and stream.eof):
        raise EOFError


def _credentials(url: Url) -> str | None:
    return url.auth and unquote(url.auth if ":" in url.auth else f"{url.auth}:")


def _system_trust() -> ssl.SSLContext:
    """Python's own context does not read the certificates of macOS."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if "SSL_CERT_FILE" in os.environ:
        context.set_default_verify_paths()
    return context


def _connections(url: Url) -> urllib3.PoolManager:
    """Direct, or through the proxy that the system names."""
    proxy = urllib.request.getproxies().get(url.scheme or "")
    if not proxy or urllib.request.proxy_bypass(url.netloc or ""):
        return urllib3.PoolManager(ssl_context=_system_trust())
    through = parse_url(proxy if "://" in proxy else f"http://{proxy}")
    headers = urllib3.make_headers(proxy_basic_auth=_credentials(through))
    return urllib3.ProxyManager(
        through._replace(auth=None).url,
        proxy_headers=headers,
        ssl_context=_system_trust(),
        proxy_ssl_context=_system_trust(),
    )


def _as_written(header: str) -> str:
    """Headers are read as Latin-1, and most servers write UTF-8."""
    try:
        return header.encode("latin-1").decode()
    except UnicodeError:
        return header


def _redirected(url: Url, location: str) -> str:
    """Credentials go along only to the same scheme, host and port."""
    address = urljoin(url._replace(auth=None).url, location)
    if not is_url(address):
        raise FileValidationError("The server redirects to an address that is not http or https.", _CHECK_ADDRESS)
    new = parse_url(address)
    return (
        new._replace(auth=new.auth or url.auth).url if (new.scheme, new.netloc) == (url.scheme, url.netloc) else address
    )


def _served_name(headers: Message) -> str:
    """`filename*`, which the parser gives as a tuple, wins over the plain `filename` that is sent for old clients."""
    for key, value in headers.get_params(header="Content-Disposition") or ():
        if key == "filename" and isinstance(value, tuple) and (name := collapse_rfc2231_value(value)):
            return name
    return _as_written(headers.get_filename(""))


def _described(url: Url, response: urllib3.BaseHTTPResponse) -> Download:
    headers = Message()
    for name in ("Content-Type", "Content-Disposition"):
        if value := response.headers.get(name):
            headers[name] = value
    path = _served_name(headers) or unquote((url.path or "").partition(";")[0])
    media_type = headers.get_content_type() if "Content-Type" in headers else None
    name = PurePosixPath(path.replace("\\", "/")).name or url.host or ""
    return Download(url.url, name, media_type, headers.get_content_charset())
