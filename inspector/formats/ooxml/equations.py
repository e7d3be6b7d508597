"""Office Math (ECMA-376 part 1, 22.1) as one line of text, in the manner of UnicodeMath: `x=(-b±√(b^2-4ac))/(2a)`."""

from __future__ import annotations

import re
from collections.abc import Callable

from inspector.formats.ooxml.compatibility import chosen_branch
from inspector.formats.ooxml.markup import MC, OFF_VALUES, Element, M, W, local_name, tags
from inspector.formats.ooxml.symbol_fonts import symbol

# Operands and scripts of these forms need no brackets.
_OPERAND = re.compile(r"\d+(?:[.,]\d+)?|.|\([^()]*\)")
_SCRIPT = re.compile(r"[^\W\d_]+|\d+|.|\([^()]*\)")
_BASE = re.compile(r"\s*(?:[^\W_]+[′']*|\d+[.,]\d+|.|\([^()]*\)|\[[^][]*\])\s*")
_CLOSED = tags("d sSub acc bar", M)  # A script after one of these can only belong to all of it.
_INNERMOST_GROUP = re.compile(r"\([^()]*\)|\[[^][]*\]")
_SEVERAL_TERMS = re.compile(r"[^\s^_][-+−±∓]")
_MOST_NESTING = 4  # Of brackets. A sum inside deeper ones gets a pair that it does not need.
_APPLY = "\u2061"  # The invisible operator between a function's name and its argument.
_REMOVED = (W + "del", W + "moveFrom")


def _setting(element: Element, name: str) -> Element | None:
    return element.find(f"{M}{local_name(element)}Pr/{M}{name}")


def _sign(element: Element, name: str, default: str) -> str:
    setting = _setting(element, name)
    return default if setting is None else setting.get(M + "val", "")


def _argument(element: Element, name: str = "e") -> str:
    return "".join(map(_linear, element.iterchildren(M + name)))


def _arguments(element: Element) -> list[str]:
    return list(map(_linear, element.iterchildren(M + "e")))


def _grouped(text: str, simple: re.Pattern[str] = _OPERAND) -> str:
    return text if not text or simple.fullmatch(text) else f"({text})"


def _scripts(element: Element, below: str = "sub", above: str = "sup") -> str:
    scripts = ("_", _argument(element, below)), ("^", _argument(element, above))
    return "".join(sign + _grouped(text, _SCRIPT) for sign, text in scripts if text)


def _fraction(element: Element) -> str:
    bar = "¦" if _sign(element, "type", "bar") == "noBar" else "/"
    return _grouped(_argument(element, "num")) + bar + _grouped(_argument(element, "den"))


def _radical(element: Element) -> str:
    degree, radicand = _argument(element, "deg"), _argument(element)
    sign = {"": "√", "2": "√", "3": "∛", "4": "∜"}.get(degree)
    return sign + _grouped(radicand) if sign else f"√({degree}&{radicand})"


def _delimited(element: Element) -> str:
    inner = _sign(element, "sepChr", "|").join(_arguments(element))
    return _sign(element, "begChr", "(") + inner + _sign(element, "endChr", ")")


def _base(element: Element) -> str:
    """What a script belongs to, in brackets unless it is one name, number or bracketed group."""
    text = _argument(element)
    parts = [
        one for argument in element.iterchildren(M + "e") for one in argument if not local_name(one).endswith("Pr")
    ]
    if len(parts) == 1 and parts[0].tag in _CLOSED:
        return text
    # Editors give a power of `(a+b)` only its closing bracket as the base.
    return text if text.count("(") != text.count(")") else _grouped(text, _BASE)


def _scripted(element: Element) -> str:
    return _base(element) + _scripts(element)


def _operand(element: Element) -> str:
    """What a sum, an integral or a function applies to. Without brackets, `a+b` would seem to end after `a`."""
    text = outer = _argument(element)
    for _ in range(_MOST_NESTING):
        outer = _INNERMOST_GROUP.sub("x", outer)
    return f"({text})" if _SEVERAL_TERMS.search(outer) else text


_WRITERS: dict[str, Callable[[Element], str]] = {
    "t": lambda element: element.text or "",
    "sym": lambda element: symbol(element.get(W + "char"), element.get(W + "font")),
    "tab": lambda _: "\t",
    "br": lambda _: "\n",
    "f": _fraction,
    "rad": _radical,
    "d": _delimited,
    "sSub": _scripted,
    "sSup": _scripted,
    "sSubSup": _scripted,
    "sPre": lambda element: f"{_scripts(element)} {_base(element)}",
    "nary": lambda element: f"{_sign(element, 'chr', '∫')}{_scripts(element)} {_operand(element)}",
    "func": lambda element: _argument(element, "fName") + _APPLY + _operand(element),
    "limLow": lambda element: _argument(element) + _scripts(element, below="lim"),
    "limUpp": lambda element: _argument(element) + _scripts(element, above="lim"),
    "acc": lambda element: _grouped(_argument(element)) + _sign(element, "chr", "\u0302"),
    "bar": lambda element: (
        _grouped(_argument(element)) + ("\u0305" if _sign(element, "pos", "") == "top" else "\u0332")
    ),
    "groupChr": lambda element: _sign(element, "chr", "⏟") + _grouped(_argument(element)),
    "m": lambda element: "; ".join(", ".join(_arguments(row)) for row in element.iterchildren(M + "mr")),
    "eqArr": lambda element: "; ".join(line.replace("&", "") for line in _arguments(element)),
    "oMathPara": lambda element: "\n".join(filter(None, map(_linear, element))),
    "phant": lambda element: "" if _sign(element, "show", "1") in OFF_VALUES else _argument(element),
}
# After these, a letter or digit that follows would seem to belong to the denominator or the script.
_OPEN_ENDED = frozenset(
    M + name for name in ("f", "rad", "sSub", "sSup", "sSubSup", "nary", "func", "limLow", "limUpp")
)


def _is_removed(element: Element) -> bool:
    """Whether it is deleted or hidden."""
    if element.tag == M + "r":
        vanish = element.find(f"{W}rPr/{W}vanish")
        return vanish is not None and vanish.get(W + "val") not in OFF_VALUES
    return element.tag in _REMOVED


def _linear(element: Element) -> str:
    name = local_name(element)
    if name.endswith("Pr") or _is_removed(element):
        return ""
    if element.tag == MC + "AlternateContent":
        branch = chosen_branch(element)
        return "" if branch is None else _linear(branch)
    if name in _WRITERS:
        deleted = element.find(f"{M}{name}Pr/{M}ctrlPr/{W}del") is not None
        return "".join(map(_linear, element)) if deleted else _WRITERS[name](element)
    texts: list[str] = []
    open_ended = False
    for part in element:
        if text := _linear(part):
            if part.tag == M + "f" and texts and texts[-1][-1] in "/÷":
                text = f"({text})"
            needs_space = open_ended or (part.tag in (M + "f", M + "func") and texts and texts[-1][-1].isalnum())
            texts.append(" " + text if needs_space and (text[0].isalnum() or text[0] == "(") else text)
            open_ended = part.tag in _OPEN_ENDED
    return "".join(texts)


def equation_text(element: Element) -> str:
    return re.sub(f"{_APPLY}(?=[(\\[ ])", "", _linear(element)).replace(_APPLY, " ")


def removed_parts(element: Element) -> list[Element]:
    """The deleted and hidden elements that `equation_text` leaves out."""
    found = element.iter(M + "r", *_REMOVED)
    return [one for one in found if _is_removed(one) and next(one.iterancestors(*_REMOVED), None) is None]
