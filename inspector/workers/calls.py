"""Running one function for a pool, in a child or in place."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from enum import Enum, auto
from types import GeneratorType
from typing import Any, NamedTuple

from inspector.model import DocumentExtractionError, DocumentLimitError, DocumentReadError

_LONGEST_CAUSE = 200  # In characters. A parser's message may quote much of the file.


class ReplyKind(Enum):
    ITEM = auto()
    RESULT = auto()
    ERROR = auto()


class Reply(NamedTuple):
    """A message from a child: one item of a generator, a result, or an error."""

    kind: ReplyKind
    value: Any


@contextlib.contextmanager
def own_errors(subject: str = "The parser") -> Iterator[None]:
    """Turn whatever goes wrong with a document into one of our errors."""
    try:
        yield
    except DocumentExtractionError:
        raise
    except MemoryError as error:
        raise DocumentLimitError(
            "The machine ran out of memory.", "Close other programs, or use fewer jobs."
        ) from error
    except RecursionError as error:
        raise DocumentReadError("The file's structure is nested too deeply to be read.") from error
    except Exception as error:
        import traceback

        from inspector.intake.scratch import raise_if_full

        raise_if_full(error)
        failure = DocumentReadError(f"{subject} failed: {str(error).strip()[:_LONGEST_CAUSE] or type(error).__name__}")
        failure.add_note(traceback.format_exc())
        raise failure from error


def call(function: Callable[..., Any], arguments: tuple[Any, ...], on_item: Callable[[Any], None]) -> Any:
    """Return the function's result, or pass on a generator's items. Only our own errors get out."""
    with own_errors():
        result = function(*arguments)
        if not isinstance(result, GeneratorType):
            return result
        for item in result:
            on_item(item)
        return None
