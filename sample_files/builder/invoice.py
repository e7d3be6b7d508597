"""An invoice whose amounts read differently from how they extract."""

from sample_files.builder.pdfs import remap, typeset
from sample_files.builder.policy import COMPANY

_PAGE = f"""
<h1>Invoice</h1>
<p>{COMPANY} thanks you for your order of the second of March. The goods left our warehouse on the same day.</p>
<table>
<tr><th>Item</th><th>Euros</th></tr>
<tr><td>Shelving, eight bays</td><td class="amount">840.00</td></tr>
<tr><td>Delivery and assembly</td><td class="amount">320.00</td></tr>
<tr><td>Discount</td><td class="amount">−60.00</td></tr>
<tr><td>Total</td><td class="amount">1,100.00</td></tr>
</table>
<p>Please pay <span class="amount">1,100.00</span> euros within thirty days, and quote the date of your order.</p>
""".replace('class="amount"', 'style="font-family: sans-serif"')


def build():
    """The font of the amounts stores each 1 as a 9, and its minus as a 2."""
    document = typeset([_PAGE])
    (xref,) = (xref for xref, _, _, name, *_ in document[0].get_fonts() if "Sans" in name)
    remap(document, xref, str.maketrans("1−", "92"))
    return document
