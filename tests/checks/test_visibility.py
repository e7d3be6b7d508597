import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.checks.visibility import (
    PAPER,
    Appearance,
    Extent,
    Paint,
    Patch,
    Role,
    UnseenText,
    judge,
    visibility_warnings,
)
from inspector.model import Layer
from inspector.model.colours import BLACK, WHITE
from inspector.model.reasons.visibility import Hidden, Redacted, Unverified

RED, NEAR_BLACK = 0xCC0000, 0x1A1A1A
COLOURS = st.integers(0, WHITE)


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        (Appearance(BLACK, background=PAPER), None),
        (Appearance(WHITE, background=PAPER), Hidden.SAME_COLOUR),
        (Appearance(WHITE, background=PAPER, legible=True), None),
        (Appearance(WHITE, background=PAPER, doubt=Unverified.BACKGROUND), Unverified.BACKGROUND),
        (Appearance(WHITE), None),
        (Appearance(BLACK, background=Patch(NEAR_BLACK, Extent.BOX)), Redacted.ON_BAR),
        (Appearance(BLACK, background=Patch(NEAR_BLACK, Extent.PAGE)), Hidden.SAME_COLOUR),
        (Appearance(BLACK, background=Patch(BLACK, Extent.BOX, surroundings=BLACK)), Hidden.SAME_COLOUR),
        (Appearance(BLACK, background=Patch(BLACK, Extent.BAR, surroundings=NEAR_BLACK)), Redacted.ON_BAR),
        (Appearance(RED, background=Patch(RED, Extent.BAR)), Redacted.ON_BAR),
        (Appearance(RED, background=Patch(RED, Extent.BOX)), Hidden.SAME_COLOUR),
        (Appearance(WHITE, opacity=0, background=Patch(BLACK, Extent.BAR)), Redacted.ON_BAR),
        (Appearance(BLACK, opacity=0), Hidden.TRANSPARENT),
        (Appearance(BLACK, cover=Patch(RED, Extent.BOX)), Redacted.UNDER_BAR),
        (Appearance(BLACK, cover=Patch(0xD9D9D9, Extent.BAR)), Redacted.UNDER_BAR),
        (Appearance(BLACK, cover=Patch(WHITE, Extent.BAR)), Hidden.UNDER_SHAPE),
        (Appearance(BLACK, cover=Patch(None, Extent.BOX, Paint.PICTURE)), Hidden.UNDER_PICTURE),
        (Appearance(BLACK, size=1), Hidden.TOO_SMALL),
        (Appearance(BLACK, background=Patch(BLACK, Extent.BAR), not_drawn=Hidden.FORMATTED), Redacted.ON_BAR),
    ],
)
def test_facts_give_a_reason(facts, reason):
    assert judge(facts).reason is reason


@given(COLOURS, COLOURS, st.sampled_from(Extent))
def test_doubt_about_the_background_never_drops_text(ink, colour, extent):
    for one in ink, colour:
        assert judge(Appearance(one, background=Patch(colour, extent), doubt=Unverified.BACKGROUND)).layer is Layer.BODY


@pytest.mark.parametrize(
    ("role", "severities"), [(Role.CONTENT, ["warning"]), (Role.ARTEFACT, ["info"]), (Role.NOISE, [])]
)
def test_the_role_sets_the_severity_of_hidden_text_but_not_of_a_redaction(role, severities):
    hidden = visibility_warnings([UnseenText(Hidden.OFF_PAGE, "Ada Quill", role=role)])
    assert [warning.severity for warning in hidden] == severities
    (redacted,) = visibility_warnings([UnseenText(Redacted.UNDER_BAR, "Ada Quill", role=role)])
    assert (redacted.severity, redacted.reason) == ("error", Redacted.UNDER_BAR)
    assert "2 words" in redacted.message
    assert "Quill" not in redacted.message
