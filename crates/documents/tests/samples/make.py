"""Makes the sample files with the programs that people use.

Needs LibreOffice, and: pip install python-docx openpyxl xlsxwriter python-pptx reportlab pypdf pillow msoffcrypto-tool
"""
import datetime
import io
import os
import subprocess
import tempfile

import docx
import openpyxl
import pptx
import pypdf
import xlsxwriter
from msoffcrypto.format.ooxml import OOXMLFile
from PIL import Image, ImageDraw, ImageFont
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

os.chdir(os.path.dirname(os.path.abspath(__file__)))
TABLE = [["Artikel", "Menge", "Preis"], ["Käse", "2", "7,50 €"], ["Äpfel", "", "1,20 €"]]


def libreoffice(source, target):
    with tempfile.TemporaryDirectory() as out:
        kind = target.split(".")[-1]
        subprocess.run(["soffice", f"-env:UserInstallation=file://{out}/profile", "--headless", "--convert-to", kind,
                        "--outdir", out, source], check=True, stdout=subprocess.DEVNULL)
        with open(f"{out}/{source.split('.')[0]}.{kind}", "rb") as made, open(target, "wb") as kept:
            kept.write(made.read())


def word():
    d = docx.Document()
    d.sections[0].header.paragraphs[0].text = "Müller & Söhne"
    d.add_heading("Angebot", 1)
    p = d.add_paragraph("Grüße aus ")
    d.add_comment(p.add_run("Köln"), text="Stimmt das?", author="Ada")
    p.add_run(" unseen").font.hidden = True
    for item in "Prüfen", "Zahlen":
        d.add_paragraph(item, style="List Number")
    d.add_paragraph("Punkt", style="List Bullet")
    table = d.add_table(4, 3)
    for row, values in zip(table.rows, TABLE):
        for cell, value in zip(row.cells, values):
            cell.text = value
    table.cell(3, 0).merge(table.cell(3, 1)).text = "Summe"
    table.cell(3, 2).text = "8,70 €"
    d.save("python.docx")


def excel():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Umsätze"
    rows = [("Datum", datetime.date(2024, 3, 1), "DD.MM.YYYY"), ("Kurz", datetime.date(2024, 3, 1), "mm-dd-yy"),
            ("Zeit", datetime.time(14, 5), "hh:mm"), ("Dauer", 1.5, "[h]:mm"), ("Anteil", 0.256, "0.0%"),
            ("Preis", -1234.5, '#,##0.00 "€"'), ("PLZ", 1067, "00000"), ("EAN", 4006381333931, "General"),
            ("Rest", 0.1 + 0.2, "General"), ("Wahr", True, "General"), ("Formel", "=B7*2", "General")]
    for name, value, shown_as in rows:
        sheet.append([name, value])
        sheet.cell(sheet.max_row, 2).number_format = shown_as
    sheet["C20"] = "a|b\nc"
    hidden = book.create_sheet("Intern")
    hidden.sheet_state = "hidden"
    hidden["A1"] = "x"
    book.save("python.xlsx")
    with xlsxwriter.Workbook("xlsxwriter.xlsx", {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, [0, 2, "=A1+B1"])
        sheet.write(0, 3, datetime.date(2024, 3, 1), book.add_format({"num_format": "d mmm yyyy"}))
    with open("python.xlsx", "rb") as plain, open("encrypted.xlsx", "wb") as locked:
        OOXMLFile(plain).encrypt("password", locked)


def powerpoint():
    deck = pptx.Presentation()
    last, first = (deck.slides.add_slide(deck.slide_layouts[n]) for n in (5, 1))
    deck.slides._sldIdLst.insert(0, deck.slides._sldIdLst[1])  # the order of the slides is not that of their files
    first.shapes.title.text, first.placeholders[1].text = "Überblick", "Eins\nZwei"
    first.notes_slide.notes_text_frame.text = "Langsam sprechen"
    last.shapes.title.text = "Zahlen"
    for row, values in zip(last.shapes.add_table(3, 3, 0, 1500000, 6000000, 1500000).table.rows, TABLE):
        for cell, value in zip(row.cells, values):
            cell.text = value
    data = CategoryChartData()
    data.categories = ["Q1", "Q2"]
    data.add_series("Umsatz", (10, 12.5))
    last.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 3500000, 6000000, 3000000, data)
    deck.save("python.pptx")


def stream(data):
    made = DecodedStreamObject()
    made.set_data(data)
    return made


def stamp(writer):
    form = stream(b"BT /F1 12 Tf 14 TL 72 714 Td (1234567) ' ET")
    form.update(DictionaryObject.read_from_stream(io.BytesIO(
        b"<< /Subtype /Form /BBox [0 0 595 842] /Resources << /Font << /F1 << /Type /Font /Subtype /Type1"
        b" /BaseFont /Helvetica /Encoding << /Differences [49 /B /e /z /a /h /l /t] >> >> >> >> >> "), None))
    return writer._add_object(form)


def pdf():
    picture = ImageReader(Image.effect_noise((24, 24), 64))
    page = Canvas("python.pdf")
    page.drawString(72, 720, "Grüße aus Köln")
    page.addLiteral("BT /F1 12 Tf 14 TL 72 700 Td (first) Tj (second) ' ET")
    page.acroForm.textfield(name="Name", value="Ada", x=72, y=600)
    page.showPage()
    page.drawImage(picture, 0, 0)
    page.save()
    page = Canvas("scanned.pdf")
    page.drawImage(picture, 0, 0)
    page.save()
    page = Canvas("stamped.pdf")  # the form has another font under the name of the page's
    page.drawString(72, 720, "Rechnung")
    page.save()
    writer = pypdf.PdfWriter(clone_from="stamped.pdf")
    writer.pages[0]["/Resources"][NameObject("/XObject")] = DictionaryObject({NameObject("/Stamp"): stamp(writer)})
    writer.pages[0].replace_contents(stream(writer.pages[0].get_contents().get_data() + b" /Stamp Do"))
    writer.write("stamped.pdf")
    page = Canvas("token.pdf")  # made up, and compressed, so that only the text shows it
    page.showPage()
    page.drawString(72, 720, "ghp_" + "Zk3Qm8Xw1Lr6Tb9Vc2Nd5Hf7Jg4Ps0Ay8Ue1")
    page.save()
    for name, password in ("encrypted.pdf", "password"), ("restricted.pdf", ""):
        writer = pypdf.PdfWriter(clone_from="python.pdf")
        writer.encrypt(password, "owner", algorithm="AES-256")
        writer.write(name)


def scans():
    def sheet(line):
        page = Image.new("1", (1400, 200), 1)
        ImageDraw.Draw(page).text((40, 60), line, font=ImageFont.truetype("DejaVuSans.ttf", 44), fill=0)
        return page

    letter = sheet("The notice period is three months.")
    letter.save("letter-scan.pdf", resolution=300)
    letter.save("fax.tif", compression="group4", save_all=True, append_images=[sheet("Second sheet of the fax")])
    sheet("AWS key: AKIA" + "ZKQMXWRTBVCNDHFG").save("key-scan.tif", compression="group4")


word(), excel(), powerpoint(), pdf(), scans()
for kind in "docx", "xlsx", "pptx":
    libreoffice(f"python.{kind}", f"libreoffice.{kind}")
libreoffice("python.docx", "libreoffice.pdf")
