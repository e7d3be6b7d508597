"""Small Word files from snippets of XML."""

import io
import zipfile
from xml.sax.saxutils import escape

from PIL import Image, ImageDraw, ImageFont

from inspector.model import Layer

_OPEN = "http://schemas.openxmlformats.org/"
_PREFIXES = {
    "w": _OPEN + "wordprocessingml/2006/main",
    "r": _OPEN + "officeDocument/2006/relationships",
    "m": _OPEN + "officeDocument/2006/math",
    "mc": _OPEN + "markup-compatibility/2006",
    "a": _OPEN + "drawingml/2006/main",
    "c": _OPEN + "drawingml/2006/chart",
    "dgm": _OPEN + "drawingml/2006/diagram",
    "pic": _OPEN + "drawingml/2006/picture",
    "wp": _OPEN + "drawingml/2006/wordprocessingDrawing",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "wpg": "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup",
    "w14": "http://schemas.microsoft.com/office/word/2010/wordml",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
    "x": "urn:example:future",
}
_NAMESPACES = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _PREFIXES.items())
_ROOTS = {
    "header": "w:hdr",
    "footer": "w:ftr",
    "theme": "a:theme",
    "chart": "c:chartSpace",
    "diagramData": "dgm:dataModel",
}
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml."


def xml(root, content):
    return f'<?xml version="1.0" encoding="UTF-8"?><{root} {_NAMESPACES}>{content}</{root}>'


def _relationships(entries):
    listed = "".join(
        f'<Relationship Id="{key}" Type="{_PREFIXES["r"]}/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if "://" in target else "/>")
        for key, kind, target in entries
    )
    return f'<Relationships xmlns="{_OPEN}package/2006/relationships">{listed}</Relationships>'


