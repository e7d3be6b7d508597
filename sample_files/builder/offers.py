"""A workbook that holds more than it shows."""

import datetime

import xlsxwriter

_OFFERS = [
    ("Larch Haulage", datetime.date(2026, 3, 2), 7100, 0.05, "Would go 8% lower"),
    ("Heron Freight", datetime.date(2026, 3, 5), 7300, 0.075, "Late twice last year"),
    ("Quayside Vans", datetime.date(2026, 3, 6), 5900, 0.02, "Withdrawn after our call"),
    ("Northgate Cargo", datetime.date(2026, 3, 9), 6850, 0.03, "Preferred"),
]
_HEADER = ["Carrier", "Received", "List price", "Discount", "Net price", "Our view"]


def write(path):
    with xlsxwriter.Workbook(path) as book:
        book.set_properties({"title": "Freight offers", "created": datetime.datetime(2026, 3, 10)})
        day, money, share = (book.add_format({"num_format": code}) for code in ("d mmm yyyy", "£#,##0.00", "0.0%"))
        sheet = book.add_worksheet("Offers")
        sheet.set_column("A:E", 17)
        sheet.set_column("F:F", 26, None, {"hidden": True})
        sheet.merge_range("A1:E1", "Freight offers for the spring season", book.add_format({"bold": True}))
        sheet.write_row("A3", _HEADER, book.add_format({"bold": True, "font_color": "white", "bg_color": "#1F3864"}))
        for row, (carrier, received, price, discount, view) in enumerate(_OFFERS, 4):
            sheet.write(f"A{row}", carrier)
            sheet.write(f"B{row}", received, day)
            sheet.write(f"C{row}", price, money)
            sheet.write(f"D{row}", discount, share)
            sheet.write_formula(f"E{row}", f"=C{row}*(1-D{row})", money, price * (1 - discount))
            sheet.write(f"F{row}", view)
        sheet.set_row(5, None, None, {"hidden": True})
        sheet.write_comment("D5", "Only if we sign before April.", {"author": "Ines"})
        sheet.write("A9", "Contact")
        sheet.write("B9", "Maren Oakeshott", book.add_format({"bg_color": "black"}))
        limits = book.add_worksheet("Limits")
        limits.write_row("A1", ["Walk-away price", 6500])
        limits.very_hidden()
