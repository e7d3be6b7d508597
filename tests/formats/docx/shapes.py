"""Floating shapes for Word files. A place is the left, the top, the width and the height, in points."""

import io
import itertools

from PIL import Image

_NUMBERS = itertools.count(1)
_KINDS = {
    "wps:wsp": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "wpg:wgp": "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup",
    "pic:pic": "http://schemas.openxmlformats.org/drawingml/2006/picture",
}


def _emu(place):
    return [round(length * 12700) for length in place]


def _transform(place, extra=""):
    x, y, width, height = _emu(place)
    return f'<a:xfrm><a:off x="{x}" y="{y}"/><a:ext cx="{width}" cy="{height}"/>{extra}</a:xfrm>'


def _content(text):
    return f"<w:txbxContent>{text}</w:txbxContent>"


def shape(colour=None, text="", place=None, outline="rect", opacity=100):
    """A shape with this fill and these paragraphs. It needs a place of its own only in a group."""
    paint = f'<a:srgbClr val="{colour}"><a:alpha val="{opacity * 1000}"/></a:srgbClr>'
    fill = f"<a:solidFill>{paint}</a:solidFill>" if colour else "<a:noFill/>"
    geometry = f'{_transform(place) if place else "PLACE"}<a:prstGeom prst="{outline}"><a:avLst/></a:prstGeom>'
    box = f"<wps:txbx>{_content(text)}</wps:txbx>" if text else ""
    properties = f"<wps:spPr>{geometry}{fill}<a:ln><a:noFill/></a:ln></wps:spPr>"
    return f'<wps:wsp><wps:cNvSpPr/>{properties}{box}<wps:bodyPr tIns="0" bIns="0"/></wps:wsp>'


def image(key):
    fill = f'<pic:blipFill><a:blip r:embed="{key}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
    return f"<pic:pic>{fill}<pic:spPr>PLACE</pic:spPr></pic:pic>"


def group(width, height, *members):
    """The members' places are in a space of this size, which is stretched to the group's."""
    across, down = _emu((width, height))
    space = f'<a:chOff x="0" y="0"/><a:chExt cx="{across}" cy="{down}"/>'
    transform = f'<a:xfrm><a:off x="0" y="0"/>EXTENT{space}</a:xfrm>'
    return f"<wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr>{transform}</wpg:grpSpPr>{''.join(members)}</wpg:wgp>"


def floating(content, place, behind=False, origins=("column", "paragraph"), wrap="<wp:wrapNone/>"):
    """A run with the drawing. Drawings that are made later lie on top."""
    (x, y, width, height), number = _emu(place), next(_NUMBERS)
    content = content.replace("PLACE", _transform((0, 0, *place[2:])))
    content = content.replace("EXTENT", f'<a:ext cx="{width}" cy="{height}"/>')
    positions = "".join(
        f'<wp:position{axis} relativeFrom="{origin}"><wp:posOffset>{offset}</wp:posOffset></wp:position{axis}>'
        for axis, origin, offset in zip("HV", origins, (x, y), strict=True)
    )
    return (
        f'<w:r><w:drawing><wp:anchor simplePos="0" relativeHeight="{number}" behindDoc="{int(behind)}" locked="0" '
        f'layoutInCell="1" allowOverlap="1"><wp:simplePos x="0" y="0"/>{positions}'
        f'<wp:extent cx="{width}" cy="{height}"/>{wrap}<wp:docPr id="{number}" name="Shape {number}"/><a:graphic>'
        f'<a:graphicData uri="{_KINDS[content[1:8]]}">{content}</a:graphicData></a:graphic></wp:anchor>'
        "</w:drawing></w:r>"
    )


def vml_rectangle(colour, place, behind=False, text=""):
    x, y, width, height = place
    style = f"position:absolute;margin-left:{x}pt;margin-top:{y}pt;width:{width}pt;height:{height}pt"
    box = f'<v:textbox inset="0,0,0,0">{_content(text)}</v:textbox>' if text else ""
    attributes = f'style="{style};z-index:{-5 if behind else 5}" fillcolor="{colour}" stroked="f"'
    return f"<w:r><w:pict><v:rect {attributes}>{box}</v:rect></w:pict></w:r>"


def plain_png(colour):
    Image.new("RGBA", (20, 20), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()
