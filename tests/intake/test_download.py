import base64
import gzip
import socket
import threading
import zlib

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.formats import REGISTRY
from inspector.intake import Snapshot, without_credentials
from inspector.model import DocumentLimitError, ExtractionCancelledError, FileValidationError, Limits
from tests.intake.server import page, self_signed, serving

SENTENCE = "The supplier delivers within fourteen days."


@pytest.fixture
def server():
    with serving() as running:
        yield running


def extract(address, **settings):
    return inspector.extract(address, isolate=False, **settings)


def pdf():
    document = pymupdf.open()
    document.new_page().insert_text((72, 72), SENTENCE)
    return document.tobytes()


def endless(handler):
    page(b"", "text/plain", Content_Length=None)(handler)
    while not handler.server.closing.is_set():
        handler.wfile.write(b"words " * 10_000)


def dripping(handler):
    page(b"", "text/plain", Content_Length=None)(handler)
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b"w")


def test_a_pdf_is_known_by_its_content_and_named_by_the_server(server):
    answer = page(pdf(), "application/octet-stream", Content_Disposition='attachment; filename="../terms.pdf"')
    document = extract(server.add("/get", answer))
    assert (document.text, document.metadata.kind, document.metadata.original_name) == (SENTENCE, "pdf", "terms.pdf")


@pytest.mark.parametrize(
    ("parameters", "name"),
    [
        ("filename=\"schet.txt\"; filename*=UTF-8''%D1%81%D1%87%D1%91%D1%82.txt", "счёт.txt"),
        ("FILENAME*=iso-8859-1'fr'caf%E9.txt; filename=cafe.txt", "café.txt"),
        ("filename=a.txt; filename*=UTF-8''..%2F..%5Cb.txt", "b.txt"),
        ("filename=a.txt; filename*=UTF-8''", "a.txt"),
        ('filename="счёт.txt"'.encode().decode("latin-1"), "счёт.txt"),
        ('filename="café.txt"', "café.txt"),
    ],
)
def test_the_encoded_file_name_wins(server, parameters, name):
    answer = page(SENTENCE, "text/plain", Content_Disposition=f"attachment; {parameters}")
    assert extract(server.add("/get", answer)).metadata.original_name == name


def test_a_certificate_counts_only_if_the_system_trusts_it(tmp_path, monkeypatch):
    with serving(certificate := self_signed(tmp_path / "server.pem")) as server:
        address = server.add("/a.txt", page(SENTENCE, "text/plain")).replace("http:", "https:")
        with pytest.raises(FileValidationError, match="certificate"):
            extract(address)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert extract(address).text == SENTENCE


@pytest.mark.parametrize(
    ("path", "media_type", "kind"),
    [
        ("/README.md", "text/html", "html"),
        ("/README.md", "text/plain", "markdown"),
        ("/notes", "text/markdown", "markdown"),
        ("/source.html", "text/plain", "text"),
        ("/page.html", None, "html"),
        ("/", "application/xhtml+xml", "html"),
    ],
)
def test_the_server_decides_among_text_formats(server, path, media_type, kind):
    document = extract(server.add(path, page(f"<p>{SENTENCE}</p>", media_type)))
    assert (document.metadata.kind, document.warnings) == (kind, ())


def test_a_sign_in_page_in_place_of_a_pdf_is_pointed_out(server):
    document = extract(server.add("/terms.pdf", page("<p>Please sign in to go on to the file.</p>")))
    assert [warning.code for warning in document.warnings] == ["wrong-extension"]


@pytest.mark.parametrize(
    ("text", "encoding", "charset"),
    [
        ("Да", "koi8-r", "koi8-r"),
        ("Да", "utf-8-sig", "koi8-r"),
        ("5 €", "cp1252", "iso-8859-1"),
        ("Grüße für Jörg", "utf-8", "zlib"),
    ],
)
def test_the_servers_charset_counts_unless_the_file_shows_it_wrong(server, text, encoding, charset):
    assert extract(server.add("/", page(text.encode(encoding), f"text/plain; charset={charset}"))).text == text


def test_links_lead_from_where_a_redirect_ended(server):
    server.add(
        "/docs/new", page(gzip.compress(b"<p>Read <a href='terms'>the terms</a> first."), Content_Encoding="gzip")
    )
    document = extract(server.add("/old", page("", status=302, Location="/docs/new")))
    assert [run.link for run in next(document.blocks).runs if run.link] == [f"http://{server.host}/docs/terms"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (page("Sorry", status=404), "404 Not Found"),
        (page("", status=302, Location="/"), "redirects without end"),
        (page("", status=302, Location="file:///no-such-file"), "not http or https"),
        (page("cut", Content_Length=100), "broke off"),
        (page("plain", Content_Encoding="gzip"), "damaged compressed data"),
    ],
)
def test_a_failed_download_names_its_cause(server, answer, cause):
    with pytest.raises(FileValidationError, match=cause):
        extract(server.add("/", answer))


