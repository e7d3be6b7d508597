"""Filling the templates. All values are escaped, and the page's policy allows no script and no outside load."""

from __future__ import annotations

import base64
import functools
import hashlib
from datetime import date
from typing import TYPE_CHECKING

from inspector import __version__
from inspector.model.phrases import count, need_a_look

if TYPE_CHECKING:
    from jinja2 import Environment


@functools.cache
def _environment() -> Environment:
    from importlib import resources

    import jinja2
    from markupsafe import Markup

    style = (resources.files("inspector.report") / "templates" / "style.css").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("inspector.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(style=Markup(style), style_digest=Markup(digest), version=__version__)
    environment.globals.update(count=count, need_a_look=need_a_look)
    return environment


def render_page(template: str, **values: object) -> str:
    """A template of this package that extends `base.html`, filled with these values."""
    return _environment().get_template(template).render(today=date.today(), **values)
