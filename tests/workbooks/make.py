"""Writes this folder's workbooks, and the example's. It needs openpyxl, xlwt, odfpy and msoffcrypto-tool."""

import datetime
import io
from pathlib import Path
from typing import Any

import openpyxl
import xlwt
from msoffcrypto.format.ooxml import OOXMLFile
from odf import opendocument, table, text

HERE = Path(__file__).parent
Sheets = dict[str, list[list[Any]]]

SHEETS: Sheets = {
    "Notes": [["Nothing to draw here"]],
    "第一季": [
        ["Episodes"],
        [],
        [None, "ID", " Value ", None, "Spare"],
        [None, 1, 8.0],
        [None, 2, 19.5, "a note"],
        [None, 3, 0.1 + 0.2, None, "#N/A"],
        [],
        [None, None, None, "a note alone"],
        [None, 4, "007"],
        [None, 5, " =1+1 封面\n<b>{{id}} "],
        [None, 6, datetime.date(2026, 3, 9)],
        [None, 7, datetime.datetime(2026, 12, 1, 14, 30)],
        [None, 8, datetime.time(9, 5, 30)],
        [None, 9, True],
        [None, 10, "#DIV/0!"],
        [None, 11, 13800138000],
    ],
    "Other": [["id", "value"], [1, "other"]],
}


def cells(rows: list[list[Any]]) -> list[tuple[int, int, Any]]:
    return [(y, x, value) for y, row in enumerate(rows) for x, value in enumerate(row) if value is not None]


def xlsx(sheets: Sheets) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for y, x, value in cells(rows):
            sheet.cell(y + 1, x + 1, value)
    book.save(file)
    return file.getvalue()


def xls(path: Path, sheets: Sheets) -> None:
    formats = {datetime.date: "d/m/yy", datetime.datetime: "m/d/yy h:mm", datetime.time: "h:mm:ss AM/PM"}
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for y, x, value in cells(rows):
            if str(value).startswith("#"):
                sheet.row(y).set_cell_error(x, 0x2A if value == "#N/A" else 0x07)
            else:
                sheet.write(y, x, value, xlwt.easyxf(num_format_str=formats.get(type(value), "General")))
    book.save(path)


def ods_cell(value: Any) -> Any:
    match value:
        case None:
            return table.TableCell()
        case bool():
            return table.TableCell(valuetype="boolean", booleanvalue=str(value).lower())
        case int() | float():
            return table.TableCell(valuetype="float", value=value)
        case datetime.date():
            return table.TableCell(valuetype="date", datevalue=value.isoformat())
        case datetime.time():
            return table.TableCell(valuetype="time", timevalue=value.strftime("PT%HH%MM%SS"))
        case str() if value.startswith("#"):
            return table.TableCell(valuetype="error", stringvalue=value)
    cell = table.TableCell(valuetype="string")
    for line in value.split("\n"):
        cell.addElement(text.P(text=line))
    return cell


def ods(path: Path, sheets: Sheets) -> None:
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        # LibreOffice pads each row and sheet to its full size with repeats.
        for values, repeats in [*((row, 1) for row in rows), ([], 1_000_000)]:
            row = table.TableRow(numberrowsrepeated=repeats)
            for cell in [*map(ods_cell, values), table.TableCell(numbercolumnsrepeated=16_000)]:
                row.addElement(cell)
            sheet.addElement(row)
        book.spreadsheet.addElement(sheet)
    book.save(str(path))


(HERE / "rows.xlsx").write_bytes(xlsx(SHEETS))
xls(HERE / "rows.xls", SHEETS)
ods(HERE / "rows.ods", SHEETS)
(HERE / "formula.xlsx").write_bytes(xlsx({"Sums": [["id", "value"], [1, "=1+1"], [2, "typed"]]}))
with (HERE / "locked.xlsx").open("wb") as locked:
    OOXMLFile(io.BytesIO(xlsx(SHEETS))).encrypt("secret", locked)
xls(HERE / "far.xls", {"Far": [["id", "value"], [1, "near"], *[[]] * 65_533, [*[None] * 255, "far"]]})
xls(
    HERE / "shared.xls",
    {"Shared": [["id", "value"], ["字" * 5_000, "a" * 9_000], *[[1, "b" * 20_000]] * 200]},
)

GRADUATES: list[list[Any]] = [
    ["Spring term 2026"],
    [],
    ["Name", "Course", "Hours", "Date", "Distinction"],
    ["Amara Okonkwo", "Lettering and Type Design", 120, datetime.date(2026, 3, 9), True],
    ["José Álvarez-Lindqvist de la Cruz", "Colour for Screens", 37.5, datetime.date(2026, 3, 16), False],
    ["Li Na", "Motion Titles", 64, datetime.date(2026, 4, 2)],
]
(HERE / "../../examples/cards/graduates.xlsx").write_bytes(xlsx({"Spring": GRADUATES}))
