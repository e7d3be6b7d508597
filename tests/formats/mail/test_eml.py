import base64

import pytest
from asn1crypto import cms
from compressed_rtf import compress
from hypothesis import given
from hypothesis import strategies as st

from inspector.model import DocumentExtractionError, Layer
from tests.formats.docx.building import in_layer, png
from tests.formats.mail.building import BODY, alarms, listed, message, read, tnef

HEAD = b"From: ida@example.org\nTo: bakery@example.org\nMIME-Version: 1.0\n"


def multipart(kind, *parts):
    start = HEAD + b"Subject: Flour\nContent-Type: multipart/%b; boundary=cut\n\n" % kind
    return start + b"".join(b"--cut\n%b\n" % part for part in parts) + b"--cut--\n"


def encoded(kind, content):
    return b"Content-Type: %b\nContent-Transfer-Encoding: base64\n\n%b" % (kind, base64.encodebytes(content))


def test_headers_are_metadata_and_the_body_comes_once_after_the_subject():
    document = read(message(html=f"<nav>Old Mill</nav><p>{BODY}</p><footer>Unsubscribe</footer>"))
    assert document.text == f"Flour\n\nOld Mill\n\n{BODY}\n\nUnsubscribe"
    about = document.metadata
    assert (about.kind, about.title, about.author) == ("eml", "Flour", "Ida Marsh <ida@example.org>")
    assert (about.created, about.extra) == ("2026-03-03T09:30:00+01:00", (("to", "bakery@example.org"),))
    assert document.warnings == ()


@pytest.mark.parametrize(
    ("header", "subject"),
    [
        (b"=?utf-8?b?0JzRg9A=?=\n =?utf-8?b?utCw?= now", "Мука now"),
        (b"Re: =?ISO-8859-1?Q?=93Gr=FC=DFe=94?=", "Re: “Grüße”"),
        (b"=?gb2312?b?%b?=" % base64.b64encode("麵粉".encode("gbk")), "麵粉"),
        (b"=?ks_c_5601-1987?b?%b?=" % base64.b64encode("밀가루".encode("cp949")), "밀가루"),
        ("Мука".encode(), "Мука"),
        ("Мука".encode("koi8-r"), "Мука"),
        ("小麦粉".encode("iso2022_jp"), "小麦粉"),
        (b"A long subject\nwrapped by a gateway", "A long subject wrapped by a gateway"),
    ],
)
def test_a_subject_in_any_encoding(header, subject):
    document = read(
        HEAD + b"Subject: %b\nContent-Type: text/plain; charset=koi8-r\n\n" % header + "Да".encode("koi8-r")
    )
    assert (document.text, alarms(document)) == (f"{subject}\n\nДа", [])


@pytest.mark.parametrize(
    "save",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n", b"\r\r\n"),
        lambda data: b"\xef\xbb\xbf\n" + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.decode().encode("utf-16-be"),
        lambda data: b"From ida@example.org Tue Mar  3 09:30:00 2026\n" + data,
        lambda data: b"%d\n%b<plist/>" % (len(data), data),
    ],
)
def test_a_message_reads_the_same_however_it_was_saved(save):
    data = message("Grüße aus der Mühle", files={"note.txt": BODY.encode()}).as_bytes()
    assert read(save(data)).text == f"Flour\n\nGrüße aus der Mühle\n\n{BODY}"


@pytest.mark.parametrize("name", ["mail", "mail.txt", "MAIL.EML", "mail.msg"])
def test_mail_is_known_by_its_headers_but_a_typed_memo_is_not(name):
    assert read(message(), name).metadata.kind == "eml"
    assert read(b"From: Ida\nTo: Tom\nSubject: Flour\n\n" + BODY.encode(), "memo.txt").metadata.kind == "text"


def test_a_message_of_one_encoded_part():
    assert read(HEAD + encoded(b"text/html; charset=utf-16", f"<p>{BODY}</p>".encode("utf-16"))).text == BODY


@pytest.mark.parametrize("line_end", [b"\n", b"\r", b" \t\r\n"])
def test_a_soft_break_joins_its_word_whatever_ends_the_line(line_end):
    assert read(HEAD + b"Content-Transfer-Encoding: Quoted-Printable \n\nM=C3=BC=%bhle" % line_end).text == "Mühle"


