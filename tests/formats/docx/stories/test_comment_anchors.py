from inspector.model.reasons.revisions import CommentAnchor
from tests.formats.docx.building import lines, note, p, reference


def edge(side, key):
    return f'<w:commentRange{side} w:id="{key}"/>'


def commented(document):
    runs = (run for block in document.blocks for run in block.runs)
    return [(run.text, run.detail) for run in runs if run.reason is CommentAnchor.COMMENTED]


def comments(*authors):
    return "".join(note("comment", key, p("Why?"), attributes=f'w:author="{one}"') for key, one in enumerate(authors))


def test_ranges_may_overlap_and_cross_paragraphs(read):
    document = read(
        p("The mill ", edge("Start", 0), "grinds ", edge("Start", 1), "rye"),
        p("and", edge("End", 1), " oats", edge("End", 0), reference("comment", 0), " daily."),
        comments=comments("Ann", "Bea"),
    )
    assert commented(document) == [("grinds ", "Ann"), ("rye", "Bea"), ("and", "Bea"), (" oats", "Ann")]
    assert lines(document)[:2] == ["The mill grinds rye", "and oats daily."]


def test_a_range_without_an_end_or_a_comment_marks_nothing(read):
    body = p(edge("Start", 0), "The mill ", edge("Start", 5), "grinds", edge("End", 5), " rye.")
    assert commented(read(body, comments=comments("Ann"))) == []
