"""Tagged PDFs. An element is a tag's name and its content: elements, or one line as (x, y, text)."""

from inspector.export.markdown import to_markdown
from inspector.model import BlockKind
from tests.page.layout.pages import ORCHARD, headings, tables, texts


def tagged(pdf, *elements):
    file, page = pdf.document, pdf.page
    page.insert_font("helv")
    lines, owners = [], []

    def new_object(source):
        file.update_object(number := file.get_new_xref(), source)
        return number

    def add(parent, name, *content):
        number, kids = new_object(f"<</Type/StructElem/S/{name}/P {parent} 0 R/Pg {page.xref} 0 R>>"), []
        for one in content:
            if isinstance(one[0], str):
                kids.append(f"{add(number, *one)} 0 R")
            else:
                x, y, text = one
                drawn = f"/{name} <</MCID {len(owners)}>> BDC BT /helv 11 Tf {x} {842 - y} Td ({text}) Tj ET EMC"
                lines.append((y, x, drawn))
                kids.append(str(len(owners)))
                owners.append(f"{number} 0 R")
        file.xref_set_key(number, "K", f"[{' '.join(kids)}]")
        return number

    root = new_object("<</Type/StructTreeRoot>>")
    file.xref_set_key(root, "K", f"[{add(root, 'Document', *elements)} 0 R]")
    file.xref_set_key(root, "ParentTree", f"<</Nums[0 [{' '.join(owners)}]]>>")
    file.xref_set_key(file.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")
    file.xref_set_key(page.xref, "StructParents", "0")
    contents = new_object("<<>>")
    file.update_stream(contents, "\n".join(drawn for *_, drawn in sorted(lines)).encode())
    page.set_contents(contents)
    return pdf.extract()


def test_tags_give_headings_paragraphs_and_lists_that_the_type_does_not_show(pdf):
    nested = ("L", ("LI", ("LBody", (110, 228, "Russet"))))
    document = tagged(
        pdf,
        ("H1", (72, 120, "Fruit")),
        ("H2", (72, 134, "Kinds")),
        ("P", (72, 148, ORCHARD[:80])),
        ("P", (72, 190, "We grow these")),
        ("L", ("LI", ("LBody", (90, 214, "Apples"), nested)), ("LI", ("LBody", (90, 242, "Pears")))),
    )
    assert headings(document) == [(1, "Fruit"), (2, "Kinds")]
    assert to_markdown(document).endswith("We grow these\n\n- Apples\n  - Russet\n- Pears\n")


def test_a_tagged_table_needs_no_rules_and_no_tags_for_its_empty_cells(pdf):
    document = tagged(
        pdf,
        (
            "Table",
            ("TR", ("TH", (72, 200, "Kind")), ("TH", (140, 200, "Note")), ("TH", (260, 200, "Sum"))),
            ("TR", ("TD", (72, 214, "Russet")), ("TD", (260, 214, "4"))),
            ("TR", ("TD", (72, 228, "Pippin")), ("TD", (140, 228, "Keeps well"), (140, 242, "Sells in March"))),
        ),
    )
    (rows,) = tables(document)
    assert [[" ".join(cell.split()) for cell in row] for row in rows] == [
        ["Kind", "Note", "Sum"],
        ["Russet", "", "4"],
        ["Pippin", "Keeps well Sells in March", ""],
    ]


def test_tags_that_contradict_the_page_are_ignored(pdf):
    sentence = "The orchard lies on the southern slope, where the frost arrives late and leaves"
    document = tagged(
        pdf,
        ("H1", (72, 300, f"{sentence} early.")),
        ("P", (72, 200, sentence)),
        ("P", (72, 214, "early in the spring.")),
    )
    assert texts(document, BlockKind.PARAGRAPH) == [f"{sentence} early in the spring.", f"{sentence} early."]


def test_a_page_whose_structure_tree_is_missing_is_read_as_untagged(pdf):
    pdf.paragraph(100)
    pdf.document.xref_set_key(pdf.page.xref, "StructParents", "7")
    assert pdf.extract().text == ORCHARD
