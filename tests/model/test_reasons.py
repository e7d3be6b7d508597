import importlib
import pkgutil
import re

from inspector.model import reasons
from inspector.model.reasons.revisions import Revision

for module in pkgutil.iter_modules(reasons.__path__):
    importlib.import_module(f"{reasons.__name__}.{module.name}")
# `__members__` also lists a second member with the same code, which iteration would skip.
ALL = [reason for group in reasons.Reason.__subclasses__() for reason in group.__members__.values()]


def test_each_reason_has_its_own_code_and_one_whole_sentence():
    assert len({reason.value for reason in ALL}) == len({reason.sentence for reason in ALL}) == len(ALL)
    assert [reason for reason in ALL if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", reason)] == []
    assert [reason for reason in ALL if not re.fullmatch(r"[A-Z].* .*\.", reason.sentence)] == []


def test_a_detail_follows_the_sentence():
    assert reasons.explain(Revision.DELETED, "Ann") == "The text is a tracked deletion (Ann)."
