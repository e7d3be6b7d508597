"""The one table of what particular frameworks, site generators and services mean by their markup.

No other module of the HTML adapter names a producer. An entry belongs here if many sites share it, never for one site.
"""

from __future__ import annotations

import re

from lxml.html import HtmlElement

from inspector.model.reasons.web import Boilerplate

# Tailwind's script makes a style sheet from the class names of the page.
STYLE_SCRIPT = re.compile(r"cdn\.tailwindcss\.com|@tailwindcss/browser|(?:^|/)tailwind(?:css)?(?:\.min)?\.js")


def _any_class(*names: str) -> re.Pattern[str]:
    """A pattern that finds one of these whole names in a `class` attribute."""
    return re.compile(rf"(?:^|\s)(?:{'|'.join(names)})(?:\s|$)")


# Classes that hide or show an element. They count where the style sheet that defines them is not in the file.
SCREEN_READER_CLASS = _any_class(
    "sr-only",  # Bootstrap, Tailwind
    "visually-?hidden",  # Bootstrap, HTML5 Boilerplate
    "screen-reader-text",  # WordPress
    "element-invisible",  # Drupal
)
HIDING_CLASS = _any_class(
    "hidden",  # Tailwind
    "d-none",  # Bootstrap
    "ttc",  # Doxygen's tooltips
)
SHOWN_ON_DESKTOP_CLASS = re.compile(
    r"\bd-(?:sm|md|lg|xl)-(?!none)"  # Bootstrap
    r"|\b(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)"  # Tailwind
)

# Utility classes for a strong background colour, and those that may make it paler or change either colour.
_STRONG_BACKGROUND = re.compile(r"bg-(black|dark|[a-z]+-(?:[3-9]00|950))")  # Tailwind, Bootstrap
_CHANGES_COLOUR = re.compile(r"bg-|(?:sm|md|lg|xl):(?:bg|text)-|!text-|.*(?:opacity|soft|subtle|light)")

# Style sheets that hold nothing but fonts.
FONT_SERVICE = re.compile(r"//(?:fonts\.googleapis\.com|fonts\.bunny\.net|use\.typekit\.net)/")

# Elements that a script shows later.
ANIMATION_ATTRIBUTE = re.compile(r"data-(?:w-id|ix|aos|sal|scroll|anim|framer)")  # Webflow, AOS, Sal, Framer and others
TOGGLE_ATTRIBUTES = {"x-show", "v-show"}  # Alpine, Vue
TOGGLE_TARGET_ATTRIBUTES = "data-target", "data-bs-target"  # Bootstrap
TOOLTIP_NAME = r"\bttc\b"  # Doxygen
# Where React, Vue, Next, Nuxt, Gatsby and Angular put the page that they build.
APP_CONTAINERS = "#root, #app, #__next, #__nuxt, #___gatsby, app-root, [ng-app], [data-reactroot]"

# A formula that is there twice: as MathML, and as a picture or loose glyphs.
TYPESET_FORMULA_CLASS = _any_class(
    "katex",  # KaTeX
    "mwe-math-element",  # MediaWiki
    "MathJax(?:_CHTML|_SVG)?",  # MathJax
)
# A picture of a formula, whose alt text is its TeX.
FORMULA_PICTURE_CLASS = _any_class(
    "math",  # Sphinx
    "latex",  # WordPress
    "formula(?:Inl|Dsp)",  # Doxygen
)

# React streams a part such as `S:1` for a placeholder such as `B:1` or `P:1`. Rows and cells come in a table.
STREAMED_PART = 'body > :is(div, table)[hidden][id^="S:"], body > table[hidden] :is(tbody, tr)[id^="S:"]'
STREAMED_PLACEHOLDER = 'template[id^="B:"], template[id^="P:"]'
# One of the first kind is followed by a fallback, such as a spinner. Comments open and close these boundaries.
STREAMED_BOUNDARY = 'template[id^="B:"]'
BOUNDARY_COMMENTS = {"<!--$-->": 1, "<!--$?-->": 1, "<!--$!-->": 1, "<!--/$-->": -1}
# An inline script ends with the call that moves it: `$RC("B:1","S:1")`, `$RS("S:1","P:1")`, or `$RR` with style sheets.
STREAMING_CALL = re.compile(r'(?:^|[;}])\s*+\$R[CRS]\("(\w+:\w+)",\s*"(\w+:\w+)"(?:,\s*\[[^;]*\])?\)[\s;]*+\Z')
STREAMING_FUNCTION = re.compile(r"\$R[CS]\s*=\s*function\b|\bfunction \$R[CS]\(")

# Furniture inside a block.
LINE_NUMBERS_CLASS = _any_class(
    "linenos?|linenodiv",  # Pygments, Doxygen
    "line-numbers-rows",  # Prism
    "lnt",  # Chroma
)
ICON_CLASS = re.compile(r"(?:^|\s)material-(?:icons|symbols)")  # Material's icon fonts draw a word as a picture.
EDIT_LINK_CLASS = re.compile("mw-editsection")  # MediaWiki

# The rank and the statistics of a forum's member, beside each post.
MEMBER_DETAILS_CLASS = _any_class(
    "(?:message-)?user(?:Extras|Title|Banner)|extraUserInfo",  # XenForo
    "profile-(?:rank|posts|joined)",  # phpBB
    "postgroup|membergroup|postcount",  # Simple Machines
    "userinfo_extra|usertitle",  # vBulletin
    "author_statistics",  # MyBB
)

# Words in a class or an id that name a kind of boilerplate.
BOILERPLATE_WORDS = {
    "navheader": Boilerplate.NAVIGATION,  # DocBook
    "navfooter": Boilerplate.NAVIGATION,  # DocBook
    "commentlist": Boilerplate.COMMENTS,  # WordPress
    "disqus": Boilerplate.COMMENTS,
    "sharedaddy": Boilerplate.PROMOTION,  # Jetpack
    "outbrain": Boilerplate.PROMOTION,
    "taboola": Boilerplate.PROMOTION,
}


def is_bar_by_class(names: str) -> bool:
    """Whether utility classes give a text its background's colour or none, as `bg-black text-black` does."""
    if "bg-" not in names or "text-" not in names:
        return False
    classes = names.split()
    painting = [name for name in classes if _CHANGES_COLOUR.match(name)]
    background = _STRONG_BACKGROUND.fullmatch(painting[0]) if len(painting) == 1 else None
    return background is not None and not {f"text-{background[1]}", "text-transparent"}.isdisjoint(classes)


def is_code_listing(element: HtmlElement) -> bool:
    """Doxygen writes code as a `div` for each line, without `pre`."""
    return element.get("class") == "fragment" and len(element) > 0 and element[0].get("class") == "line"


def is_untypeset_formula(element: HtmlElement) -> bool:
    """MathJax keeps TeX in a script, and gives that an id once it has put the typeset formula before it."""
    return element.tag == "script" and element.get("type", "").startswith("math/tex") and not element.get("id")


def is_tracked_deletion(element: HtmlElement) -> bool:
    """Word saves a tracked deletion as a `del` that cites its author."""
    return element.tag == "del" and element.get("cite", "").startswith("mailto:")
