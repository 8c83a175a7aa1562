"""The files of the editing benchmark, and the scripts that a model would write to edit them."""
import datetime
import os
import random
import sys

WORDS = "the tenant shall pay rent to landlord within days of each month unless both parties agree in writing".split()


def make_document(path: str, paragraphs: str) -> None:
    import docx

    random.seed(1)
    document = docx.Document()
    for number in range(int(paragraphs)):
        if number % 10 == 0:
            document.add_heading(f"Clause {number // 10 + 1}", 2)
        paragraph = document.add_paragraph()
        for run in range(4):
            paragraph.add_run(" ".join(random.choices(WORDS, k=12)) + " ").bold = run == 2 or None
        if number == int(paragraphs) // 2:
            paragraph.add_run("Notice is three months.")
    document.save(path)


def edit_document(path: str) -> None:
    import docx

    document = docx.Document(path)
    for paragraph in document.paragraphs:
        if "three months" in paragraph.text:
            for run in paragraph.runs:
                run.text = run.text.replace("three months", "six months")
    document.save(path)


def make_workbook(path: str, rows: str) -> None:
    import openpyxl

    random.seed(1)
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Invoice", "Date", "Customer", "Net", "Tax", "Gross", None, "Rate", 0.19])
    last = int(rows) + 1
    for row in range(2, last + 1):
        day = datetime.date(2026, 1, 1) + datetime.timedelta(days=row % 365)
        net = random.randrange(1000, 900_000) / 100
        sheet.append([f"R-{row}", day, f"Customer {row % 200}", net, f"=ROUND(D{row}*$I$1,2)", f"=D{row}+E{row}"])
    sheet.append(["Total", None, None, *(f"=SUM({column}2:{column}{last})" for column in "DEF")])
    os.makedirs(os.path.dirname(path), exist_ok=True)
    book.save(path)


def edit_workbook(path: str) -> None:
    import openpyxl

    book = openpyxl.load_workbook(path)
    book.active["D2"] = 7
    book.save(path)


globals()[sys.argv[1]](*sys.argv[2:])
