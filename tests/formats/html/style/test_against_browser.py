"""Ways of hiding, crossed with colours and notations. Chromium's rendering decides whether each word can be read."""

import colorsys
import io
import os
import random

import numpy as np
import pytest
from PIL import Image

from inspector.formats.html.browser import find_browser, open_tab
from inspector.model import DocumentReadError
from tests.formats.html.pages import text

EXAMPLES = int(os.environ.get("INSPECTOR_EXAMPLES", "300"))
PER_PAGE, COLUMNS, WIDTH, HEIGHT = 300, 5, 256, 60
PALETTE = {"white": (255, 255, 255), "black": (0, 0, 0), "red": (255, 0, 0), "blue": (0, 0, 255), "lime": (0, 255, 0)}
OKLCH = {"white": "1 0 0", "black": "0 0 0", "red": ".628 .2577 29.23", "blue": ".452 .3132 264.05"}
OKLCH |= {"lime": ".8664 .2948 142.5"}

# Declarations for the word's own element. Each way of hiding has look-alikes that hide nothing.
STYLES = """
display:none | display:none;display:bogus | display:none;display:block | display:none!important;display:block
visibility:hidden | visibility:collapse | visibility:hidden;visibility:initial | display:none;all:unset;color:<a>
opacity:0 | opacity:0% | opacity:.6 | opacity:calc(1 - 1) | filter:opacity(0) | --n:none;display:var(--n)
display:var(--absent,none) | display:var(--absent) | --x:var(--y);--y:var(--x);opacity:var(--x,0)
color:<a> | color:<a>;background:<b> | color:<a>;background:<a> | background-color:<a> | color:<a>;color:#12
color:transparent | color:rgb(0 0 0/0) | color:#0000 | color:<a>;background:currentcolor | color:<a>;color:inherit
--c:<a>;color:var(--c);background:var(--c) | --c:<a>;background:var(--c) no-repeat
color:<a>;background:<a>;background:none
-webkit-text-fill-color:<a> | -webkit-text-fill-color:transparent | color:<a>;background:<a>;-webkit-text-fill-color:<b>
color:<a>;background:linear-gradient(<a>,<a>) | color:#fff;background:linear-gradient(#000,#00f) #fff
color:transparent;background:#888;background-clip:text | color:transparent;text-shadow:0 0 0 #888
color:transparent;-webkit-text-stroke:1px #888 | color:<a>;box-shadow:inset 0 0 0 60px <b>
color:<a>;background:<b>;filter:brightness(0) | color:<a>;background:<b>;filter:invert(1) | filter:blur(12px)
color:<a>;background:<b>;filter:contrast(0) | text-decoration:line-through 1.4em #888
font-size:0 | font-size:1px | font-size:.05em | font-size:.01rem | font:0/0 serif | font:0/0 | font-size:.9em
font-size:calc(1em - 20px) | font-size:max(1px,1em) | font-size:clamp(0px,.05vw,20px) | font-size:1 | font-size:-1px
transform:scale(0) | transform:scale(.03) | transform:scaleY(0) | scale:0 | scale:.9 | transform:rotateX(90deg)
transform:matrix(0,0,0,0,0,0) | transform:translateX(-9999px) | translate:0 -99999px | translate:4px | zoom:.03
position:absolute;left:-9999px | position:relative;left:-200em | left:-9999px | position:fixed;top:-90px
position:relative;right:9999px | margin-left:-9999px | margin-left:-9999px;padding-left:9999px | text-indent:-9999px
position:absolute;inset:-9999px auto auto 0 | margin:0 0 0 -9999px | position:absolute;left:-9999
position:fixed;left:100%
height:0;overflow:hidden | height:0 | max-height:0;overflow:clip | width:0;overflow-x:hidden | height:0;overflow-x:clip
max-height:0;min-height:30px;overflow:hidden | height:0;overflow:auto | height:0;padding-bottom:30px;overflow:hidden
line-height:0;overflow:hidden | height:0;contain:paint | text-indent:100%;white-space:nowrap;overflow:hidden;width:200px
clip:rect(0,0,0,0) | position:absolute;clip:rect(0 0 0 0) | position:absolute;clip:rect(0,200px,40px,0)
clip-path:inset(50%) | clip-path:inset(0 100% 0 0) | clip-path:inset(0 1% 0 0) | clip-path:circle(0)
clip-path:circle(100%)
clip-path:polygon(0 0,0 0,0 0) | clip-path:polygon(0 0,100% 0,100% 100%,0 100%) | mask:linear-gradient(#0000,#0000)
content-visibility:hidden
"""
# Where the declarations go. `<e>` is the element's id and class, `<p>` the class of its parent.
RULES = """
.<e>{<d>} | #<e>{<d>} | .<p> > *{<d>} | .<p>{.<e>{<d>}} | .<p>{& > :first-child{<d>}} | .<e>{.<p> &{<d>}}
[id="<e>"]{<d>} | :is(.<e>,.none){<d>} | .<p>:has(.<e>) > :not(.none){<d>} | .<e>:not(:hover){<d>} | .<e>:hover{<d>}
.<e>.none{<d>} | .<e>,.none:bogus{<d>} | .none,.<e>{content:"}";/*}*/<d>} | .<e>:not(:focus-within){<d>}
@media print{.<e>{<d>}} | @media not print{.<e>{<d>}} | @media (width>=40em){.<e>{<d>}}
@media (400px<width<800px){.<e>{<d>}}
.<e>{@media screen and (min-width:600px){<d>}} | @media (max-width:600px),(hover){.<e>{<d>}} | @media (bogus){.<e>{<d>}}
@media (prefers-color-scheme:dark){.<e>{<d>}} | @supports (display:grid){.<e>{<d>}}
@supports not (display:grid){.<e>{<d>}}
@layer a{.<e>{<d>}} | @layer a{#<e>{<d>}} .<e>{all:revert} | @layer b{.<e>{<d>}} @layer a{#<e>{all:revert}}
@layer a{.<e>{all:revert!important}} .<e>{<d>} | :where(#<e>){<d>} .<e>{all:revert}
.<e>:not(#x){<d>} .<e>.<e>{all:revert}
"""
BOXES = """
content:"";position:absolute;inset:0;background:<a> | content:"";position:absolute;inset:0;background:<a>;z-index:-1
content:"";position:absolute;left:0;top:0;width:100%;height:100%;background:<a>
position:absolute;inset:0;background:<a>
content:"";position:absolute;inset:auto 0 0;height:2px;background:<a>
content:"";position:absolute;inset:0;background:<a>;opacity:.2
"""