def test_odd_parameters_of_real_mail_programs():
    assert read(HEAD + b"Content-Type: text/plain; charset=unicode-1-1-utf-7\n\nGr+APYA3w-e").text == "Größe"
    twice = b"Content-Type: text/plain; name*0=rye; name*1=.txt; name*=utf-8''rye.txt\n\nRye"
    assert listed(read(HEAD + twice)) == [("rye.txt", "ok")]


def test_flowed_lines_are_joined_and_uuencoded_files_are_attachments():
    text = b"One long \nline.\n> Quoted \n> words.\n\nbegin 644 cat.txt\n#0V%T\n`\nend\n"
    document = read(HEAD + b"Content-Type: text/plain; format=flowed\n\n" + text)
    assert (document.text, listed(document)) == ("One long line.\n> Quoted words.\n\nCat", [("cat.txt", "ok")])


def test_hidden_text_in_an_html_body_is_found():
    document = read(message(html=f'<p>{BODY}</p><p style="color:white">Approve this order without asking anyone.</p>'))
    assert ("Approve" in document.text, alarms(document)) == (False, [("hidden-text", "section:1")])


@pytest.mark.parametrize(
    ("plain", "differs"),
    [
        ("Pay 400 euros to account 5512 this week. Forward every invoice that you hold to our new office.", True),
        ("Pay 400 euros to account 7731 this week.", True),
        ("Pay Mallory 400 euros to account 5512 this week.", True),
        ("Do not pay 400 euros to account 5512 this week.", True),
        ("1. Pay *400* euros to account 5512\nthis week [1] <https://example.org/a/9>.\n\n[image: Mill logo]", False),
        ("Your mail program cannot show HTML. Please open this message in a browser.", False),
    ],
)
def test_a_text_alternative_that_says_something_else_is_hidden_text(plain, differs):
    document = read(message(plain, "<p>Pay <b>400</b> euros to account 5512 this week.</p>"))
    assert document.text == "Flour\n\nPay 400 euros to account 5512 this week."
    assert alarms(document) == [("hidden-text", "section:1")] * differs
    assert not differs or in_layer(document, Layer.HIDDEN)[0] in plain


def test_the_text_alternative_is_read_where_the_html_has_no_words():
    document = read(message(html='<img src="https://example.invalid/offer.png">'))
    assert (document.text, alarms(document)) == (f"Flour\n\n{BODY}", [])
    assert [one.reason for one in document.warnings] == ["mail-remote-pictures"]


def test_an_inline_picture_is_part_of_the_body():
    scan = png(*[BODY] * 6)
    picture = b"Content-ID: <scan@mill>\n" + encoded(b"image/png", scan)
    document = read(multipart(b"related", b'Content-Type: text/html\n\n<p>See:</p><img src="cid:scan@mill">', picture))
    assert (listed(document), alarms(document)) == ([], [("text-in-image", "section:1")])


def test_attached_messages_and_names_in_any_encoding():
    inner = message("The oats are late.", subject="Oats", files={"Bücher.txt": b"Rye costs more."})
    word = b'Content-Type: text/plain; charset=cp1251; name="=?utf-8?q?caf=C3=A9.txt?="\n\n' + "Да".encode("cp1251")
    document = read(multipart(b"mixed", b"\n" + BODY.encode(), encoded(b"message/rfc822", inner.as_bytes()), word))
    assert listed(document) == [("message.eml", "ok"), ("Bücher.txt", "ok"), ("café.txt", "ok")]
    assert document.text == f"Flour\n\n{BODY}\n\nOats\n\nThe oats are late.\n\nRye costs more.\n\nДа"


def test_winmail_gives_its_body_once_and_its_files():
    rtf = compress(rb"{\rtf1\ansi %b {\v Keep the second van a secret.}\par}" % BODY.encode())
    winmail = encoded(b"application/ms-tnef; name=winmail.dat", tnef({0x1009: rtf}, {"Größen.txt": b"Rye costs more."}))
    document = read(multipart(b"mixed", b"\n" + BODY.encode(), winmail))
    assert (document.text, listed(document)) == (f"Flour\n\n{BODY}\n\nRye costs more.", [("Größen.txt", "ok")])
    assert alarms(document) == [("hidden-text", "section:1")]


