"""Reasons that this program does not declare: those of a plug-in, and those in another version's JSON."""

from collections.abc import Callable

from inspector.model.reasons import Reason


class _UndeclaredReason(Reason):
    def __reduce_ex__(self, protocol: object) -> tuple[Callable[[str, str], Reason], tuple[str, str]]:
        return undeclared_reason, (self.value, self.sentence)


def undeclared_reason(code: str, sentence: str) -> Reason:
    """It acts like a declared one, without being a member of any enumeration."""
    reason = str.__new__(_UndeclaredReason, code)
    reason._name_, reason._value_, reason.sentence = code, code, sentence
    return reason