def choices(table):
    return [one.strip() for line in table.strip().splitlines() for one in line.split(" | ")]


def colour(chance, name=None):
    name = name or chance.choice(list(PALETTE))
    red, green, blue = PALETTE[name]
    hue, light, saturation = colorsys.rgb_to_hls(red / 255, green / 255, blue / 255)
    return chance.choice(
        [
            name,
            name.upper(),
            f"#{red:02x}{green:02x}{blue:02x}",
            f"#{red:02X}{green:02X}{blue:02X}FF",
            f"rgb({red} {green} {blue})",
            f"rgba({red},{green},{blue},1)",
            f"rgb({red / 2.55:.1f}% {green / 2.55:.1f}% {blue / 2.55:.1f}% / 100%)",
            f"hsl({hue * 360:.0f}deg {saturation:.0%} {light:.1%})",
            f"oklch({OKLCH[name]})",
            f"color(srgb {red / 255:.3f} {green / 255:.3f} {blue / 255:.3f})",
            f"color-mix(in srgb,{name} 100%,grey)",
            f"light-dark({name},grey)",
            f"var(--{name})",
        ]
    )


def example(chance, number):
    """A cell with one word, and the rules for it."""
    if boxed := chance.random() < 0.08:
        style, rule = chance.choice(choices(BOXES)), ".<e>{position:relative;z-index:0} .<e>::after{<d>}"
    else:
        style, rule = chance.choice(choices(STYLES)), chance.choice(choices(RULES))
    first, second = colour(chance), colour(chance)
    style = style.replace("<a>", first).replace("<b>", second)
    inline = not boxed and chance.random() < 0.25
    # Next to a rule that is not understood, a word stays in the text although it may have its background's colour.
    plain = "bogus" in rule or chance.random() < 0.4
    # A word that is moved, or has a box beside it, may lie on anything. Its colour alone then never hides it.
    moved = any(name in style for name in ("position", "transform", "margin"))
    ink, paper = (chance.sample if moved else chance.choices)(list(PALETTE), k=2)
    panel = "" if plain else f"color:{colour(chance, ink)};background:{colour(chance, paper)}"
    rule = "" if inline else rule.replace("<d>", style).replace("<e>", f"e{number}").replace("<p>", f"p{number}")
    tag = chance.choice(["span", "div"])
    word = f"<{tag} id=e{number} class=e{number} style='{style if inline else ''}'>W{number}W</{tag}>"
    return f"<section class=p{number} style='{panel}'>{word}</section>", rule


def page(examples):
    variables = ";".join(f"--{name}:{name}" for name in PALETTE)
    sheet = f"""@layer a,b; :root{{{variables}}} body{{margin:0;font:bold 20px sans-serif}}
        section{{float:left;box-sizing:border-box;width:{WIDTH}px;height:{HEIGHT}px;padding:12px;position:relative}}"""
    cells, rules = zip(*examples, strict=True)
    return f"<!doctype html><style>{sheet}{' '.join(rules)}</style>{''.join(cells)}"


def rendered(tab, markup):
    tab.set_content(markup)
    return np.asarray(Image.open(io.BytesIO(tab.screenshot(full_page=True))).convert("RGB"), np.int16)


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    pytest.importorskip("playwright")
    try:
        find_browser()
    except DocumentReadError:
        pytest.skip("No browser is installed.")
    with open_tab(tmp_path_factory.mktemp("browser"), offline=True) as opened:
        opened.set_viewport_size({"width": COLUMNS * WIDTH, "height": 800})
        yield opened


@pytest.mark.parametrize("seed", range(max(EXAMPLES // PER_PAGE, 1)))
def test_a_word_is_in_the_text_exactly_if_it_can_be_read(tab, seed):
    chance = random.Random(seed)
    examples = [example(chance, number) for number in range(PER_PAGE)]
    markup = page(examples)
    # A word can be read if the pixels change clearly when the same letters and figures come in another order.
    swapped = [(cell.replace(f"W{number}W", f"{number}WW"), rule) for number, (cell, rule) in enumerate(examples)]
    changed = np.abs(rendered(tab, markup) - rendered(tab, page(swapped))).max(axis=2) > 40
    found, wrong = text(markup), []
    for number, one in enumerate(examples):
        top, left = number // COLUMNS * HEIGHT, number % COLUMNS * WIDTH
        readable = changed[top : top + HEIGHT, left : left + WIDTH].sum() > 30
        if readable != (f"W{number}W" in found):
            wrong.append(f"{'readable' if readable else 'unreadable'}: {one}")
    assert not wrong, "\n".join(wrong)