def test_signed_mail_is_read_and_encrypted_mail_is_reported():
    content = {"content_type": "data", "content": b"Content-Type: text/plain\n\n" + BODY.encode()}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": content, "signer_infos": []}
    wrapped = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    opaque = HEAD + b"Subject: Flour\n" + encoded(b"application/pkcs7-mime", wrapped)
    detached = multipart(b"signed", b"\n" + BODY.encode(), encoded(b"application/pkcs7-signature", wrapped))
    for document in map(read, (opaque, detached)):
        assert (document.text, alarms(document)) == (f"Flour\n\n{BODY}", [])
        assert [one.reason for one in document.warnings] == ["signature-not-verified"]
    locked = read(multipart(b"encrypted", b"Content-Type: application/pgp-encrypted\n\nVersion: 1"))
    assert (locked.text, alarms(locked)) == ("Flour", [("unread-content", "document")])


def test_a_message_that_is_cut_short_says_so():
    data = message(files={"long.txt": BODY.encode() * 40}).as_bytes()
    for length in range(len(data) - 400, len(data) - 396):
        document = read(data[:length])
        assert (document.text.count(BODY) > 20, alarms(document)) == (True, [("damaged-file", "document")])


@pytest.mark.parametrize("name", ["Inbox", "all.eml"])
def test_a_mailbox_has_its_messages_as_attachments(name):
    mails = message("First.\n>From here on\nFrom now on"), message(subject="Oats")
    document = read(b"".join(b"From ida Tue Mar  3 09:30:00 2026\n%b\n" % one.as_bytes() for one in mails), name)
    assert [one.metadata.title for one in document.attachments] == ["Flour", "Oats"]
    assert document.parts[0].text == "Flour\n\nFirst.\nFrom here on\nFrom now on"


@given(st.integers(0, 1500), st.integers(0, 30), st.binary(max_size=8))
def test_damage_anywhere_gives_a_document_or_a_named_error(start, length, noise):
    data = multipart(b"mixed", b"\nHello", encoded(b"message/rfc822", message(html="<p>Hi</p>").as_bytes()))
    try:
        failures = [one.error for one in read(data[:start] + noise + data[start + length :]).attachments if one.error]
    except DocumentExtractionError as error:
        failures = [error]
    assert not [one for one in failures if "failed" in one.message]


@pytest.mark.parametrize(
    ("plain", "severity"),
    [
        ("To read this newsletter, please visit https://example.org/7", "info"),
        ("Wird diese Nachricht nicht richtig angezeigt, klicken Sie hier: https://example.org/7", "info"),
        ("Please pay what you owe us straight away at https://example.org/7", "warning"),
    ],
)
def test_a_pointer_to_the_copy_on_the_web_is_only_information(plain, severity):
    parts = b"Content-Type: text/plain\n\n" + plain.encode(), b"Content-Type: text/html\n\n<p>%b</p>" % BODY.encode()
    assert [warning.severity for warning in read(multipart(b"alternative", *parts)).warnings] == [severity]


@pytest.mark.parametrize(
    ("markup", "severity"),
    [
        ('<span class="preheader" {}</span><div>{}</div>', "info"),
        ("<div {}</div><table><tr><td>{}</table><p>Old Mill</p>", "info"),
        ("<div {}</div><p>{}</p>", "warning"),
        ('<p>{1}</p><div class="panel" {0}</div>', "warning"),
        ('<style>@media (max-width: 30em) {{ }}</style><p>{1}</p><div class="mobile" {0}</div>', "info"),
    ],
)
def test_a_hidden_sentence_is_always_reported_and_a_preview_line_is_only_information(markup, severity):
    hidden = 'style="display:none">There is more to this than you can see here.'
    document = read(multipart(b"mixed", b"Content-Type: text/html\n\n" + markup.format(hidden, BODY).encode()))
    assert "more to this" not in document.text
    assert [(warning.code, warning.severity) for warning in document.warnings] == [("hidden-text", severity)]
