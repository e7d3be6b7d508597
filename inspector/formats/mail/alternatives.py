"""What another form of a body says that the form on the screen does not. Programs often read that other form."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator

from inspector.checks.visibility import Appearance, Role, UnseenText, judge, visibility_warnings
from inspector.model import Block, BlockKind, DocumentWarning, Run
from inspector.model.reasons.visibility import Hidden
from inspector.text.prompt_injection import addresses_model
from inspector.text.scripts import UNSPACED_LETTERS

# What a conversion to plain text adds: addresses, the stand-ins for pictures, and the numbers of links and list items.
_ADDED = re.compile(
    r"\b(?:https?://|www\.|mailto:|cid:|tel:|file:)\S+|\[(?:image|cid):[^\]]{0,300}\]|\[\d{1,3}\]|^[\s>]{0,20}\d{1,3}[.)]\s",
    re.IGNORECASE | re.MULTILINE,
)
_WORD = re.compile(rf"[{UNSPACED_LETTERS}]|\d+|[^\W\d_{UNSPACED_LETTERS}]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^\Wa-z\d])|(?<=[。！？])")
# What senders write for programs that cannot show HTML, and the footers that they word anew for them.
_NOTICE = re.compile(
    r"html|browser|\bplain|text.?(?:only|version)|mail (?:client|program|reader)|\bmime\b|online|web version"
    r"|unsubscribe|opt.out|preferences|\blink\b|\burl\b",
    re.IGNORECASE,
)
# A sentence that names the mail itself, and ends in an address, points to its copy on the web.
_THE_MAIL = re.compile(
    r"newsletter|\be-?mail\b|\bmessag|nachricht|mensa[jg]e|\bbericht\b|courriel|wiadomoś|письм|メール|邮件",
    re.IGNORECASE,
)
_ADDRESS_AT_END = re.compile(r"https?://\S{1,2000}\s*\Z")
_SENTENCE_WORDS = 4  # Fewer words are a label.
_NEW_WORDS = 5  # Fewer new ones are a change of wording.
_NEW_SHARE = 0.5  # A sentence says something else if so many of its words are not in the other form.
_SAME_SHARE = 0.6  # It is the same sentence with another figure or name if so many are.
_NEGATIONS = frozenset({"not", "no", "never", "nicht", "kein", "pas", "non", "не"})


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _role(sentence: str, known: set[str]) -> Role:
    words = _words(prose := _ADDED.sub(" ", sentence))
    names = {word.casefold() for word in _WORD.findall(prose)[1:] if word.istitle()}
    new = [word for word in words if word not in known]
    if new and addresses_model(sentence):
        return Role.CONTENT
    altered = len(words) >= _SENTENCE_WORDS and len(new) <= (1 - _SAME_SHARE) * len(words)
    other_sense = altered and any(word.isdigit() or word in names or word in _NEGATIONS for word in new)
    if other_sense or len(new) >= max(_NEW_WORDS, _NEW_SHARE * len(words)):
        points_to_copy = not other_sense and _THE_MAIL.search(prose) and _ADDRESS_AT_END.search(sentence)
        return Role.ARTEFACT if points_to_copy or _NOTICE.search(sentence) else Role.CONTENT
    return Role.NOISE


def differences(alternative: Iterable[str], shown: Iterable[str]) -> Iterator[Block | DocumentWarning]:
    """The sentences that only the `alternative` paragraphs have, as hidden text, followed by their warnings."""
    known = {word for text in shown for word in _words(text)}
    visibility = judge(Appearance(not_drawn=Hidden.MAIL_ALTERNATIVE))
    found = []
    for paragraph in alternative:
        for sentence in _SENTENCE_END.split(paragraph):
            if (role := _role(sentence, known)) is not Role.NOISE:
                found.append(UnseenText(Hidden.MAIL_ALTERNATIVE, sentence.strip(), role=role))
    if found:
        text = "\n".join(one.text for one in found)
        yield Block(BlockKind.PARAGRAPH, (Run(text, visibility.layer, reason=visibility.reason),))
        yield from visibility_warnings(found)
