import pickle
import re

from hypothesis import given
from hypothesis import strategies as st

from inspector.model import DOCUMENT, PartKind, Reference, page_reference
from inspector.model.references import PATTERN

NUMBERS = st.integers(1, 10_000)


@given(st.sampled_from([kind for kind in PartKind if kind is not PartKind.DOCUMENT]), NUMBERS, st.lists(NUMBERS))
def test_a_reference_gives_back_what_it_was_made_of(kind, number, attachments):
    reference = Reference.to(kind, number)
    for attachment in reversed(attachments):
        reference = reference.in_attachment(attachment)
    reference = pickle.loads(pickle.dumps(reference))
    assert (reference.kind, reference.number, reference.attachments) == (kind, number, tuple(attachments))
    assert re.match(PATTERN, reference)


def test_a_reference_is_its_written_form_and_has_a_label_for_readers():
    nested = page_reference(3).in_attachment(2)
    assert (nested, nested.label) == ("attachment:2/page:3", "Attachment 2, page 3")
    assert (DOCUMENT, DOCUMENT.label, DOCUMENT.in_attachment(1).label) == ("document", "The document", "Attachment 1")
