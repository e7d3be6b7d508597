import pickle

import inspector
from inspector.gui.state.pickling import in_pickle_batches


def test_a_long_document_arrives_whole_and_its_text_only_once():
    text = "\n\n".join(f"Склад {number}: " + "all is well 😀 " * 60 for number in range(1300))
    document = inspector.extract(text.encode(), name="a.txt", isolate=False)
    arrived = pickle.loads(pickle.dumps(in_pickle_batches(document)))
    assert (arrived.text, arrived.all_parts) == (document.text, document.all_parts)
    assert len(document.text) > 1_000_000
    assert arrived.all_parts[0].text is arrived.text
