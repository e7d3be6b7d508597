import hashlib
import http.server
import os
import subprocess
import sys
import threading
import time
import zipfile
import zlib
from base64 import b64encode

import psutil
import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, aead, algorithms, modes
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

import inspector
from inspector.formats.libreoffice import conversion
from inspector.model import (
    DocumentLimitError,
    DocumentReadError,
    EncryptedDocumentError,
    Layer,
    Limits,
    UnsupportedDocumentFormatError,
)
from tests.formats.docx.building import in_layer, lines, p, packed, parts

ODF = "urn:oasis:names:tc:opendocument:xmlns:"
TEXT = "application/vnd.oasis.opendocument.text"
BODY = "The supplier delivers the goods."
RTF = rb"{\rtf1\ansi {\header Acme\par}Caf\'e9 terms{\v  unseen}{\super\chftn}{\footnote Net.}\par}"


def content(body, styles=""):
    names = {"office": "office", "text": "text", "draw": "drawing", "svg": "svg-compatible"}
    names |= {"style": "style", "fo": "xsl-fo-compatible"}
    declared = "".join(f' xmlns:{prefix}="{ODF}{name}:1.0"' for prefix, name in names.items())
    return (
        f'<office:document-content{declared} xmlns:xlink="http://www.w3.org/1999/xlink">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    ).encode()


def write_odt(path, data, name="content.xml", encryption=""):
    entries = f'<m:file-entry m:full-path="/" m:media-type="{TEXT}"/>'
    entries += f'<m:file-entry m:full-path="{name}" m:media-type="text/xml">{encryption}</m:file-entry>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", TEXT)
        archive.writestr(name, data, zipfile.ZIP_DEFLATED)
        archive.writestr("META-INF/manifest.xml", f'<m:manifest xmlns:m="{ODF}manifest:1.0">{entries}</m:manifest>')
    return path


def test_an_rtf_file_keeps_its_layers_and_its_own_kind(tmp_path):
    (path := tmp_path / "a.rtf").write_bytes(RTF)
    document = inspector.extract(path)
    assert lines(document) == ["Acme", "Café terms[1]", "[1] Net."]
    assert (document.metadata.kind, document.metadata.media_type, document.metadata.producer) == (
        "rtf",
        "application/rtf",
        None,
    )
    assert "hidden-text" in [one.code for one in document.warnings]


@pytest.mark.parametrize(("named", "language"), [(b"", None), (rb"\deflang1031\lang1031", "de-DE")])
def test_the_language_is_the_files_own_or_unknown(tmp_path, named, language):
    (path := tmp_path / "a.rtf").write_bytes(rb"{\rtf1\ansi" + named + rb" Guten Tag\par}")
    assert inspector.extract(path, isolate=False).metadata.language == language


def test_a_coloured_section_of_an_odt_file_shows_white_text(tmp_path):
    styles = (
        '<style:style style:name="S" style:family="section">'
        '<style:section-properties fo:background-color="#000080"/></style:style>'
        '<style:style style:name="P" style:family="paragraph"><style:text-properties fo:color="#ffffff"/></style:style>'
    )
    seen, unseen = (f'<text:p text:style-name="P">{text}</text:p>' for text in (BODY, "Old terms"))
    body = f'<text:section text:name="a" text:style-name="S">{seen}</text:section>{unseen}'
    document = inspector.extract(write_odt(tmp_path / "a.odt", content(body, styles)), isolate=False)
    assert (document.text, in_layer(document, Layer.HIDDEN)) == (BODY, ["Old terms"])


def test_hidden_sections_and_paragraphs_of_an_odt_file_stay_hidden(tmp_path):
    section = '<text:section text:name="a" text:display="none"><text:p>Old terms</text:p></text:section>'
    paragraph = '<text:p><text:hidden-paragraph text:condition="1" text:is-hidden="true"/>Draft</text:p>'
    path = write_odt(tmp_path / "a.odt", content(f"<text:p>{BODY}</text:p>{section}{paragraph}"))
    document = inspector.extract(path, isolate=False)
    assert (document.text, document.metadata.language) == (BODY, None)
    assert "".join(in_layer(document, Layer.HIDDEN)) == "Old termsDraft"


def test_rtf_embedded_in_a_word_file_is_read(tmp_path):
    (path := tmp_path / "a.docx").write_bytes(packed(parts(p(BODY) + '<w:altChunk r:id="chunk"/>', {"chunk.rtf": RTF})))
    assert "Café terms" in inspector.extract(path, isolate=False).text


def test_links_in_odt_and_doc_files_are_not_followed(tmp_path):
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        (side := tmp_path / "side.txt").write_text("private")
        link = f'<draw:image xlink:href="http://127.0.0.1:{server.server_port}/a.png"/>'
        body = f'<text:p>{BODY}<draw:frame svg:width="3cm" svg:height="3cm">{link}</draw:frame></text:p>'
        source = f'<text:section-source xlink:href="{side.as_uri()}" text:filter-name="Text"/>'
        odt = write_odt(
            tmp_path / "a.odt",
            content(f'{body}<text:section text:name="s">{source}<text:p>Stored</text:p></text:section>'),
        )
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        subprocess.run(
            [conversion.find_program(), profile, "--headless", "--convert-to", "doc", odt],
            cwd=tmp_path,
            capture_output=True,
            check=True,
        )
        requests.clear()
        texts = [lines(inspector.extract(path, isolate=False)) for path in (odt, tmp_path / "a.doc")]
        server.shutdown()
    assert (texts, requests) == ([[BODY, "Stored"]] * 2, [])


def locked_odt(folder, whole):
    """As LibreOffice saves it: each part with AES-CBC, or since 24.8 the whole package with AES-GCM."""
    data, seed, salt = content(f"<text:p>{BODY}</text:p>"), hashlib.sha256("sésame".encode()).digest(), bytes(range(16))
    data = zlib.compress(write_odt(folder / "inner.odt", data).read_bytes() if whole else data, wbits=-15)
    if whole:
        vector, cipher, cost = salt[:12], "gcm", 'm:argon2-iterations="1" m:argon2-memory="64" m:argon2-lanes="4"'
        key = Argon2id(salt=salt, length=32, iterations=1, lanes=4, memory_cost=64).derive(seed)
        data = vector + aead.AESGCM(key).encrypt(vector, data, None)
    else:
        vector, cipher, cost = salt, "cbc", 'm:iteration-count="10"'
        key, padding = hashlib.pbkdf2_hmac("sha1", seed, salt, 10, 32), 16 - len(data) % 16
        data = Cipher(algorithms.AES(key), modes.CBC(vector)).encryptor().update(data + bytes([padding]) * padding)
    encryption = (
        f'<m:encryption-data><m:algorithm m:algorithm-name="#aes256-{cipher}" '
        f'm:initialisation-vector="{b64encode(vector).decode()}"/>'
        '<m:start-key-generation m:start-key-generation-name="#sha256"/>'
        f'<m:key-derivation m:key-size="32" m:salt="{b64encode(salt).decode()}" {cost}/></m:encryption-data>'
    )
    return write_odt(folder / "a.odt", data, "encrypted-package" if whole else "content.xml", encryption)


@pytest.mark.parametrize("whole", [False, True])
def test_a_password_opens_an_odt_file(tmp_path, whole):
    path = locked_odt(tmp_path, whole)
    assert inspector.extract(path, password="sésame", isolate=False).text == BODY
    for password, message in ((None, "needs a password"), ("guess", "is wrong")):
        with pytest.raises(EncryptedDocumentError, match=message):
            inspector.extract(path, password=password, isolate=False)


def test_an_odt_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    with pytest.raises(DocumentLimitError, match="unpacked XML"):
        inspector.extract(write_odt(tmp_path / "a.odt", b" " * 2_000_000), limits=Limits(max_xml_mb=1), isolate=False)


def test_a_damaged_file_is_an_error_and_not_plain_text(tmp_path):
    with pytest.raises(DocumentReadError, match="LibreOffice could not read this ODT file"):
        inspector.extract(write_odt(tmp_path / "a.odt", b"<broken"), isolate=False)


def test_without_libreoffice_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(conversion, "find_executable", lambda *_: None)
    (path := tmp_path / "a.rtf").write_bytes(RTF)
    with pytest.raises(UnsupportedDocumentFormatError, match="LibreOffice") as raised:
        inspector.extract(path, isolate=False)
    assert "apt install libreoffice-writer" in raised.value.remedy


@pytest.fixture
def hanging(tmp_path, monkeypatch):
    """An RTF file, for a LibreOffice that never ends and writes the id of its child beside it."""
    if sys.platform == "win32":
        pytest.skip("The stand-in is a shell script.")
    script = f"#!/bin/sh\ncd '{tmp_path}'\nsleep 200 &\necho $! > new\nmv new child\nwait\n"
    (stand_in := tmp_path / "soffice").write_text(script)
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (path := tmp_path / "a.rtf").write_bytes(RTF)
    return path


def child_ends(path):
    child = int(path.with_name("child").read_text())
    left = [one for one in psutil.process_iter() if one.pid == child]
    return all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(left, 3)[1])


@pytest.mark.parametrize("isolate", [True, False])
def test_a_conversion_that_hangs_ends_at_the_limit_with_its_children(hanging, isolate):
    with pytest.raises(DocumentLimitError):
        inspector.extract(hanging, limits=Limits(max_file_seconds=4 if isolate else 1), isolate=isolate)
    assert child_ends(hanging)


def test_a_conversion_does_not_outlive_a_killed_program(hanging):
    with subprocess.Popen([sys.executable, "-m", "inspector", "extract", hanging]) as program:
        while not hanging.with_name("child").exists() and program.poll() is None:
            time.sleep(0.05)
        program.kill()
    assert child_ends(hanging)