PACKINGS = [
    ("gzip", gzip.compress),
    ("gzip", lambda data: gzip.compress(data[:100]) + gzip.compress(data[100:])),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
]


@pytest.mark.parametrize(("packing", "pack"), PACKINGS)
def test_a_compressed_download_is_whole_or_an_error(server, packing, pack):
    text = "\n".join(f"Line {number} of the terms." for number in range(8000))
    data = pack(text.encode())

    def served(body):
        return server.add("/", page(body, "text/plain", Content_Encoding=packing, Content_Length=None))

    assert extract(served(data)).text == extract(served(data + b"\r\n")).text == text
    for end in 0, 5, len(data) // 2, len(data) - 2:
        with pytest.raises(FileValidationError, match="broke off"):
            extract(served(data[:end]))


def test_a_chunked_download_without_its_last_chunk_is_an_error(server):
    with pytest.raises(FileValidationError, match="broke off"):
        extract(server.add("/", page("5\r\nTerms\r\n", Content_Length=None, Transfer_Encoding="chunked")))


def test_the_servers_charset_outranks_the_pages_own(server):
    answer = page("<meta charset=utf-8><p>Rīga".encode("cp1257"), "text/html; charset=windows-1257")
    assert extract(server.add("/", answer)).text == "Rīga"


def test_a_closed_port_a_server_without_tls_and_a_bad_address_are_told_apart(server):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(FileValidationError, match="refused"):
            extract(f"http://127.0.0.1:{unused.getsockname()[1]}/")
    with pytest.raises(FileValidationError, match="secure connection"):
        extract(f"https://{server.host}/")
    with pytest.raises(FileValidationError, match="not a valid web address"):
        extract("http://")


@pytest.mark.parametrize(
    "answer",
    [
        endless,
        page("a" * 70_000, Content_Length=10**10),
        page(gzip.compress(bytes(5_000_000)), Content_Encoding="gzip"),
    ],
)
def test_a_download_stops_at_the_size_limit(server, answer):
    with pytest.raises(DocumentLimitError, match="1 MB"):
        extract(server.add("/", answer), limits=Limits(max_file_mb=1))


@pytest.mark.parametrize("answer", [dripping, lambda handler: handler.server.closing.wait()])
def test_a_slow_server_meets_the_time_limit(server, answer):
    with pytest.raises(DocumentLimitError, match="for a download"):
        extract(server.add("/", answer), limits=Limits(max_download_seconds=0.2))


def test_cancel_ends_the_wait_for_a_silent_server_and_leaves_no_file(server, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    cancelled = threading.Event()
    address = server.add("/", lambda handler: (cancelled.set(), handler.server.closing.wait()))
    with pytest.raises(ExtractionCancelledError):
        Snapshot(address, list(REGISTRY), Limits(max_download_seconds=1000), cancelled)
    assert not list(tmp_path.iterdir())


def test_credentials_go_to_their_own_server_alone(server):
    with serving() as other:
        server.add("/next", page("", status=302, Location=other.add("/", page(SENTENCE))))
        server.add("/", page("", status=302, Location="/next"))
        extract(f"http://ann:p%40ss@{server.host}/")
    expected = "Basic " + base64.b64encode(b"ann:p@ss").decode()
    assert [headers["Authorization"] for _, headers in server.requests + other.requests] == [expected, expected, None]


def test_the_systems_proxy_is_used(server, monkeypatch):
    with serving() as proxy:
        proxy.add(address := server.add("/", page("Not this one")), page(SENTENCE))
        monkeypatch.setenv("http_proxy", f"http://{proxy.host}")
        monkeypatch.setenv("no_proxy", "")
        assert extract(address).text == SENTENCE


@pytest.mark.parametrize("words", [("check",), ("check", "--format", "html"), ("extract", "--format", "json")])
@pytest.mark.parametrize("path", ["/", "/missing"])
def test_no_output_repeats_credentials(server, command, words, path):
    server.add("/", page(f"<p>{SENTENCE} <a href='?page=2'>Next</a> <a href='#top'>Up</a>"))
    done = command(*words, f"http://ann:hunter2@{server.host}{path}?token=hunter2")
    assert server.host in done.stdout
    assert "hunter2" not in done.stdout + done.stderr


@given(st.text("abc/?#@:%", max_size=8))
def test_a_password_is_never_shown_however_it_is_written(middle):
    assert without_credentials(f"https://ann:x{middle}y@example.org/a?page=2") == "https://example.org/a?page=2"


@pytest.mark.parametrize("location", ["https://example.org:8080/@ann?author=bo", "notes/ann:pw@x?token=1.txt"])
def test_other_locations_are_shown_as_given(location):
    assert without_credentials(location) == location
