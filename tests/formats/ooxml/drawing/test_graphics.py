from tests.formats.docx.building import (
    drawing,
    lines,
    p,
)


def points(name, *values, form=""):
    listed = "".join(f'<c:pt idx="{index}"><c:v>{value}</c:v></c:pt>' for index, value in enumerate(values))
    return f"<c:{name}><c:numCache><c:formatCode>{form}</c:formatCode>{listed}</c:numCache></c:{name}>"


def test_a_chart_gives_its_title_and_its_values_as_it_shows_them(read):
    days = points("cat", 45292, 45293, form="m/d/yyyy")
    series = f"<c:ser>{points('tx', 'Rain')}{days}{points('val', '4.4000000000000004', 2, form='General')}</c:ser>"
    series += f"<c:ser>{points('tx', 'Share')}{days}{points('val', 0.07, 0.5, form='0%')}</c:ser>"
    chart = f"<c:chart><c:title><a:p><a:r><a:t>Weather</a:t></a:r></a:p></c:title>{series}</c:chart>"
    document = read(p(drawing('<c:chart r:id="chart1"/>')), chart1=chart)
    assert lines(document) == ["Weather", "| Rain | Share", "2024-01-01 | 4.4 | 7%", "2024-01-02 | 2 | 50%"]


def test_smart_art_is_an_outline_even_if_its_links_run_in_a_circle(read):
    nodes = "".join(
        f'<dgm:pt modelId="{name}"><a:p><a:r><a:t>{name}</a:t></a:r></a:p></dgm:pt>'
        for name in ("Tax", "Sales", "Board")
    )
    links = ("0", "Board", 0), ("Board", "Tax", 1), ("Board", "Sales", 0), ("Tax", "Board", 0)
    model = (
        '<dgm:pt modelId="0" type="doc"/>'
        + nodes
        + "".join(f'<dgm:cxn srcId="{a}" destId="{b}" srcOrd="{at}"/>' for a, b, at in links)
    )
    document = read(p(drawing('<dgm:relIds r:dm="diagramData"/>')), diagramData=model)
    assert (lines(document), [block.level for block in document.blocks]) == (["• Board", "• Sales", "• Tax"], [1, 2, 2])


def test_a_chart_gives_the_labels_that_were_typed_or_taken_from_cells(read):
    field = "<a:fld><a:t>[VALUE]</a:t></a:fld>"
    typed = "".join(
        f"<c:dLbl><c:tx><a:p>{field}<a:r><a:t>{text}</a:t></a:r></a:p></c:tx></c:dLbl>" for text in ("Flood", "; ")
    )
    labels = f'<c:dLbls>{typed}<c:showDataLabelsRange val="1"/></c:dLbls>{points("datalabelsRange", "Leeds", "York")}'
    chart = f"<c:chart><c:ser>{points('tx', 'Rain')}{points('val', 4, 2)}{labels}</c:ser></c:chart>"
    assert lines(read(p(drawing('<c:chart r:id="chart1"/>')), chart1=chart)) == [
        "Flood",
        "Rain |",
        "4 | Leeds",
        "2 | York",
    ]
