"""Makes a letter, a workbook and a deck full of what is easily misread, and each in the other formats.

Needs LibreOffice, and: pip install python-docx xlsxwriter python-pptx pillow
"""
import datetime
import io
import os
import subprocess
import tempfile
import zipfile

import docx
import pptx
import xlsxwriter
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

os.chdir(os.path.dirname(os.path.abspath(__file__)))


def picture():
    made = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(made, "PNG")
    return made


def word():
    d = docx.Document()

    def paragraph(*pieces):
        p = d.add_paragraph()
        for piece in pieces:
            if piece.startswith("<"):
                p._p.extend(parse_xml(f'<w:p {nsdecls("w")} xmlns:v="urn:schemas-microsoft-com:vml">{piece}</w:p>'))
            else:
                p.add_run(piece)
        return p

    def run(style, text):
        return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    def form_field(kind, data):
        return (f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:name w:val="f"/>{data}</w:ffData></w:fldChar></w:r>'
                f'<w:r><w:instrText> {kind} </w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>')

    d.sections[0].header.paragraphs[0].text = "Müller & Söhne"
    d.add_heading("Vertrag", 1)
    paragraph("Frist: ", '<w:del w:id="1" w:author="Ada" w:date="2024-03-01T10:00:00Z"><w:r><w:delText>drei</w:delText></w:r></w:del>',
              f'<w:ins w:id="2" w:author="Bob" w:date="2024-03-01T10:00:00Z">{run("", "sechs")}</w:ins>', " Monate")
    paragraph("Preis ", run("<w:strike/>", "10"), run("<w:strike/><w:b/>", "0"), "80 für 10", run('<w:vertAlign w:val="superscript"/>', "2"))
    paragraph("Dosis 5 ", run('<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>', "m"), "g, Łódź 東京")
    paragraph("Sichtbar", run("<w:vanish/>", "geheim"))
    d.add_comment(paragraph("Köln").runs, text="Stimmt das?", author="Ada")
    paragraph("Bezahlt ", form_field("FORMCHECKBOX", '<w:checkBox><w:sizeAuto/><w:default w:val="0"/><w:checked/></w:checkBox>'))
    paragraph("Art: ", form_field("FORMDROPDOWN", '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Bar"/><w:listEntry w:val="Karte"/></w:ddList>'))
    paragraph('<w:r><w:pict><v:shape id="box" type="#_x0000_t202" style="position:absolute;width:100pt;height:30pt"><v:textbox>'
              f'<w:txbxContent><w:p>{run("", "Im Kasten")}</w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r>')
    for item in "Prüfen", "Zahlen":
        d.add_paragraph(item, style="List Number")
    table = d.add_table(2, 3)
    for row, values in zip(table.rows, [["Artikel", "Menge", "Preis"], ["Äpfel", "", "1,20 €"]]):
        for cell, value in zip(row.cells, values):
            cell.text = value
    d.add_picture(picture())
    d.save("marked.docx")


def excel():
    with xlsxwriter.Workbook("marked.xlsx") as book:
        sheet = book.add_worksheet("Kosten")
        shown_as = lambda code: book.add_format({"num_format": code})
        sheet.merge_range("A1:C1", "Kosten 2024")
        sheet.write_row("A3", ["Datum", "Art", "Betrag", "Anteil", "Intern"])
        for row, (day, kind, amount) in enumerate([(1, "Miete", 850), (2, "Strom", 49.5), (3, "Miete", 100.5)], 3):
            sheet.write(row, 0, datetime.date(2024, 3, day), shown_as("dd\\.mm\\.yyyy"))
            sheet.write(row, 1, kind, book.add_format({"font_strikeout": day == 3}))
            sheet.write(row, 2, amount, shown_as("0.00"))
            sheet.write_formula(row, 3, f"=C{row + 1}/C7", shown_as("0%"), amount / 1000)
        sheet.write("B7", "Summe")
        sheet.write_formula("C7", "=SUM(C4:C6)", shown_as("0.00"), 1000)
        sheet.set_row(4, options={"hidden": True})
        sheet.set_column("E:E", options={"hidden": True})
        sheet.write_comment("C4", "Erhöht im März", {"author": "Ada"})
        sheet.data_validation("B4:B6", {"validate": "list", "source": ["Miete", "Strom"]})
        sheet.insert_textbox("G2", "Im Kasten")
        chart = book.add_chart({"type": "column"})
        chart.add_series({"name": "Betrag", "categories": "=Kosten!$B$4:$B$6", "values": "=Kosten!$C$4:$C$6"})
        sheet.insert_chart("G10", chart)
        sheet.set_header("&C&\"Arial,Bold\"&14Vertraulich && intern")
        other = book.add_worksheet("Alte Werte")
        other.write_rich_string("A1", book.add_format({"font_strikeout": True}), "100", "80")
        other.write_url("A2", "https://example.com/", string="Quelle")
        other.hide()


def powerpoint():
    deck = pptx.Presentation()
    first, second = (deck.slides.add_slide(deck.slide_layouts[n]) for n in (1, 5))
    first.shapes.title.text = "Überblick"
    line = first.placeholders[1].text_frame.paragraphs[0]
    line.add_run().text = "Fläche 10"
    raised = line.add_run()
    raised.text = "2"
    raised.font._element.set("baseline", "30000")
    first.notes_slide.notes_text_frame.text = "Langsam sprechen"
    second._element.set("show", "0")
    second.shapes.title.text = "Zahlen"
    for row, values in zip(second.shapes.add_table(2, 2, 0, 1500000, 6000000, 1000000).table.rows, [["Artikel", "Preis"], ["Käse", "7,50 €"]]):
        for cell, value in zip(row.cells, values):
            cell.text = value
    data = CategoryChartData()
    data.categories = ["Q1", "Q2"]
    data.add_series("Umsatz", (10, 12.5))
    second.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 3500000, 6000000, 3000000, data)
    deck.save("marked.pptx")


word(), excel(), powerpoint()
with tempfile.TemporaryDirectory() as profile:
    for source, kinds in ("docx", "odt doc rtf"), ("xlsx", "ods xls"), ("pptx", "odp ppt"):
        for kind in kinds.split():
            subprocess.run(["soffice", f"-env:UserInstallation=file://{profile}", "--headless", "--convert-to", kind,
                            f"marked.{source}"], check=True, stdout=subprocess.DEVNULL)
# The formats from before 2007 are not packed, and mostly padding.
with zipfile.ZipFile("marked.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for name in "marked.doc", "marked.rtf", "marked.xls", "marked.ppt":
        archive.write(name)
        os.remove(name)