def parts(body, files=None, links=None, main_type=WORD + "document.main+xml", **others):
    """The members of a package. `styles=`, `header1=` and the like are parts whose relationship has that id.

    `files` are further parts by name, with the name's stem as id, and `links` are addresses by id.
    """
    members = {"word/document.xml": xml("w:document", f"<w:body>{body}</w:body>")}
    related = [(key, "hyperlink", address) for key, address in (links or {}).items()]
    types = f'<Override PartName="/word/document.xml" ContentType="{main_type}"/>'
    for name, content in others.items():
        kind = name.rstrip("0123456789")
        members[f"word/{name}.xml"] = xml(_ROOTS.get(kind, f"w:{kind}"), content)
        related.append((name, kind, f"{name}.xml"))
        types += f'<Override PartName="/word/{name}.xml" ContentType="{WORD}{kind}+xml"/>'
    for name, content in (files or {}).items():
        members[f"word/{name}"] = content
        related.append((name.partition(".")[0], "image", name))
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    return {
        "[Content_Types].xml": f'<Types xmlns="{_OPEN}package/2006/content-types">{types}</Types>',
        "_rels/.rels": _relationships([("main", "officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": _relationships(related),
        **members,
    }


def packed(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def val(name, value):
    return f'<w:{name} w:val="{value}"/>'


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def p(*content, style=None, properties=""):
    """Content that is not markup is a plain run."""
    inner = "".join(piece if piece.startswith("<") else r(piece) for piece in content)
    return f"<w:p><w:pPr>{val('pStyle', style) if style else ''}{properties}</w:pPr>{inner}</w:p>"


def style(key, name=None, based_on=None, paragraph="", run="", kind="paragraph"):
    head = val("name", name or key) + (val("basedOn", based_on) if based_on else "")
    return f'<w:style w:type="{kind}" w:styleId="{key}">{head}<w:pPr>{paragraph}</w:pPr><w:rPr>{run}</w:rPr></w:style>'


def tc(*content, properties=""):
    inner = "".join(piece if piece.startswith("<") else p(piece) for piece in content) or "<w:p/>"
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{inner}</w:tc>"


def tr(*cells, properties=""):
    inner = "".join(cell if cell.startswith("<") else tc(cell) for cell in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{inner}</w:tr>"


def tbl(*rows, properties=""):
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{''.join(rows)}</w:tbl>"


def level(depth, pattern, form="decimal", start=1, extra=""):
    settings = val("start", start) + val("numFmt", form) + extra + val("lvlText", pattern)
    return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'


def abstract(number, *content):
    return f'<w:abstractNum w:abstractNumId="{number}">{"".join(content)}</w:abstractNum>'


def num(number, abstract_number, overrides=None):
    inner = "".join(f'<w:lvlOverride w:ilvl="{at}">{one}</w:lvlOverride>' for at, one in (overrides or {}).items())
    return f'<w:num w:numId="{number}">{val("abstractNumId", abstract_number)}{inner}</w:num>'


def numbered(list_id=1, depth=0):
    return f"<w:numPr>{val('ilvl', depth)}{val('numId', list_id)}</w:numPr>"


def item(text, depth=0, list_id=1):
    return p(text, properties=numbered(list_id, depth))


def mark(kind, data=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{data}</w:fldChar></w:r>'


def code(text):
    return f'<w:r><w:instrText xml:space="preserve">{escape(text)}</w:instrText></w:r>'


def field(instruction, result=None, data=""):
    shown = "" if result is None else mark("separate") + r(result)
    return mark("begin", data) + code(instruction) + shown + mark("end")


def deleted(text):
    return f'<w:del w:id="1" w:author="Ann"><w:r><w:delText xml:space="preserve">{text}</w:delText></w:r></w:del>'


def inserted(text):
    return f'<w:ins w:id="2" w:author="Ann">{r(text)}</w:ins>'


def reference(kind, key):
    return f'<w:r><w:{kind}Reference w:id="{key}"/></w:r>'


def note(kind, key, *content, attributes=""):
    return f'<w:{kind} w:id="{key}" {attributes}>{"".join(content)}</w:{kind}>'


def section(*references, extra=""):
    """References are pairs such as `("header1", "default")`."""
    listed = "".join(f'<w:{key[:6]}Reference w:type="{pages}" r:id="{key}"/>' for key, pages in references)
    return f"<w:sectPr>{listed}{extra}</w:sectPr>"


def drawing(content, points=(400, 200), names="", behind=False):
    extent = f'<wp:extent cx="{points[0] * 12700}" cy="{points[1] * 12700}"/><wp:docPr id="1" {names}/>'
    inner = f"{extent}<a:graphic><a:graphicData>{content}</a:graphicData></a:graphic>"
    frame = (
        f'<wp:anchor behindDoc="1"><wp:wrapNone/>{inner}</wp:anchor>' if behind else f"<wp:inline>{inner}</wp:inline>"
    )
    return f"<w:r><w:drawing>{frame}</w:drawing></w:r>"


def picture(key, crop="", **placing):
    return drawing(
        f'<pic:pic><pic:blipFill><a:blip r:embed="{key}"/><a:srcRect {crop}/></pic:blipFill></pic:pic>', **placing
    )


def text_box(*content):
    """As Word saves it: once in DrawingML and once in VML."""
    box = f"<w:txbxContent>{''.join(content)}</w:txbxContent>"
    new = drawing(f"<wps:wsp><wps:txbx>{box}</wps:txbx></wps:wsp>").removeprefix("<w:r>").removesuffix("</w:r>")
    old = f"<w:pict><v:shape><v:textbox>{box}</v:textbox></v:shape></w:pict>"
    branches = f'<mc:Choice Requires="wps">{new}</mc:Choice><mc:Fallback>{old}</mc:Fallback>'
    return f"<w:r><mc:AlternateContent>{branches}</mc:AlternateContent></w:r>"


def png(*lines):
    image = Image.new("L", (900, 60 + 50 * len(lines)), "white")
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((20, 30 + 50 * number), line, "black", ImageFont.truetype("DejaVuSans.ttf", 28))
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def lines(document):
    return [line for line in document.text.split("\n") if line]


def in_layer(document, layer: Layer):
    return [run.text for block in document.blocks for run in block.runs if run.layer is layer and run.text.strip()]


def alarms(document):
    """The codes above the level of information, but for the one about short files."""
    return {one.code.value for one in document.warnings if one.severity != "info"} - {"little-text"}
